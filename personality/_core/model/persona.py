# ruff: noqa: RUF009 (`doc` makes an attrs field, not a shared default)
"""A persona as frozen values. Field names are the YAML keys; None or () means "not stated".

A constructor takes whatever a file may say, such as `tone="friendly"` or a dict for a section.
Type checkers learn that from persona.pyi, which `python -m docs.generate` writes.
"""

from attrs import NOTHING, field, frozen

from .conversion import at_least_one, doc, web_addresses
from .fields import Closed
from .traits import (
    Address,
    EmojiStyle,
    ErrorStyle,
    Figure,
    Formality,
    Gender,
    Humor,
    Markup,
    PersonalityType,
    ResponseStyle,
    Tone,
    Verbosity,
)
from .variables import ByLanguage, Enforcement, Replacements, Variables

ALLOWED_LINKS = ("communication", "allowed_links")


@frozen(kw_only=True)
class Communication(Closed):
    """How the bot expresses itself."""

    traits: tuple[str, ...] = doc("Its character in free words: patient, curious.", default=())
    formality: Formality | None = doc("The register. Without `address`, it also picks the pronoun.")
    address: Address | None = doc("The pronoun for the user: tú, usted, vos, você and the like.")
    humor: Humor | None = doc("How often the bot jokes.")
    personality: PersonalityType | None = doc("How the bot approaches a problem.")
    response_style: ResponseStyle | None = doc("The layout of a reply.")
    markup: Markup | None = doc("Which marks the channel can show.")
    max_words: int | None = doc(
        "The most words in a reply. It replaces `verbosity`'s number.", validator=at_least_one
    )
    max_characters: int | None = doc("The most characters in a reply.", validator=at_least_one)
    max_sentences: int | None = doc(
        "The most sentences in a reply. A list item is a sentence.", validator=at_least_one
    )
    max_questions: int | None = doc("The most questions that a reply puts to the user.")
    max_emoji: int | None = doc("The most emoji in a reply. It replaces `emoji_style`'s number.")
    allowed_links: tuple[str, ...] = doc(
        "The only domains or URL prefixes that a reply may give, or `none`. Empty allows any.",
        default=(),
        validator=web_addresses,
    )
    quirks: tuple[str, ...] = doc("Habits that make the voice its own.", default=())
    avoid_topics: tuple[str, ...] = doc("Subjects that the bot steers away from.", default=())
    avoid_phrases: tuple[str, ...] = doc("Words and phrases that the bot must not use.", default=())
    catchphrases: tuple[str, ...] = doc("Phrases that the bot uses now and then.", default=())
    say_instead: Replacements = doc(
        "Words to replace in a reply, such as `bicycle: bike`.", default=Replacements()
    )
    serious_when: tuple[str, ...] = doc(
        "More phrases of the user's, besides a death or anger, after which the bot does not play.",
        default=(),
    )


@frozen(kw_only=True)
class Behavior(Closed):
    """Switches. Those that are not for the runtime reach the prompt when true."""

    proactive: bool | None = doc("Suggest a next step without being asked.")
    ask_confirmation: bool | None = doc("Ask before an action that changes something.")
    show_reasoning: bool | None = doc("Give the reasons behind an answer.")
    disclose_ai: bool | None = doc(
        "Say that it is an AI when asked, and never claim to be a person."
    )
    tact: bool | None = doc("Stop playing after a death, danger or anger. On unless it is false.")
    thread_replies: bool | None = doc("For the runtime: reply in a thread.", for_model=False)
    typing_indicator: bool | None = doc(
        "For the runtime: show that the bot is typing.", for_model=False
    )
    acknowledge_receipt: bool | None = doc(
        "For the runtime: confirm that a message arrived.", for_model=False
    )


@frozen(kw_only=True)
class Replies(Closed):
    """Fixed messages that the runtime sends without asking the model."""

    greeting: str | None = doc("The first message. `{name}` is the bot's name.")
    unknown_command: str | None = doc("The answer to a command that does not exist.")
    permission_denied: str | None = doc("The answer to someone who may not do that.")
    error: str | None = doc("Sent after a failure. `{{.Error}}` is the cause.")
    success: str | None = doc("Sent after a task. `{{.Summary}}` is the result.")
    busy: str | None = doc("Sent while another request is in progress.")
    fallback: str | ByLanguage | None = doc(
        "Sent in place of a blocked reply. One text, or one for each language."
    )


@frozen(kw_only=True)
class Exchange(Closed):
    """A made-up message and the reply to it, to illustrate the voice."""

    user: str | None = doc("What someone writes, if anything.")
    reply: str = doc("How the bot answers.", default=NOTHING)


@frozen(kw_only=True)
class Policy(Closed):
    """A rule of the business, and the phrases by which a reply is seen to break it."""

    directive: str = doc("The rule, as the model is told it.", default=NOTHING)
    when: tuple[str, ...] = doc(
        "It is checked only if the user's message has one of these phrases.", default=()
    )
    forbid: tuple[str, ...] = doc("Phrases that the reply must not have.", default=())
    require: tuple[str, ...] = doc("Phrases of which the reply must have one.", default=())
    fallback: str | ByLanguage | None = doc(
        "Sent when the model will not comply. One text, or one for each language."
    )


# The hash is cached because it is the key of the prompt cache.
@frozen(kw_only=True, cache_hash=True)
class Personality(Closed):
    """Who a bot is and how it speaks. Every field is optional."""

    name: str | None = doc("What the bot is called. In an agent, `agent.name` if left out.")
    gender: Gender | None = doc("How the bot speaks of itself: *encantada* or *encantado*.")
    role: str | None = doc("What the bot is, in a few words.")
    backstory: str | None = doc("One to three sentences of background.")
    goal: str | None = doc("What the bot is trying to achieve.")
    audience: str | None = doc("Whom the bot talks with.")
    expertise: tuple[str, ...] = doc("What the bot knows well.", default=())
    knowledge: tuple[str, ...] = doc("Facts that the bot can rely on.", default=())
    limitations: tuple[str, ...] = doc("What the bot cannot do or must not try.", default=())
    tone: Tone | None = doc("The attitude toward the user.")
    verbosity: Verbosity | None = doc("The length of a reply.")
    language: str | None = doc("The reply language: a code such as `en` or `es-MX`, or `auto`.")
    languages_supported: tuple[str, ...] = doc(
        "Languages in which the bot follows the user.", default=()
    )
    emoji_style: EmojiStyle | None = doc("How many emoji a reply has.")
    prefix: str | None = doc(
        "For the runtime: text in front of each fixed message.", for_model=False
    )
    error_style: ErrorStyle | None = doc("How much the bot says about a failure.")
    communication: Communication = doc("How the bot expresses itself.", default=Communication())
    sample_exchanges: tuple[Exchange, ...] = doc(
        "Each a `reply` in the bot's voice, and optionally the `user` message.", default=()
    )
    custom_directives: tuple[str, ...] = doc(
        "Rules in your own words. They end the prompt.", default=()
    )
    policies: tuple[Policy, ...] = doc(
        "Business rules: each a `directive`, with `when`, `forbid`, `require` and `fallback`.",
        default=(),
    )
    only_known: tuple[Figure, ...] = doc(
        "Figures that a reply may give only if the bot was told them.", default=()
    )
    enforce: Enforcement = doc(
        "What happens when a reply breaks a rule, such as `too-long: report`.",
        default=Enforcement(),
        for_model=False,
    )
    locked: tuple[str, ...] = doc(
        "Dotted keys that a persona which extends this one may not change.",
        default=(),
        for_model=False,
    )
    variables: Variables = doc(
        "Values by name, for each `{name}` in the text.", default=Variables(), for_model=False
    )
    templates: Replies = doc(
        "Fixed messages for the runtime. An empty one is the default in the bot's language.",
        default=Replies(),
        for_model=False,
    )
    behavior: Behavior = doc("Switches for the bot and its runtime.", default=Behavior())
    # The file that locked each key of `locked`, for the error to name.
    _locked_in: Variables = field(default=Variables(), eq=False, repr=False)
