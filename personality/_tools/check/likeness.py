"""Where personas differ, and which of them a user could not tell apart."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import Any, NamedTuple

from ..._core.bundled import words
from ..._core.model.conversion import stated
from ..._core.model.fields import is_choice, leaves, lookup, plain_type
from ..._core.model.languages import FALLBACK_LOCALE, base_language, choose_locale, main_language
from ..._core.model.limits import addresses, max_words
from ..._core.model.persona import Personality
from ..._core.model.texts import display_name, placeholder_values, texts
from ..._core.model.variables import PLACEHOLDER, fill
from ..._core.text.words import without_accents
from ..overview import FieldPath, in_reading_order, value_texts

# `cálida` is `cálido`, and `créative` is `créatif`.
_GENDER_ENDING = re.compile(r"(?<=\w{3})(?:euse|eux|ive|if|[aeo])s?$")
_BETWEEN_TRAITS = re.compile(r"[,;]| (?:y|e|and|et|und) ")
_NAME = "NAME"  # No word is left in capitals, so none is taken for this.


def _words(text: str) -> list[str]:
    """Words and emoji, without case, accents or punctuation."""
    letters = without_accents(text.casefold())
    return "".join(" " if unicodedata.category(c)[0] == "P" else c for c in letters).split()


def name_words(personas: Iterable[Personality]) -> set[str]:
    """The words of all their names, since one may inherit a text that names another."""
    return {word for persona in personas for word in _words(display_name(persona))}


def gist(text: str, names: set[str]) -> str:
    """The same for two texts that differ only in a name, a placeholder or a word's gender."""
    parts = (_words(part) for part in PLACEHOLDER.sub("\0", text).split("\0"))
    masked = f" {_NAME} ".join(
        " ".join(_NAME if word in names else _GENDER_ENDING.sub("", word) for word in part)
        for part in parts
    )
    return re.sub(f"{_NAME}(?: {_NAME})+", _NAME, " ".join(masked.split()))


def trait_gists(traits: Iterable[str]) -> frozenset[str]:
    """One for each trait, even where an item has several: `warm and patient`."""
    pieces = (piece for trait in traits for piece in _BETWEEN_TRAITS.split(trait))
    return frozenset(filter(None, (gist(piece, set()) for piece in pieces)))


_STYLE = "communication"
# What makes a voice, the most telling first. Rules, knowledge and the role are no part of it.
_VOICE = (
    ("tone",),
    (_STYLE, "personality"),
    (_STYLE, "humor"),
    (_STYLE, "formality"),
    (_STYLE, "response_style"),
    ("emoji_style",),
    (_STYLE, "traits"),
    (_STYLE, "quirks"),
    (_STYLE, "catchphrases"),
    ("sample_exchanges",),
)
# These are shown even where they are the same in all.
_SUMMARY = {
    *(path for path, field in leaves(Personality).items() if is_choice(plain_type(field.type))),
    *(path for path, field in leaves(Personality).items() if plain_type(field.type) is int),
    *((key,) for key in ("name", "role", "language", "policies")),
    *((_STYLE, key) for key in ("allowed_links", "traits", "quirks", "catchphrases")),
}
_OTHER_PARTS = {
    "policies": ("when", "forbid", "require", "fallback"),
    "sample_exchanges": ("user",),
}
_SHORT_CELL = 120  # Characters.
_SENTENCE_END = re.compile(r"(?<=[.!?]) |\n")


class Row(NamedTuple):
    key: str
    cells: list[tuple[str, ...]]  # One for each persona, empty where it is not stated.

    @property
    def differs(self) -> bool:
        return len(set(self.cells)) > 1

    @property
    def usual(self) -> tuple[str, ...] | None:
        """The value that at least half have, and more than have any other."""
        (value, count), *others = Counter(self.cells).most_common(2)
        stands_out = 2 * count >= len(self.cells) and all(count > other for _, other in others)
        return value if stands_out else None


class Alike(NamedTuple):
    names: list[str]
    differs_in: str | None  # The one respect, if there is one.
    has_a_voice: bool
    free_traits: list[str]  # Three in which to make them differ.
    has_own_prose: bool  # Their free text differs, and may describe a voice.


def _without_shared(cells: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """In a long text or list, `…` stands for the sentences that all have."""
    parts = [[one for text in cell for one in _SENTENCE_END.split(text) if one] for cell in cells]
    shared = set.intersection(*map(set, parts))
    own = [("…", *(one for one in cell if one not in shared)) for cell in parts]
    is_long = any(len("".join(cell)) > _SHORT_CELL for cell in cells)
    return own if is_long and shared and len(set(own)) > 1 else cells


def _part_texts(persona: Personality, key: str, part: str) -> tuple[str, ...]:
    values = placeholder_values(persona)
    return tuple(fill(text, values) for at, text in texts(getattr(persona, key)) if at[1] == part)


def _rows(personas: list[Personality], path: FieldPath, locale: str | None) -> Iterator[Row]:
    """A field's row, and one for each other part of its policies or samples."""
    key, say = path[-1], words(locale or FALLBACK_LOCALE)["page"]
    names = say["messages"] | say["fields"] if locale else {}
    yield Row(names.get(key, key), [tuple(value_texts(one, path, locale)) for one in personas])
    for part in _OTHER_PARTS.get(key, ()):
        name = say["checks"].get(part, say["compare"]["asked"]) if locale else f"{key}.{part}"
        yield Row(name, [_part_texts(persona, key, part) for persona in personas])


def table(personas: Mapping[str, Personality], locale: str | None = None) -> list[Row]:
    """In the file's own keys and values; or, with a locale, in a client's words."""
    return [
        row._replace(cells=_without_shared(row.cells))
        for path in in_reading_order(leaves(Personality))
        for number, row in enumerate(_rows(list(personas.values()), path, locale))
        if row.differs or (path in _SUMMARY and not number and any(row.cells))
    ]


def shared_or_missing(personas: list[Personality]) -> list[str]:
    """Of the fields that give the most voice, those that one of them lacks or that two share."""
    names = name_words(personas)
    voices = [_voice(persona, names) for persona in personas]
    return [
        key
        for key in ("sample_exchanges", "quirks", "traits")
        if any(not a[key] or not b[key] or a[key] & b[key] for a, b in combinations(voices, 2))
    ]


def _voice(persona: Personality, names: set[str]) -> dict[str, Any]:
    data, style, values = stated(persona), persona.communication, placeholder_values(persona)

    def said(text: str) -> str:
        # A variable inside a text is a detail, such as the company. Alone, it is the text.
        return gist(fill(text, values) if PLACEHOLDER.fullmatch(text) else text, names)

    voice: dict[str, Any] = {path[-1]: lookup(data, path) for path in _VOICE}
    voice["traits"] = trait_gists(fill(trait, values) for trait in style.traits)
    voice["quirks"] = frozenset(map(said, style.quirks))
    voice["catchphrases"] = frozenset(map(said, style.catchphrases))
    voice["sample_exchanges"] = frozenset(said(sample.reply) for sample in persona.sample_exchanges)
    # Each of these is one difference to a reader, however many keys state it.
    limits = (max_words(persona), style.max_characters, style.max_sentences)
    voice["length"] = (*limits, persona.verbosity)
    if style.max_emoji is not None:
        voice["emoji_style"] = (persona.emoji_style, style.max_emoji)
    voice["address"] = tuple(addresses(persona).values()) if persona.communication.address else None
    return voice


def _are_other_characters(first: frozenset[str], second: frozenset[str]) -> bool:
    """Whether each has traits, and the other lacks at least half of them."""
    return bool(first and second) and 2 * len(first & second) <= min(len(first), len(second))


def _free_traits(voice: dict[str, object], differing: list[str]) -> list[str]:
    """Traits that neither states come first: nothing has to be given up for them."""
    choices = ["tone", "personality", "humor", "response_style", "emoji_style"]
    free = (key for key in choices if key not in differing)
    return sorted(free, key=lambda key: bool(voice[key]))[:3]


def sounding_alike(
    personas: Mapping[str, Personality], base_prompts: Mapping[str, str]
) -> Iterator[Alike]:
    """Those of one language whose voices are the same, or differ in one respect alone.

    Another character, in `traits`, is enough for a voice of its own.
    """
    groups: dict[tuple[object, ...], list[str]] = defaultdict(list)
    own_names = name_words(personas.values())
    voices = {name: _voice(persona, own_names) for name, persona in personas.items()}

    def prose(name: str) -> str:
        persona = personas[name]
        free = (base_prompts[name], persona.backstory or "", *persona.custom_directives)
        return gist(" ".join(free), own_names)

    def alike(names: list[str], differing: list[str]) -> Alike:
        voice = voices[names[0]]
        has_a_voice = bool(differing) or any(voice[path[-1]] for path in _VOICE)
        free, has_own_prose = _free_traits(voice, differing), len({*map(prose, names)}) > 1
        return Alike(names, next(iter(differing), None), has_a_voice, free, has_own_prose)

    for name, persona in personas.items():
        language = base_language(main_language(persona) or choose_locale(persona))
        groups[language, *voices[name].values()].append(name)
    yield from (alike(names, []) for names in groups.values() if len(names) > 1)
    for (one, first), (other, second) in combinations(groups.items(), 2):
        a, b = voices[first[0]], voices[second[0]]
        differing = [key for key in a if a[key] != b[key]]
        is_close = len(differing) == 1 and not _are_other_characters(a["traits"], b["traits"])
        if one[0] == other[0] and is_close:
            yield alike([*first, *second], differing)
