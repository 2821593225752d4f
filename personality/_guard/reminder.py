"""The line that follows the user's newest message, where a model heeds it most."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from .._core.bundled import joined_by, locales, words
from .._core.errors import Diagnostic, expect
from .._core.model.languages import choose_locale
from .._core.model.persona import Personality
from .._core.model.texts import per_persona
from .._core.model.variables import FrozenDict
from .._core.render.fragments import REMINDER, render, vet
from .._core.render.prompt import variables
from .rules.emoji import Emoji, asks_for_closing_emoji
from .rules.policy import directives_for
from .rules.registry import IN_REMINDER_ORDER
from .rules.rule import ReminderContext
from .tact import calls_for_tact, without_emoji

MAX_WORDS = 60
_SMALLEST_WINDOW = 5  # Replies.
_TURNS = 60  # After so many, the rotation starts again. Most of its lengths divide this.
_MOST_TRAITS = 3
_MAX_PIECE = 200  # Characters, for text that is written without spaces.


class Moment(NamedTuple):
    """Where a chat stands when the user's message comes."""

    message: str = ""
    replies: int = 0  # How many the bot has given.
    last_reply: str = ""
    is_serious: bool = False
    has_other_speakers: bool = False


def _sentence(text: str) -> str:
    return text if text[-1] in ".!?" else f"{text}."


def _who(values: dict[str, Any], say: dict[str, Any]) -> list[str]:
    """From the fullest way to say it to the shortest."""
    name, role = values["name"], values["role"].rstrip(".")
    ways = [", ".join(filter(None, [name, role])), name]
    return [say["you_are" if name else "you_work_as"].format(who=way) for way in ways if way]


def _character(values: dict[str, Any], say: dict[str, Any]) -> list[str]:
    chosen = [say[key][values[key]] for key in ("tone", "personality", "humor") if values[key]]
    own = [trait.rstrip(".") for trait in values["traits"][:_MOST_TRAITS]]
    ways = ({trait.lower(): trait for trait in way}.values() for way in ([*chosen, *own], chosen))
    return [say["you_are_by_nature"].format(traits=", ".join(way)) for way in ways if way]


def _touch(values: dict[str, Any], say: dict[str, Any], turn: int) -> list[str]:
    """One thing to show of the character. Told the same each time, a model starts to loop."""
    choices = [say["touches"].get(values[key]) for key in ("personality", "humor")]
    habits = (say["touches"]["habit"].format(habit=_sentence(one)) for one in values["quirks"])
    touches = [*habits, *filter(None, choices)]
    ways = touches[turn % len(touches) :] + touches if touches else []
    return ways or [say["touches"]["samples"]] * bool(values["sample_exchanges"])


def _fitting(pieces: Iterable[list[str]], room: int) -> Iterator[str]:
    """The first way to say each piece that fits, or `""`. Nothing is cut short."""
    for ways in pieces:
        fits = (way.split() for way in ways if len(way) <= _MAX_PIECE)
        chosen = next((way for way in fits if len(way) <= room), [])
        room -= len(chosen)
        yield " ".join(chosen)


def rule_sentences(reminder: ReminderContext) -> tuple[str, str]:
    """One sentence for the rules that were kept or are untried, and one for those broken."""
    say = reminder.wording
    last = Emoji.id if asks_for_closing_emoji(reminder) else None
    rules = sorted(IN_REMINDER_ORDER, key=lambda rule: rule.id is last)
    clauses = {rule: clause for rule in rules if (clause := rule.clause(reminder))}
    stressed = list(dict.fromkeys(clauses[rule] for rule in clauses if reminder.broke(rule)))
    kept = [clause for clause in clauses.values() if clause not in stressed]

    def sentence(key: str, parts: list[str]) -> str:
        return str(say[key]).format(rules=joined_by(parts, say["and"])) if parts else ""

    while True:
        sentences = sentence("reply_with_rules", kept), sentence("stress", stressed)
        if len(" ".join(sentences).split()) <= MAX_WORDS:
            return sentences
        (kept or stressed).pop()


def _reminder(persona: Personality, reminder: ReminderContext, fragments: Mapping[str, str]) -> str:
    say, values = reminder.wording, variables(persona, reminder.locale)
    rules, stress = rule_sentences(reminder)
    directives = " ".join(map(_sentence, reminder.directives))
    register = say["formality"].get(values["formality"], "")
    if reminder.is_serious:
        character, touch = [], []
        answer = [say["serious"]]
    else:
        # A touch of character competes with the rules, and a retry is the last chance.
        character = _character(values, say)
        touch = [] if reminder.broken else _touch(values, say, reminder.turn or 0)
        has_a_voice = character or touch or register
        answer = [say["facts_first"].format(register=register)] if has_a_voice else []
    gender = [say["gender"][values["gender"]]] if values["gender"] else []
    hints = [[hint] for rule in IN_REMINDER_ORDER for hint in rule.hints(reminder)]
    room = MAX_WORDS - len(f"{rules} {stress} {directives}".split())
    by_need = [answer, *hints, touch, character, _who(values, say), gender]
    answer_, *hints_, touch_, character_, who_, gender_ = _fitting(by_need, room)
    values |= {
        "voice": " ".join(filter(None, [who_, gender_, character_])),
        "rules": " ".join(filter(None, [rules, answer_, touch_])),
        "stress": " ".join(filter(None, [stress, *hints_, directives])),
        "broken": list(reminder.broken),
    }
    if values["voice"] and not (values["rules"] or stress):
        values["rules"] = say["reply_in_character"]
    vet(fragments, (REMINDER,), values)
    is_empty = not (values["voice"] or values["rules"] or values["stress"])
    return "" if is_empty else render(REMINDER, values, fragments)


_bundled_reminder = per_persona(_reminder)


def reminder_at(
    persona: Personality,
    locale: str,
    fragments: Mapping[str, str] | None,
    moment: Moment,
    findings: Sequence[Diagnostic] = (),
) -> str:
    broken: dict[str, Any] = {}
    for found in findings:
        expect(found, Diagnostic, "findings")
        values = (*broken.get(found.rule, ()), found.value)
        broken[found.rule] = tuple(dict.fromkeys(filter(None, values)))
    helps = [" ".join((found.help or "").split()) for found in findings]
    room = [words(locale)["reminder"]["room"]] if moment.has_other_speakers else []
    directives = filter(None, [*room, *directives_for(persona, moment.message, locale), *helps])
    # A host's window fills up, and then the count stands still. The last reply does not.
    is_early = moment.replies < _SMALLEST_WINDOW
    turn = moment.replies if is_early else crc32(moment.last_reply.encode(errors="replace"))
    reminder = ReminderContext(
        persona=without_emoji(persona) if moment.is_serious else persona,
        locale=locale,
        broken=FrozenDict(broken),
        turn=turn % _TURNS if moment.message or moment.replies else None,
        is_serious=moment.is_serious,
        directives=tuple(dict.fromkeys(directives)),
    )
    if fragments:
        return _reminder(reminder.persona, reminder, fragments)
    return _bundled_reminder(reminder.persona, reminder, FrozenDict())


def texts_of(given: Iterable[str], name: str) -> list[str]:
    """A public function's argument that is several texts, checked."""
    expect(given, Iterable, name)
    if isinstance(given, str):  # It would be read letter by letter.
        expect(given, list, name)
    texts = list(given)
    for text in texts:
        expect(text, str, f"{name}[]")
    return texts


def build_reminder(
    personality: Personality,
    *,
    findings: Iterable[Diagnostic] = (),
    message: str | None = None,
    history: Iterable[str] = (),
    locale: str | None = None,
    fragments: Mapping[str, str] | None = None,
) -> str:
    """Word the line to send after the user's newest message.

    With `findings`, it presses on what was broken and passes on each one's `help`. With the user's
    `message`, it carries the directive of each policy whose `when` is there, and turns serious
    after a death or anger. With `history`, the bot's earlier replies, it takes habits in turn.
    `locale` picks the wording, and the key `reminder` of `fragments` replaces it.

    Returns at most 60 words besides directives and help, or `""` when there is nothing to say.
    Raises `ConfigError` for an unknown locale or a broken fragment.
    """
    expect(personality, Personality, "personality")
    expect(findings, Iterable, "findings")
    expect(message or "", str, "message")
    replies, locale = texts_of(history, "history"), choose_locale(personality, locale)
    is_serious = calls_for_tact(personality, message or "")
    moment = Moment(message or "", len(replies), "".join(replies[-1:]), is_serious)
    return reminder_at(personality, locale, fragments, moment, list(findings))


def without_reminder(message: str) -> str:
    """A logged message less its reminder: a last line in parentheses that has a lead-in of ours."""
    before, _, last = message.rstrip().rpartition("\n")
    keys = ("reply_with_rules", "reply_in_character", "stress", "facts_first", "serious")
    lead_ins = (words(code)["reminder"][key].split("{")[0] for code in locales() for key in keys)
    is_ours = last[:1] + last[-1:] == "()" and any(lead_in in last for lead_in in lead_ins)
    return before.rstrip() if is_ours else message
