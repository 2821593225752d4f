"""A model's draft against the text that it came from: what it made up, and what it left out."""

import re
import tomllib
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import dropwhile, takewhile

import attrs

from ..._core.bundled import bundled_text
from ..._core.errors import KeyPath
from ..._core.model.conversion import stated
from ..._core.model.fields import lookup
from ..._core.model.persona import Personality
from ..._core.model.texts import texts
from ..._core.text.words import as_line, without_accents, words_of
from ..._guard.reply.figures import find_numbers
from ..._guard.reply.links import find_links
from .fields import PATHS
from .leaks import REMOVED

DRAFTING = tomllib.loads(bundled_text("templates", "keys", "drafting.toml"))
# What the bot says, or is checked against, as it is written.
_QUOTED = {"name", "catchphrases", "avoid_phrases", "serious_when", "allowed_links"}
_QUOTED |= {"sample_exchanges", "templates", "when", "forbid", "require", "fallback"}
_SENTENCES = ("knowledge", "custom_directives")
_ASKED_BY_A_NO = (0, "none", "plain", "speech")  # As in "no emoji" and "no Markdown".
_STEM = 4  # Letters. Words that start alike count as one, and shorter ones do not count.
_LABEL = r"^[^:]{1,30}:"
_QUOTES = ' -*>"«»“”'
_A_SLIP = 0.95  # How alike a miscopied sample is to its line.
_BULLET = re.compile(r"\s*(?:\d{1,2}[.)]|[-*•]) ")


def _line(text: str) -> str:
    """Its words, whatever their case, accents and punctuation."""
    return as_line(words_of(without_accents(text)))


def _stems(text: str) -> list[str]:
    return [word[:_STEM] for word in _line(text).split() if len(word) >= _STEM]


def _figures(text: str) -> Iterator[tuple[object, str]]:
    """Each figure as it is compared, and as it is written. An hour does not vouch for a price."""
    for number in find_numbers(text):
        written = text[slice(*number.span)]
        yield number.value, written
        if number.kind == "price":
            yield (number.value, number.kind), written
    yield from ((float(digits), digits) for digits in re.findall(r"[0-9]+", text))


class Evidence:
    """With a `writer`, the text is messages, and the lines that start with that name are theirs."""

    def __init__(self, text: str, writer: str) -> None:
        own = re.findall(rf"(?im)^\W*{re.escape(writer)}\W*:(.*)", text) if writer else []
        self._text, self._is_messages = text.casefold(), bool(writer)
        self._words, self._own_words = _line(f"{writer} {text}"), _line(" ".join(own) or text)
        self._said = [re.sub(_LABEL, "", line).strip(_QUOTES) for line in text.splitlines()]
        self._stems = set(_stems(text))
        self._figures = {figure for figure, _ in _figures(text)}

    def _has(self, phrase: str, words: str) -> bool:
        """A phrase with no word, such as an emoji, must be there as it is."""
        return _line(phrase) in words if words_of(phrase) else phrase.strip() in self._text

    def _supports(self, path: KeyPath, text: str) -> bool:
        if not _QUOTED.isdisjoint(path):
            is_own = "reply" in path or "catchphrases" in path
            return self._has(text, self._own_words if is_own else self._words)
        # Messages show a character, and don't describe it.
        known = [stem in self._stems for stem in _stems(text)]
        return self._is_messages or 3 * sum(known) >= 2 * len(known)

    def _states(self, subject: list[str], value: object) -> bool:
        """Whether one sentence names a rule's subject, and has its figure if it is a limit."""
        spelt = DRAFTING["small_limits"]
        for sentence in re.split(r"[.!?;]\s|\n", self._text):
            words = _line(sentence)
            named = re.search(rf"(\w*) (?:{'|'.join(subject)})", words)
            if not named or (named[1] in spelt["0"] and value not in _ASKED_BY_A_NO):
                continue
            is_spelt = not {*words.split()}.isdisjoint(spelt.get(str(value), ()))
            if not isinstance(value, int) or is_spelt or value in dict(_figures(sentence)):
                return True
        return self._is_messages and not isinstance(value, int)

    def with_exact_samples(self, draft: Personality) -> Personality:
        """A small model miscopies a letter or two. The line is then taken from the text."""
        samples = []
        for sample in draft.sample_exchanges:
            close = get_close_matches(sample.reply, self._said, 1, _A_SLIP)
            samples.append(attrs.evolve(sample, reply=close[0]) if close else sample)
        return attrs.evolve(draft, sample_exchanges=samples)

    def lacking(self, draft: Personality) -> Iterator[str]:
        """A draft's texts, figures, links and rules that the text doesn't have."""
        for path, text in texts(draft):
            if REMOVED in text or not self._supports(path, text):
                yield text
            yield from (typed for figure, typed in _figures(text) if figure not in self._figures)
            links = (text[slice(*link.span)] for link in find_links(text, text))
            yield from (link for link in links if link.casefold() not in self._text)
        for old, new in draft.communication.say_instead.items():
            if not (new and self._has(old, self._words) and self._has(new, self._words)):
                yield f"{old} → {new}"
        data, subjects = stated(draft), DRAFTING["subjects"]
        for field, path in PATHS.items():
            value = lookup(data, path)
            subject = subjects.get(field) or subjects.get(f"{field}: {value}")
            if subject and value is not None and not self._states(subject, value):
                yield str(value)


def _is_covered(line: str, pieces: list[str]) -> bool:
    if not words_of(line):
        return False
    words = _line(line)
    for piece in pieces:
        words = words.replace(piece, " ")
    return not words.strip()


def without_covered_lines(text: str, draft: Personality) -> str:
    """The text less the lines that the draft has word for word, and the headings of only those."""
    fields = sorted(((_line(own), path) for path, own in texts(draft)), key=lambda f: -len(f[0]))
    pieces = [words for words, _ in fields]
    # A fact may need its label, as in `Cleaning: $45`. A sample or a phrase does not.
    need_no_label = [words for words, path in fields if path[0] not in _SENTENCES]
    lines, covered = text.splitlines(), set[int]()

    def has_only_covered_items(heading: int) -> bool:
        below = dropwhile(lambda n: not lines[n].strip(), range(heading + 1, len(lines)))
        items = takewhile(lambda n: n in covered or _BULLET.match(lines[n]), below)
        return next(items, None) in covered and all(n in covered for n in items)

    for number, line in reversed(list(enumerate(lines))):
        said = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
        label, _, rest = said.partition(":")
        is_labelled = len(label.split()) <= 3 and _is_covered(rest, need_no_label)
        has_lost_its_list = line.rstrip("*").endswith(":") and has_only_covered_items(number)
        if is_labelled or has_lost_its_list or _is_covered(said, pieces):
            covered.add(number)
    kept = "\n".join(line for number, line in enumerate(lines) if number not in covered)
    return re.sub(r"\n{3,}", "\n\n", kept).strip()
