"""The line that follows the user's newest message, where a model heeds it most."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from .._bundled import joined_by
from .._errors import Diagnostic, expect
from .._model.languages import choose_locale
from .._model.persona import Personality
from .._model.texts import per_persona
from .._model.traits import Humor
from .._rules.registry import IN_REMINDER_ORDER, RULES, RULES_BY_ID
from .._rules.rule import RECENT_REPLIES, ReminderContext
from .fragments import REMINDER, render, vet
from .prompt import variables

MAX_WORDS = 60
_TURNS_A_QUIRK = 3
_SMALLEST_WINDOW = 5  # Replies.
_MAX_PIECE = 200  # Characters, for text that is written without spaces.


class _Request(NamedTuple):
    """All that a reminder depends on besides its persona, as a cache key."""

    locale: str | None
    # The id of each rule that was broken, with the values of its findings.
    broken: tuple[tuple[str, tuple[str, ...]], ...]
    # An author's or a host's own sentences. They are never left out.
    directives: tuple[str, ...]
    notes: tuple[tuple[str, tuple[str, ...]], ...]  # By rule id.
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
    rules = sorted(IN_REMINDER_ORDER, key=lambda rule: rule.ends_reminder(reminder))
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
    reminder = ReminderContext(
        persona, choose_locale(persona, request.locale), dict(request.broken), dict(request.notes)
    )
    say, values, fragments = reminder.wording, variables(persona, reminder.locale), fragments or {}
    rules, stress = rule_sentences(reminder)
    closing = "" if rules or stress else say["reply_in_character"]
    directives = " ".join(text if text[-1] in ".!?" else f"{text}." for text in request.directives)
    room = MAX_WORDS - len(f"{rules} {stress} {closing} {directives}".split())
    hints = _fitting(([hint] for rule in IN_REMINDER_ORDER for hint in rule.hints(reminder)), room)
    quirks = values["quirks"][:3] if request.names_a_quirk else ()
    voice = _fitting(_voice(values, say, quirks), room - len(hints.split()))
    stress = " ".join(filter(None, [stress, hints, directives]))
    values |= {"voice": voice, "rules": rules or closing, "stress": stress}
    values["broken"] = [rule for rule, _ in request.broken]
    vet(fragments, (REMINDER,), values)
    return render(REMINDER, values, fragments) if voice or rules or stress else ""


_bundled_reminder = per_persona(_reminder)


def _is_time_for_a_quirk(history: list[str]) -> bool:
    """One turn in three: told every time, a model ends up with one stock sentence for it."""
    # A host's window fills up, and then the count stands still. The last reply does not.
    turn = (
        len(history)
        if len(history) < _SMALLEST_WINDOW
        else crc32(history[-1].encode(errors="replace"))
    )
    return turn % _TURNS_A_QUIRK == 0


def _request(
    persona: Personality,
    findings: list[Diagnostic],
    message: str,
    history: list[str],
    locale: str | None,
) -> _Request:
    values: dict[str, list[str | None]] = {}
    for found in findings:
        expect(found, Diagnostic, "findings")
        rule = RULES_BY_ID.get(found.rule)
        value = found.value or (rule.value_from_path(persona, found.path) if rule else None)
        values.setdefault(found.rule, []).append(value)
    broken = tuple((rule, tuple(dict.fromkeys(filter(None, own)))) for rule, own in values.items())
    directives = [text for rule in RULES for text in rule.directives(persona, message)]
    directives += [" ".join((found.help or "").split()) for found in findings]
    recent = history[-RECENT_REPLIES:]
    notes = (
        (rule.id, tuple(rule.notes(persona, message, recent)))
        for rule in RULES
        if message or recent
    )
    return _Request(
        locale=locale,
        broken=broken,
        directives=tuple(dict.fromkeys(filter(None, directives))),
        notes=tuple(notes),
        # A quirk competes with the rules, and a retry is the last chance.
        names_a_quirk=not broken and _is_time_for_a_quirk(history),
    )


def earlier_replies(history: Iterable[str]) -> list[str]:
    """The `history` argument of a public function, checked."""
    expect(history, Iterable, "history")
    if isinstance(history, str):  # It would be read letter by letter.
        expect(history, list, "history")
    replies = list(history)
    for reply in replies:
        expect(reply, str, "history[]")
    return replies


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
    request = _request(personality, list(findings), message or "", earlier_replies(history), locale)
    if fragments:
        return _reminder(personality, request, fragments)
    return _bundled_reminder(personality, request)
