"""A prompt's sentences, and whether a clause of one is about every reply."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import attrs

from .wording import (
    AMOUNT,
    ASKING,
    CONDITION,
    EXAMPLE,
    GENERAL,
    NEGATIONS,
    NEUTRAL,
    OPENS_A_SCOPE,
    QUOTED,
    REPLIES,
    SOME_REPLIES,
    TOPIC,
    USERS,
    any_of,
    clauses,
    folded,
    plain,
    without_asides,
    words_in,
)


class Scope(IntEnum):
    """Which replies a passage is about. Of nested headings, the highest value holds."""

    EVERY_REPLY = 0
    FORBIDDEN = 1  # Under `Never:`, an item says what not to do.
    UNKNOWN = 2
    SOME_REPLIES = 3
    EXAMPLE = 4


class Passage(NamedTuple):
    start: int
    text: str  # Folded, with what is quoted blanked out.
    scope: Scope
    is_item: bool


class _OpenHeading(NamedTuple):
    level: int
    scope: Scope


# The levels below Markdown's six.
_TITLE_LINE, _LEAD_IN, _ITEM = 7, 8, 9
_HIDDEN = re.compile(
    r"(?m)^[ \t]*+(```|~~~)(?s:.*?)(?:^[ \t]*+\1|\Z)|<!--(?s:.*?)(?:-->|\Z)|^[ \t]*+>.*+"
    r"|~~[^~\n]{1,300}+~~"
)
_QUOTATION = re.compile(
    r'(?<!\w)"(?:[^"\n]|\n(?!\n)){1,600}+"|“[^“”]{1,600}+”|«[^«»]{1,600}+»|`[^`\n]{1,300}+`'
    r"|(?<!\w)['\u2018][^'\u2018\u2019\n]{1,300}+['\u2019](?!\w)"
)
_TERM = re.compile(r"\W*+(?:[oa] )?(?:tu|usted|vos|voce|senhora?|bold|negrit[ao]s?)(?:\(a\))?\W*+")
_MARKER = re.compile(r"[ \t]*+(?:[-*+\u2013\u2014] |-(?=\w)|[•·→▪✓✅❌🚫⛔]|\d{1,2}[.)] )")
_TAG = re.compile(r"\s*+<(?P<closes>/?)(?P<name>[a-z][\w -]{0,40}+)[^<>]{0,200}+>")
_CLOSING_TAG = re.compile(r"<(?P<closes>/)[\w -]{1,40}+>\s*+$")
_SPEAKER = any_of("^(?:assistant|bot|agent|ai|asistente|assistente|agente|atendente|tu|you|voce)$")
_NAMES_THE_BOT = any_of(
    "prompt | assistant | agent | bot | asistente | agente | assistente | soul"
    " | eres | sos | you are | voce e"
)
_DONTS = {"donts", "prohibiciones", "proibicoes", "prohibidas", "proibidas"}
# Such as `Tone and empathy` or `Personalidad de Luna`, whatever the other word.
_VOICE = "(?:tone|tono|tom|style|estilo|personality|personalidade?)"
_ABOUT_THE_VOICE = re.compile(
    rf"^[\W\d]*+(?:{_VOICE} (?:and|y|e|&) \w++|\w++ (?:and|y|e|&) {_VOICE}"
    r"|(?:personalidade?|identidade?) d[aeo] \w++|\w++(?:'s)? personality)\W*+$"
)
_CHANNELS = {"whatsapp", "chat", "text", "texto"}
_DOING = {"things", "cosas", "coisas", "hacer", "haces", "hagas", "fazer", "faz", "faca"}


def scope_of(heading: str) -> Scope:
    """For a folded heading, or a label before a colon."""
    text = plain(heading.replace("_", " "))
    if EXAMPLE.search(text):
        return Scope.EXAMPLE
    if CONDITION.search(text) or SOME_REPLIES.search(text):
        return Scope.SOME_REPLIES
    aside = r"\((?!(?:only|solo|so|apenas|for|para|en|in|em)\b)[^()]*+\)"
    words = {word for word in words_in(re.sub(aside, "", text)) if not word.isdigit()}
    if words and words - {"en", "em", "in"} <= _CHANNELS:  # Another may follow, with other rules.
        return Scope.UNKNOWN
    if not words & (NEGATIONS | _DONTS):
        is_general = words <= GENERAL | _DOING or _ABOUT_THE_VOICE.search(text)
        return Scope.EVERY_REPLY if is_general else Scope.UNKNOWN
    is_mixed = words & {"and", "y", "e", "dos", "always", "siempre", "sempre"}
    is_known = words <= GENERAL | NEGATIONS | _DONTS | _DOING
    return Scope.FORBIDDEN if is_known and not is_mixed else Scope.UNKNOWN


def scope_of_label(label: str) -> Scope:
    return Scope.EXAMPLE if _SPEAKER.search(" ".join(words_in(label))) else scope_of(label)


def _blanked(text: str) -> str:
    """The folded text less its code, comments and quotations, with the same offsets."""

    def quotation(found: re.Match[str]) -> str:
        if _TERM.fullmatch(found[0]):
            return f" {found[0][1:-1]} "
        # The full stop inside a quotation may be the sentence's own too.
        end = "." if found[0][-2] in ".!?" else " "
        return f" {QUOTED}"[: len(found[0]) - 1].ljust(len(found[0]) - 1) + end

    visible = _HIDDEN.sub(lambda found: re.sub(".", " ", found[0]), folded(text))
    return _QUOTATION.sub(quotation, visible)


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    """The span of each line, with the lines that it wraps onto. An empty span is a blank line."""
    start = end = 0
    is_open = False
    for line in re.finditer(r"(?m)^.*+", text):
        words = line[0].strip()
        goes_on = words[:1].islower() or words[:1] == "(" or text[end - 1 : end] == ","
        is_label = re.match(r"[\w ]{1,30}+:", words)
        if is_open and goes_on and not is_label and not _MARKER.match(line[0]):
            end = line.end()
        else:
            if line.start():
                yield start, end
            start, end = line.start(), line.end() if words else line.start()
        is_open = bool(words) and words[-1] not in ".!?:>" and words[0] != "#"
    yield start, end


def _level(written: str, is_item: bool, follows_blank: bool) -> int | None:
    """The level of a line as a heading; None if it is none."""
    line = written.strip()
    if hashes := re.match(r"#{1,6}(?!#)", line):
        return len(hashes[0])
    bare = line.rstrip("*_ ")
    words = words_in(folded(bare))
    is_short = 0 < len(words) <= 8 and bare[-1] not in ".!?" and ": " not in bare
    is_rule = TOPIC.search(" ".join(words)) and not set(words) <= GENERAL and bare[-1] != ":"
    is_bullet = is_item and not line[0].isdigit()
    if is_short and not is_rule and not is_bullet:
        stands_out = bare.isupper() or (line.startswith("**") and line.endswith("**"))
        is_alone = follows_blank and not is_item and not re.search(r"[:,\[{]", bare)
        if stands_out or (is_alone and len(words) <= 5):
            return _TITLE_LINE
    if is_item:
        return _ITEM + len(written) - len(written.lstrip()) + (2 if is_bullet else 1)
    if bare.endswith(":"):
        return _LEAD_IN
    return _ITEM if CONDITION.match(" ".join(words)) else None  # A list under it is for that case.


class _Headings:
    """Those that a line is under. Each has the scope of those above it too."""

    def __init__(self, scope: Scope) -> None:
        self._open = [_OpenHeading(0, scope)]

    @property
    def last(self) -> _OpenHeading:
        return self._open[-1]

    def close(self, level: int) -> None:
        while self.last.level >= level:
            self._open.pop()

    def open(self, level: int, scope: Scope) -> None:
        self._open.append(_OpenHeading(level, max(scope, self.last.scope)))


def _scope_below(line: str, level: int, is_title: bool) -> Scope:
    if level >= _LEAD_IN:
        # Of `You are Io. Follow these rules:`, only the end is a heading.
        *earlier, line = re.split(r"(?<=[.!?])\s", line.strip())
        if earlier and CONDITION.search(plain(earlier[-1])):
            return Scope.SOME_REPLIES
    scope = scope_of(line)
    # A title has any words: `# Acme`, or even `# SMS assistant`.
    is_limited = scope is Scope.SOME_REPLIES and not _NAMES_THE_BOT.search(line)
    is_plain_title = is_title and scope in (Scope.UNKNOWN, Scope.SOME_REPLIES) and not is_limited
    return Scope.EVERY_REPLY if is_plain_title else scope


class _PromptOutline:
    """Reads a prompt line by line. An XML tag is a heading with an outline of its own."""

    def __init__(self, has_one_title: bool) -> None:
        self._has_one_title = has_one_title
        self._in_tags = [_Headings(Scope.EVERY_REPLY)]
        self._follows_blank, self._follows_heading, self._is_first = True, False, True

    def tag(self, tag: re.Match[str]) -> None:
        if not tag["closes"]:
            scope = max(self._in_tags[-1].last.scope, scope_of(tag["name"]))
            self._in_tags.append(_Headings(scope))
        elif len(self._in_tags) > 1:
            self._in_tags.pop()

    def blank(self) -> None:
        if self._in_tags[-1].last.level == _ITEM:
            self._in_tags[-1].close(_ITEM)
        self._follows_blank = True

    def _has_an_empty_case(self) -> bool:
        """Whether a heading now is inside the last one, as `Format:` is right under `Refunds:`."""
        is_a_case = self._in_tags[-1].last.scope > Scope.UNKNOWN
        return self._follows_heading and (is_a_case or not self._follows_blank)

    def scope(self, line: str, written: str, is_item: bool) -> Scope:
        """That of the next line, which may be a heading for those after it."""
        headings, level = self._in_tags[-1], _level(written, is_item, self._follows_blank)
        if level is None:
            ends_a_list = not written[0].isspace() and headings.last.level >= _ITEM
            if ends_a_list:
                headings.close(_ITEM)
            # What `Prices:` leads into ends with its block. An example or a case may go on.
            starts_anew = ends_a_list or (self._follows_blank and not self._follows_heading)
            if starts_anew and headings.last.scope <= Scope.UNKNOWN:
                headings.close(_LEAD_IN)
        elif not (self._has_an_empty_case() and level in (_TITLE_LINE, _LEAD_IN)):
            headings.close(level)
        scope = headings.last.scope
        if level is not None:
            names_the_bot = self._is_first and bool(_NAMES_THE_BOT.search(line))
            is_title = names_the_bot or (level == 1 and self._has_one_title)
            headings.open(level, _scope_below(line, level, is_title))
        self._follows_blank = self._is_first = False
        self._follows_heading = level is not None and level < _ITEM
        return scope


def passages(prompt: str) -> Iterator[Passage]:
    text = _blanked(prompt)
    # Headings and wrapped lines are told by their case.
    cased = "".join(
        letter.upper() if typed.isupper() and letter.isascii() else letter
        for typed, letter in zip(prompt, text, strict=True)
    )
    outline = _PromptOutline(has_one_title=len(re.findall(r"(?m)^# ", text)) == 1)
    for start, end in _blocks(cased):
        while tag := _TAG.match(text, start, end):
            outline.tag(tag)
            start = tag.end()
        closing = _CLOSING_TAG.search(text, start, end)
        end = closing.start() if closing else end
        marker = _MARKER.match(text, start, end)
        body = marker.end() if marker else start
        if words_in(line := text[body:end]):
            scope = outline.scope(line, cased[start:end], bool(marker))
            if re.match(r"\W{0,6}[❌🚫⛔]", text[start:end].lstrip()):
                scope = max(scope, Scope.FORBIDDEN)
            yield Passage(body, line, scope, bool(marker))
        else:
            outline.blank()
        if closing:
            outline.tag(closing)


_LONGEST = 600  # Characters. Each clause is read against the others, so a sentence is bounded.
_SENTENCE_END = re.compile(
    r"(?<!\bmax)(?<!\bej)(?<!\bex)(?<!\be\.g)(?<!\d)[.!?;]\W{0,3}?\s|\d[.;]\s"
)
_LABEL = re.compile(r"\|?([^:|→]{1,80}+)[:|→](?!//)")
_EXCEPTION = re.compile(
    r"\W*+(?:the only |la unica |unica |a unica )?(?:unless|except|but|however|only (?:if|when)"
    r"|salvo|excep|pero|a menos|solo (?:si|cuando)|exce[tc]|so (?:se|quando)|porem)"
)
_ALL_REPLIES = any_of(r"(?:all|todas|todos)(?: \w+)? (?:replies|responses|answers|messages"
    r"|respuestas|mensajes|respostas|mensagens)")  # fmt: skip
_ALWAYS = frozenset({"always", "never", "siempre", "nunca", "jamas", "sempre", "jamais"})
_MANNER = re.compile(
    r"(?:be|se|seja|eres|sos|you are|voce e|tone|tono|tom|no|nao|never|nunca|sin|sem|nada|evit\w+"
    r"|avoid|dont|do not|trat\w+|tute\w+)\b"
    r"|(?:respond\w*|reply|speak|talk|habla\w*|fal[ae]) (?:always|siempre|sempre|in|en|em|with|con"
    r"|com|like|como|de|\w+(?:ly|mente))\b"
)
_BUT = re.compile(r"^(?:but|pero) ")
_EVERYONE = frozenset({"on", "for", "para", "all", "todos", "todas"})
_ALTERNATIVE = re.compile(r"(?:or|nor|o|u|ou|ni|nem)\b")


@attrs.frozen(slots=False)
class PromptSentence:
    start: int
    written: str  # Folded, with its marks.
    text: str  # As `wording.plain` gives it.
    scope: Scope
    previous: str  # The sentence before it in its paragraph or item.
    may_go_on_a_case: bool  # As in `If they complain, apologise. Use no emoji.`

    @cached_property
    def clauses(self) -> list[str]:
        return clauses(self.text)

    def holds_always(self, index: int, last: int | None = None) -> bool:
        """Whether nothing around the clause, or the clauses up to `last`, limits it."""
        last = index if last is None else last
        before, after = self.clauses[:index], self.clauses[last + 1 :]
        words = set(words_in(" ".join(self.clauses[index : last + 1])))
        if self.scope > Scope.UNKNOWN or CONDITION.search(self.text):
            return False
        if self.scope is Scope.UNKNOWN and not _ALL_REPLIES.search(self.text):
            return False
        if self.may_go_on_a_case and not words & (REPLIES | _ALWAYS):
            return False
        if before and not words & (REPLIES | _ALWAYS) and not _is_about_manner(before[0]):
            return False
        if before and self.clauses[index].startswith("to "):  # `There is no need to keep…`
            return False
        if any(map(SOME_REPLIES.search, [*before, *after[:1]])):
            return False
        if after and _ALTERNATIVE.match(after[0]) and last == index and not words & NEGATIONS:
            return False
        # A `but` takes something back only from what comes before it.
        contrasts = [clause for clause in after if _BUT.match(clause)]
        leads = [_BUT.sub("", clause) for clause in before]
        return not any(map(_sets_a_scope, [*leads, *after[:1], *contrasts]))


def is_neutral(text: str, also: frozenset[str] = frozenset()) -> bool:
    return all(word in NEUTRAL or word in also for word in words_in(text))


def _is_about_manner(clause: str) -> bool:
    """Such as `be warm` or `no jargon`, and not `links go whole`, which says what a rule is for."""
    is_known = is_neutral(re.sub(AMOUNT, "", clause), GENERAL | USERS | ASKING | NEGATIONS)
    return is_known or bool(_MANNER.match(clause))


def _sets_a_scope(clause: str) -> bool:
    """Such as `for prices` or `with children`, and not `in a warm tone`."""
    if not OPENS_A_SCOPE.match(clause) or re.match(
        r"para que|to (?:keep|avoid)|se \w+[aoe]\b", clause
    ):
        return False
    return not is_neutral(_ALL_REPLIES.sub("", clause), GENERAL | USERS | _EVERYONE)


def _spans(text: str) -> list[tuple[int, int]]:
    ends = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)]
    return [(start, end) for start, end in pairwise(ends) if words_in(text[start:end])]


def _sentences_of(passage: Passage, is_excepted: bool) -> Iterator[PromptSentence]:
    spans = _spans(passage.text)
    texts = [plain(passage.text[start:end]) for start, end in spans]
    scope, previous = passage.scope, ""
    if passage.is_item and texts and CONDITION.match(texts[0]):
        scope = max(scope, Scope.SOME_REPLIES)
    for index, ((start, end), text) in enumerate(zip(spans, texts, strict=True)):
        own = scope
        if (label := _LABEL.match(text)) and not _is_rule(label[1]):
            own = max(scope, scope_of_label(label[1]))
            if index == 0 or own is Scope.EXAMPLE:  # It is the label of the whole passage.
                scope = own if own is not Scope.FORBIDDEN else scope
            if own is Scope.FORBIDDEN:
                text = text[label.end() :]
        following = texts[index + 1 : index + 2]
        if _EXCEPTION.match(following[0]) if following else is_excepted:
            own = max(own, Scope.SOME_REPLIES)
        if text.endswith("?"):
            own = Scope.EXAMPLE
        text = without_asides(text)
        if own is Scope.FORBIDDEN and not NEGATIONS.intersection(words_in(text)):
            text = f"never {text}"
        if len(text) > _LONGEST:
            own = max(own, Scope.SOME_REPLIES)
        in_a_case = any(found.search(previous) for found in (CONDITION, SOME_REPLIES, EXAMPLE))
        written = passage.text[start:end]
        yield PromptSentence(
            passage.start + start, written, text[:_LONGEST], own, previous, in_a_case
        )
        previous = text


def _is_rule(label: str) -> bool:
    """Whether what comes before a colon is a rule itself, as in `No Markdown: it shows as is`."""
    has_topic = TOPIC.search(re.sub(r"\b(?:tu|voce|voz|voice)\b", "", label))
    is_limited = CONDITION.search(label) or SOME_REPLIES.search(label) or EXAMPLE.search(label)
    says_how = re.search(r"\d|\b(?:one|una|uma|usted|vos|voseo|tuteo|plain|plano|puro)\b", label)
    return bool(has_topic and not is_limited and (says_how or NEGATIONS & set(words_in(label))))


def sentences(prompt: str) -> Iterator[PromptSentence]:
    """All but those in examples."""
    found = list(passages(prompt))
    for passage, following in zip(found, [*found[1:], None], strict=False):
        is_excepted = bool(following and _EXCEPTION.match(following.text))
        for sentence in _sentences_of(passage, is_excepted):
            if sentence.scope is not Scope.EXAMPLE:
                yield sentence
