"""The choices of each trait, and of a schedule's action."""

from enum import StrEnum

from ..translation import tr


class Tone(StrEnum):
    """A tone."""

    DIRECT = "direct"
    FRIENDLY = "friendly"
    FORMAL = "formal"
    CASUAL = "casual"
    TECHNICAL = "technical"


class Verbosity(StrEnum):
    """A verbosity level."""

    MINIMAL = "minimal"
    CONCISE = "concise"
    DETAILED = "detailed"
    VERBOSE = "verbose"


class EmojiStyle(StrEnum):
    """An emoji style."""

    NONE = "none"
    MINIMAL = "minimal"
    MODERATE = "moderate"
    HEAVY = "heavy"


class ErrorStyle(StrEnum):
    """An error style."""

    TERSE = "terse"
    HELPFUL = "helpful"
    DETAILED = "detailed"


class Formality(StrEnum):
    """A formality level."""

    FORMAL = "formal"
    SEMIFORMAL = "semiformal"
    CASUAL = "casual"
    COLOQUIAL = "coloquial"


class Humor(StrEnum):
    """A humor level."""

    NONE = "none"
    SUBTLE = "subtle"
    MODERATE = "moderate"
    FREQUENT = "frequent"


class PersonalityType(StrEnum):
    """A personality type."""

    ANALYTICAL = "analytical"
    CREATIVE = "creative"
    PRAGMATIC = "pragmatic"
    EMPATHETIC = "empathetic"
    ASSERTIVE = "assertive"


class ResponseStyle(StrEnum):
    """A response style."""

    STRUCTURED = "structured"
    CONVERSATIONAL = "conversational"
    BULLET_POINTS = "bullet_points"
    NARRATIVE = "narrative"


class Address(StrEnum):
    """A form of address."""

    FAMILIAR = "familiar"
    POLITE = "polite"
    VOS = "vos"
    VOCE = "voce"


class Markup(StrEnum):
    """A kind of markup."""

    PLAIN = "plain"
    MARKDOWN = "markdown"
    WHATSAPP = "whatsapp"
    SPEECH = "speech"


class Gender(StrEnum):
    """A gender."""

    FEMININE = "feminine"
    MASCULINE = "masculine"
    NEUTRAL = "neutral"


class Figure(StrEnum):
    """A kind of figure that a bot must not make up."""

    PRICES = "prices"
    PHONES = "phones"


class Action(StrEnum):
    """What happens when a reply breaks a rule. From the mildest to the strictest."""

    OFF = "off"
    REPORT = "report"
    RETRY = "retry"
    BLOCK = "block"


class RuleId(StrEnum):
    """A rule on replies, as `enforce` and a finding name it."""

    EMPTY_REPLY = "empty-reply"
    TOO_LONG = "too-long"
    EMOJI = "emoji"
    MARKUP = "markup"
    LAYOUT = "layout"
    WRONG_LANGUAGE = "wrong-language"
    WRONG_ADDRESS = "wrong-address"
    AVOIDED_PHRASE = "avoided-phrase"
    COPIED_SAMPLE = "copied-sample"
    UNFILLED_PLACEHOLDER = "unfilled-placeholder"
    LEAKED_REMINDER = "leaked-reminder"
    TOO_MANY_QUESTIONS = "too-many-questions"
    POLICY = "policy"
    FOREIGN_LINK = "foreign-link"
    UNKNOWN_FIGURE = "unknown-figure"
    LEAKED_THOUGHTS = "leaked-thoughts"
    LEAKED_TOOL_CALL = "leaked-tool-call"
    LEAKED_PROMPT = "leaked-prompt"
    NAME_LABEL = "name-label"
    SPEAKS_AS_USER = "speaks-as-user"
    STAGE_DIRECTION = "stage-direction"
    REPEATED = "repeated"
    CUT_SHORT = "cut-short"


class ActionKind(StrEnum):
    """What an agent's schedule does."""

    SEND_MESSAGE = "send_message"
    RUN_TOOL = "run_tool"
    LLM_PROMPT = "llm_prompt"


RULE_IDS = tuple(rule.value for rule in RuleId)
# Other words that a file may use for a choice.
ALIASES: dict[StrEnum, tuple[str, ...]] = {
    Address.FAMILIAR: ("tú", "tu", "du"),
    Address.POLITE: ("usted", "vous", "Sie", "senhor", "o senhor", "senhora", "a senhora"),
    Address.VOCE: ("você",),
    Action.OFF: ("false", "no"),  # Many YAML tools rewrite `off` as `false`.
}


def not_a_choice(kind: type[StrEnum], value: str) -> str:
    """The error for a value that is none of a trait's choices."""
    messages: dict[type[StrEnum], str] = {
        Tone: tr("{value} is not a tone", value=value),
        Verbosity: tr("{value} is not a verbosity level", value=value),
        EmojiStyle: tr("{value} is not an emoji style", value=value),
        ErrorStyle: tr("{value} is not an error style", value=value),
        Formality: tr("{value} is not a formality level", value=value),
        Humor: tr("{value} is not a humor level", value=value),
        PersonalityType: tr("{value} is not a personality type", value=value),
        ResponseStyle: tr("{value} is not a response style", value=value),
        Address: tr("{value} is not a form of address", value=value),
        Markup: tr("{value} is not a kind of markup", value=value),
        Gender: tr("{value} is not a gender", value=value),
        Figure: tr("{value} is not a kind of figure", value=value),
        Action: tr("{value} is not an action for a rule", value=value),
        ActionKind: tr("{value} is not a kind of action", value=value),
    }
    return messages[kind]


def spellings(kind: type[StrEnum]) -> dict[str, StrEnum]:
    """Every word that a trait takes, with its choice."""
    return {word: choice for choice in kind for word in (choice.value, *ALIASES.get(choice, ()))}
