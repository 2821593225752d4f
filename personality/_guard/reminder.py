"""The line that follows the user's newest message, where a model heeds it most."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from .._core.bundled import joined_by
from .._core.errors import Diagnostic, expect
from .._core.model.languages import choose_locale
from .._core.model.persona import Personality
from .._core.model.texts import per_persona
from .._core.model.traits import Humor
from .._core.render.fragments import REMINDER, render, vet
from .._core.render.prompt import variables
from .rules.emoji import EMOJI, asks_for_closing_emoji
from .rules.policy import directives_for
from .rules.registry import IN_REMINDER_ORDER
from .rules.rule import RECENT_REPLIES, ReminderContext

MAX_WORDS = 60
_TURNS_A_QUIRK = 3
_SMALLEST_WINDOW = 5  # Replies.
_MAX_PIECE = 200  # Characters, for text that is written without spaces.


class _Request(NamedTuple):
    """All that a reminder depends on besides its persona, as a cache key."""

    locale: str
    # The id of each rule that was broken, with the values of its findings.
    broken: tuple[tuple[str, tuple[str, ...]], ...]
    is_in_a_chat: bool
    # An author's or a host's own sentences. They are never left out.
    directives: tuple[str, ...]
    hints: tuple[str, ...]
    names_a_quirk: bool


def _voice(
    values: dict[str, Any], say: dict[str, Any], quirks: Sequence[str]
) -> Iterator[list[str]]:
    """Each piece of the voice, as ways to say it from the fullest to the shortest."""
    name, role = values["name"], values["role"].rstrip(".")
    who = [", ".join(filter(None, [name, role])), name]
    yield [say["you_are" if name else "you_work_as"].format(who=text) for text in who if text]
    yield [say["gender"][values["gender"]]] if values["gender"] else []
    traits = list(values["traits"][:3])
    if not traits and values["tone"]:
        traits.append(say["tone"][values["tone"]])
    if values["humor"] in (Humor.MODERATE, Humor.FREQUENT):
        traits.append(say["humorous"])
    yield [say["you_are_by_nature"].format(traits=", ".join(traits).rstrip("."))] if traits else []
    yield [quirk if quirk[-1] in ".!?" else f"{quirk}." for quirk in quirks]


def _fitting(pieces: Iterable[list[str]], room: int) -> str:
    """The first way to say each piece that fits. Nothing is cut short."""
    chosen: list[str] = []
    for ways in pieces:
        fits = (way.split() for way in ways if len(way) <= _MAX_PIECE)
        chosen += next((way for way in fits if len(chosen) + len(way) <= room), [])
    return " ".join(chosen)


def rule_sentences(reminder: ReminderContext) -> tuple[str, str]:
    """One sentence for the rules that were kept or are untried, and one for those broken."""
    say = reminder.wording
    rules = sorted(IN_REMINDER_ORDER, key=lambda r: r is EMOJI and asks_for_closing_emoji(reminder))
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


def _reminder(
    persona: Personality, request: _Request, fragments: Mapping[str, str] | None = None
) -> str:
    reminder = ReminderContext(persona, request.locale, dict(request.broken), request.is_in_a_chat)
    say, values, fragments = reminder.wording, variables(persona, reminder.locale), fragments or {}
    rules, stress = rule_sentences(reminder)
    closing = "" if rules or stress else say["reply_in_character"]
    directives = " ".join(text if text[-1] in ".!?" else f"{text}." for text in request.directives)
    room = MAX_WORDS - len(f"{rules} {stress} {closing} {directives}".split())
    hints = _fitting(([hint] for hint in request.hints), room)
    quirks = values["quirks"][:3] if request.names_a_quirk else ()
    voice = _fitting(_voice(values, say, quirks), room - len(hints.split()))
    stress = " ".join(filter(None, [stress, hints, directives]))
    values |= {"voice": voice, "rules": rules or closing, "stress": stress}
    values["broken"] = [rule for rule, _ in request.broken]
    vet(fragments, (REMINDER,), values)
    return render(REMINDER, values, fragments) if voice or rules or stress else ""


_bundled_reminder = per_persona(_reminder)


def _is_time_for_a_quirk(recent: Sequence[str], count: int) -> bool:
    """One turn in three: told every time, a model ends up with one stock sentence for it."""
    # A host's window fills up, and then the count stands still. The last reply does not.
    turn = count if count < _SMALLEST_WINDOW else crc32(recent[-1].encode(errors="replace"))
    return turn % _TURNS_A_QUIRK == 0


def reminder_after(
    persona: Personality,
    message: str,
    replies: Sequence[str],
    count: int,
    findings: Sequence[Diagnostic],
    locale: str,
    fragments: Mapping[str, str] | None,
) -> str:
    """The reminder for a message that came after the first `count` of the bot's replies."""
    values: dict[str, dict[str, None]] = {}
    for found in findings:
        expect(found, Diagnostic, "findings")
        values.setdefault(found.rule, {}).update({found.value: None} if found.value else {})
    broken = {rule: tuple(own) for rule, own in values.items()}
    recent = replies[max(count - RECENT_REPLIES, 0) : count]
    reminder = ReminderContext(persona, locale, broken, is_in_a_chat=bool(message or recent))
    helps = [" ".join((found.help or "").split()) for found in findings]
    request = _Request(
        locale=locale,
        broken=tuple(broken.items()),
        is_in_a_chat=reminder.is_in_a_chat,
        directives=tuple(
            dict.fromkeys(filter(None, [*directives_for(persona, message, locale), *helps]))
        ),
        hints=tuple(h for rule in IN_REMINDER_ORDER for h in rule.hints(reminder, message, recent)),
        # A quirk competes with the rules, and a retry is the last chance.
        names_a_quirk=not broken and _is_time_for_a_quirk(recent, count),
    )
    if fragments:
        return _reminder(persona, request, fragments)
    return _bundled_reminder(persona, request)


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
    `message`, it carries the directive of each policy whose `when` is there. With `history`, the
    bot's earlier replies, it asks for new words and names a quirk only now and then.
    `locale` picks the wording, and the key `reminder` of `fragments` replaces it.

    Returns at most 60 words besides directives and help, or `""` when there is nothing to say.
    Raises `ConfigError` for an unknown locale or a broken fragment.
    """
    expect(personality, Personality, "personality")
    expect(findings, Iterable, "findings")
    expect(message or "", str, "message")
    replies, locale = texts_of(history, "history"), choose_locale(personality, locale)
    return reminder_after(
        personality, message or "", replies, len(replies), list(findings), locale, fragments
    )
