"""A persona being put together from another tool's file, and the account of what was left out."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar

import attrs

from ..._core.bundled import words
from ..._core.errors import problem, quoted
from ..._core.model.fields import item_type
from ..._core.model.languages import FALLBACK_LOCALE, choose_locale
from ..._core.model.overlay import overlay
from ..._core.model.persona import Exchange, Personality
from ..._core.model.spelling import suggest
from ..._core.model.texts import placeholder_values, texts
from ..._core.text.language import language_of
from ..._core.translation import tr
from ..._core.yaml.nodes import MAX_BYTES
from .content import has_link, is_secret_key
from .fields import PATHS, TYPES, Fields, as_list, has_content, has_prose, terms
from .layout import MARK, as_markdown_lists, set_apart
from .leaks import REMOVED, leaks_in, without_leaks
from .macros import CARD_MACROS, split_comments, unfilled
from .source_lines import SourceLines, on_line

USER_NAME = "user"  # The variable that holds it.
_NAMELESS = "char"
_LONGEST_NAME = 120
_MOST_LISTED = 20
_T = TypeVar("_T")


@attrs.frozen(kw_only=True)
class Imported:
    """A persona from another tool's file.

    `dropped` names each non-empty field that was left out, in whole or in part. It starts with
    `lost`, the ones that the other tool's model would have read; the rest are metadata and
    settings. `notes` are sentences on anything else that needs a look.
    """

    personality: Personality
    dropped: tuple[str, ...]
    format: str
    lost: tuple[str, ...]
    notes: tuple[str, ...]


def listed(names: Collection[str]) -> str:
    more = len(names) - _MOST_LISTED
    first = ", ".join(list(names)[:_MOST_LISTED])
    return tr("{first} and {more:,} more", first=first, more=more) if more > 0 else first


def tidy(text: str) -> str:
    # JSON can hold half of a character, which no file can.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return "\n".join(line.rstrip() for line in whole.strip().splitlines())


def user_stand_in(locale: str) -> str:
    """A word that does as a name, since cards use the user's in greetings as well as in prose."""
    label: str = words(locale)["labels"]["user"]
    return label


class PersonaBuilder:
    """What a format's `read` fills in. Every text goes through `clean` on its way in."""

    def __init__(self, file: str, key: str | None = None, language: str | None = None) -> None:
        self.file = file
        self.lines = SourceLines("")
        self.macros: re.Pattern[str] | None = None
        self.called = ""  # What the macro for the character stands for.
        self.variables: dict[str, str] = {}
        self.restored = Personality()  # From a file that we wrote. The rest is laid over it.
        self.notes: list[str] = []
        self._key = key
        self._language = language
        self._values: dict[str, dict[str, Any]] = {}
        self._lost: Counter[str] = Counter()
        self._omitted: list[str] = []
        self._size = 0
        self._comments = 0
        self._leaks: list[str] = []
        self._mentions_user = False

    def pick(self, agents: Mapping[str, _T]) -> _T:
        """The one that the caller's key names, or the only one."""
        key, self._key = self._key, None
        if key is None and len(agents) > 1:
            names = listed(agents)
            message = tr("the file has {count} agents: {names}", count=len(agents), names=names)
            fix = tr("pick one with `--key` (`key=` in Python)")
            raise problem("missing-key", message, fix, file=self.file)
        if key is not None and key not in agents:
            message = tr("the file has no agent {key}", key=quoted(key))
            raise problem("unknown-key", message, suggest(key, agents), file=self.file)
        return agents[next(iter(agents)) if key is None else key]

    def check_size(self, size: int) -> None:
        """Refuse text that would take the persona past what its file can hold."""
        if self._size + size > MAX_BYTES:
            message = tr("the persona would be over the limit of 1 MiB")
            raise problem("too-large", message, tr("shorten the character's text"), file=self.file)

    def clean(self, text: str) -> str:
        """A text without comments or secrets, and with its macros resolved."""
        self.check_size(len(text))
        text = as_markdown_lists(tidy(text))
        if self.macros:
            text = self.without_comments(text)
            # Counted first: a long name in many places makes gigabytes of a small file.
            mentions = [match for match in self.macros.finditer(text) if match["own"]]
            self.check_size(len(text) + sum(len(self.called) - len(match[0]) for match in mentions))
            text = self.macros.sub(self._resolved, text)
        public = self._without_secrets(text)
        self._size += len(public)
        return tidy(public)

    def without_comments(self, text: str) -> str:
        pieces = split_comments(text)
        self._comments += len(pieces) - 1
        return "".join(pieces)

    def _without_secrets(self, text: str) -> str:
        leaks = leaks_in(text)
        for leak in leaks:
            clue = f" ({quoted(leak.clue)})" if leak.clue else ""
            note = tr("what may be a secret{clue} was kept; take it out if it is one", clue=clue)
            if leak.is_certain:
                note = tr(
                    "what looked like a secret{clue} is now `{removed}`", clue=clue, removed=REMOVED
                )
            self._leaks.append(on_line(self.lines.number(text, leak.start, leak.end), note))
        return without_leaks(text, [leak for leak in leaks if leak.is_certain])

    def _resolved(self, macro: re.Match[str]) -> str:
        if macro["user"]:
            self._mentions_user = True
            return f"{{{USER_NAME}}}"
        if macro["own"] and not self.called:
            self.variables.setdefault(_NAMELESS, "Character")
            return f"{{{_NAMELESS}}}"
        return self.called if macro["own"] else ""

    def name(self, name: str, macros: re.Pattern[str] = CARD_MACROS) -> None:
        """Set the character's name, and the macros that are resolved from now on."""
        self.macros = macros
        self.called = " ".join(self.clean(name).split())
        self.put("name", self.called or None)

    def add(self, field: str, *given: str) -> None:
        """Add items to a list, or paragraphs to a text."""
        for text in map(self.clean, given):
            self.put(field, text or None)

    def add_character(self, text: str) -> None:
        """A list of adjectives is `traits`. Prose is never searched for any."""
        if traits := terms(text):
            self.add("traits", *traits)
        else:
            self.add("backstory", text)

    def add_sample(self, user: str, reply: str) -> None:
        if cleaned := self.clean(reply):
            self.put("sample_exchanges", Exchange(user=self.clean(user), reply=cleaned))

    def put(self, field: str, value: object) -> None:
        """Add a value that needs no cleaning, unless the field has it in any case or spacing."""
        if value is not None:
            spelling = " ".join(str(value).casefold().split())
            self._values.setdefault(field, {}).setdefault(spelling, value)

    def has(self, field: str) -> bool:
        return field in self._values

    def add_lost(self, name: str, items: int = 1) -> None:
        """Name content that the other tool's model would have read."""
        self._lost[name[:_LONGEST_NAME]] += items

    def add_omitted(self, name: str) -> None:
        """Name metadata, a setting or a secret."""
        self._omitted.append(name[:_LONGEST_NAME])

    def add_remaining(
        self, fields: Fields, *, content: Collection[str] = (), metadata: Collection[str] = ()
    ) -> None:
        """Name what remains in `fields`. Under a key in neither list, prose or a link is lost."""
        for key, value in fields.remaining.items():
            if not has_content(value):
                continue
            name = fields.prefix + key[:_LONGEST_NAME]
            may_be_content = key not in metadata and not is_secret_key(key)
            looks_like_content = may_be_content and (has_prose(value) or has_link(key, value))
            if key in content or key in fields.asked or looks_like_content:
                self.add_lost(name, sum(map(has_content, as_list(value))))
            else:
                self.add_omitted(name)

    def _persona(self) -> Personality:
        data: dict[str, Any] = {"variables": self.variables}
        for field, values in self._values.items():
            unique = list(values.values())
            *sections, key = PATHS[field]
            home = data.setdefault(sections[0], {}) if sections else data
            if item_type(TYPES[field]):
                home[key] = unique
            else:
                home[key] = unique[0] if len(unique) == 1 else "\n\n".join(unique)
        if "backstory" in data and self.restored.backstory:
            data["backstory"] += f"\n\n{self.restored.backstory}"
        if self._language:
            data["language"] = self._language
        read = Personality(**data)
        # An overlay would also drop the items that a restored list repeats.
        return self.restored if read == Personality() else overlay(self.restored, read)

    def _with_labels_set_apart(self, persona: Personality) -> Personality:
        # In a card that we wrote the labels are the prompt's own.
        if not persona.backstory or self.restored != Personality():
            return persona
        backstory, spans = set_apart(persona.backstory, choose_locale(persona))
        for start, end in spans:
            label = quoted(persona.backstory[start:end])
            note = tr(
                "{label} is also a label of our prompt, so `{mark}` now sets it apart",
                label=label,
                mark=MARK,
            )
            self.notes.append(on_line(self.lines.number(persona.backstory, start, end), note))
        return attrs.evolve(persona, backstory=backstory)

    def _counts(self) -> list[str]:
        notes = [
            tr("{note} ({count:,} times)", note=note, count=count) if count > 1 else note
            for note, count in Counter(self._leaks).items()
        ]
        if several := [f"{name} ({count:,})" for name, count in self._lost.items() if count > 1]:
            notes.append(tr("more than one item was lost from: {names}", names=listed(several)))
        if self._comments:
            notes.append(tr("comment macros removed: {count:,}", count=self._comments))
        return notes

    def finish(self, title: str, notes: Iterable[str]) -> Imported:
        if self._key is not None:
            message = tr("this file has one character, so there is no key to pick")
            raise problem("unknown-key", message, tr("leave the key out"), file=self.file)
        persona = self._with_labels_set_apart(self._persona())
        if attrs.evolve(persona, language=self.restored.language) == Personality():
            message = tr("the character has no name and no text")
            raise problem("invalid-import", message, file=self.file)
        if self._mentions_user and USER_NAME not in persona.variables:
            locale = choose_locale(persona) if persona.language else written_in(persona)
            stand_in = user_stand_in(locale or FALLBACK_LOCALE)
            persona = attrs.evolve(persona, variables={**persona.variables, USER_NAME: stand_in})
            self.notes.append(
                tr("the user's name is the variable `user`, set to `{stand_in}`", stand_in=stand_in)
            )
        if _NAMELESS in self.variables:
            self.notes.append(tr("the character's name is the variable `char`, set to `Character`"))
        self.notes += [*self._counts(), *_unfilled_note(persona)]
        lost = tuple(self._lost)
        return Imported(
            personality=persona,
            format=title,
            lost=lost,
            dropped=tuple(dict.fromkeys([*lost, *self._omitted])),
            notes=tuple(dict.fromkeys([*notes, *self.notes])),
        )


def written_in(persona: Personality) -> str | None:
    """The language of a persona's own text, if that is clear."""
    prose = " ".join(text for path, text in texts(persona) if path != ("name",))
    return language_of(re.sub(r"\{\w+\}", "", prose[:5000]))


def _unfilled_note(persona: Personality) -> list[str]:
    # The runtime fills the other fixed messages.
    read = (text for path, text in texts(persona) if path[0] != "templates" or "greeting" in path)
    left = [quoted(typed) for typed in unfilled(read, placeholder_values(persona))]
    note = tr("nothing fills these, so they stay as typed: {names}", names=listed(left))
    return [note] if left else []
