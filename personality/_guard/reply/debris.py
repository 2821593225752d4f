"""What a model's server may leave in a reply: reasoning, template tokens and citation marks.

The shapes are those of the templates that llama.cpp ships, and of vLLM's and SGLang's parsers.
"""

import re
from collections.abc import Iterator
from functools import cache

from ..._core.text.words import as_line, in_any_language, words_of
from .sentences import FENCE

_THINK = r"(?:[a-z]{2,8}[:|])?(?:think(?:ing|_fast(?:er)?)?|thought|reasoning|scratchpad|inner_monologue)"  # noqa: E501
_LONGEST_TAG = 2000  # One may carry a signature.
# The one table of markers. Where two match at one place, the earlier one counts.
_MARKERS = {
    # What follows is reasoning, up to a closer.
    "opener": (
        rf"<{_THINK}(?: \w++=[^<>\n]{{0,{_LONGEST_TAG}}}+)?>",
        r"\[THINK\]|◁think▷",  # Mistral, Kimi
        r"<\|(?:START_THINKING|begin_of_thought|inner_prefix|think|content_thinking)\|>",
        r"(?:<\|start\|>assistant)?<\|channel\|>analysis|<\|channel>thought",  # gpt-oss, Gemma
        r"(?P<bare>(?-i:analysis(?=[A-Z][a-z ])))",  # gpt-oss, with its special tokens skipped
    ),
    # All before it was reasoning, even with no opener: a template may have opened it.
    "closer": (
        rf"</{_THINK}>",
        r"\[/THINK\]|◁/think▷|(?-i:\[BEGIN FINAL RESPONSE\])",  # Mistral, Kimi, Apriel
        r"<\|(?:END_THINKING|end_of_thought|inner_suffix|content_text)\|>",
        r"(?:<\|start\|>assistant)?<\|channel\|>final(?:<\|message\|>)?|<channel\|>",
        r"(?-i:assistantfinal)|<\|begin\|>assistant<\|content\|>",  # gpt-oss, Solar
    ),
    # Around the answer, which stays.
    "wrapper": (
        r"(?:<\|im_start\|>|<\|start\|>)assistant|<(?:start_of_turn|\|turn)>model",
        r"<\|start_(?:header_id|of_role)\|>assistant<\|end_(?:header_id|of_role)\|>",
        r"<[|\uff5c](?:assistant|(?:begin|start)[_▁]of[_▁](?:sentence|text)|CHATBOT_TOKEN|end"
        r"|START_OF_TURN_TOKEN|(?:START|END)_(?:RESPONSE|TEXT)|(?:begin|end)_of_(?:solution|box)"
        r"|content|startoftext)[|\uff5c]>",
        r"<(?:seed:)?bos>|<beginning_of_sentence>|(?-i:\[END FINAL RESPONSE\])",
        r"(?P<paired></?(?:s|response|answer)>)",  # These are also HTML, or a prompt's own tags.
    ),
    # The model's turn is over, and what follows is not its reply.
    "end": (
        r"<[|\uff5c](?:im_end|eot(?:_id)?|endoftext|end[_▁]of[_▁](?:text|sentence|turn_token|msg)"
        r"|return|role_end|assistant_end|end_message|user)[|\uff5c]>",
        r"<end_of_(?:turn|sentence)>|<turn\|>|<(?:seed:)?eos>",
        r"(?:<\|im_start\|>|<start_of_turn>)user",
    ),
    # We cannot tell what these mark, so they stay, as a finding.
    "unknown": (r"<[|\uff5c]{1,2}[\w▁:|]{2,40}\uff5c?>|<\w{2,20}\|>|<SPECIAL_\d+>",),
    # An ordinary answer may have these, such as a log with `[INST]`.
    "doubtful": (
        r"<</?SYS>>|\[/?(?:INST|SYSTEM_PROMPT)\]|</?(?:start|end|begin|beginning)_of_\w{2,20}>",
    ),
    "code": (FENCE, "`++"),
    "newline": (r"\n",),
}
LEFT_IN_PLACE = ("unknown", "doubtful")
_MARKER = re.compile(
    "|".join(f"(?P<{kind}>{'|'.join(shapes)})" for kind, shapes in _MARKERS.items()), re.IGNORECASE
)
_STARTS = ("<", "[", "◁", "analysis", "assistantfinal")  # Of markers. Most text has none.
_UNFINISHED_MARKER = re.compile(
    rf"(?:<(?i:{_THINK}) [^<>\n]{{0,{_LONGEST_TAG}}}+|\[(?:BEGIN|END) [A-Z ]{{0,20}}+)\Z"
)
_UP_TO_THE_LAST_WORD = re.compile(r"(?s).*[\s。\uff01\uff1f]")
_AFTER_A_MENTION = re.compile(r"""[`"'”»,.;:)?]| [^\WA-Z\d]""")
_LOOK_AHEAD, _LOOK_BEHIND = 2, 12

_CITATION = re.compile(
    r" ?(?:【[^【】\n]{0,40}†[^【】\n]{0,200}+】|\ue200[^\ue200\ue201\n]{0,300}+\ue201"
    r"|(?:file)?cite(?:\ue202?turn\d++[a-z]++\d++)++(?:\ue202?L\d++(?:-L\d++)?)?"
    r"|:?contentReference\[oaicite:\d++\]\{index=\d++\})|</?co(?:: [\d\[\]:,]++)?>"
)
# Granite says in words where its reasoning ends.
SPOKEN_REASONING = re.compile(
    r"(?s)\s*+Here(?: is|'s) my thought process:.*?Here(?: is|'s) my response:\s*+"
)


class DebrisFilter:
    """Takes reasoning and template tokens out of a text that arrives in pieces.

    It decides nothing before a word has ended, so how the text is cut makes no difference.
    `message` is the user's: a tag that they wrote is the subject, and no debris.
    """

    def __init__(self, message: str = "") -> None:
        self.found: dict[str | None, re.Match[str]] = {}  # The first marker of each kind.
        self._message = message
        self._pending: list[str] = []
        self._before = ""
        self._backticks = ""  # What opened the code that the text is in.
        self._own_tags: set[str] = set()  # Opened as text, so that their closers are text too.
        self._in_thought = self._may_be_in_thought = self._had_a_thought = False
        self._has_answered = self._has_ended = False

    def feed(self, piece: str, *, is_last: bool = False) -> list[str | None]:
        """The text that is no debris. None says that all the text before it was reasoning."""
        words = None if is_last else _UP_TO_THE_LAST_WORD.match(piece)
        if not words and not is_last:
            self._pending.append(piece)
            return []
        ended = words[0] if words else piece
        text, position = "".join([self._before, *self._pending, ended]), len(self._before)
        end, said = len(text), list[str | None]()
        if self._backticks or any(map(text.__contains__, (*_STARTS, "`", "~"))):
            if not is_last and (unfinished := _UNFINISHED_MARKER.search(text, position)):
                end = unfinished.start()
            for marker in _MARKER.finditer(text, position, end):
                needs_more = marker.lastgroup not in ("code", "newline") and not is_last
                if needs_more and marker.end() + _LOOK_AHEAD > len(text):
                    end = marker.start()
                    break
                said += self._text(text[position : marker.start()])
                said += self._marker(text, marker)
                position = marker.end()
        said += self._text(text[position:end])
        self._before = text[max(end - _LOOK_BEHIND, 0) : end]
        self._pending = [text[end:], piece[len(ended) :]]
        return said

    def _text(self, text: str) -> list[str | None]:
        if self._in_thought or self._has_ended or not text:
            return []
        self._has_answered = self._has_answered or not text.isspace()
        return [text]

    def _marker(self, text: str, marker: re.Match[str]) -> list[str | None]:
        kind = marker.lastgroup
        if self._has_ended:
            return []
        if self._in_thought:
            self._in_thought = kind != "closer" or self._is_mentioned(text, marker)
            return []
        if kind in ("code", "newline"):
            self._follow_code(marker[0])
        if kind in ("code", "newline") or self._backticks or self._is_text(text, marker):
            return self._text(marker[0])
        self.found.setdefault(kind, marker)
        if kind in LEFT_IN_PLACE:
            return self._text(marker[0])
        self._has_ended = kind == "end" and self._has_answered
        self._in_thought = kind == "opener"
        self._had_a_thought |= kind in ("opener", "closer")
        if kind == "closer":
            self._has_answered = self._may_be_in_thought = False
            return [None]
        return []

    def _follow_code(self, mark: str) -> None:
        if mark != "\n":
            self._backticks = "" if self._backticks == mark else self._backticks or mark
        elif not re.fullmatch(FENCE, self._backticks):
            self._backticks = ""

    def _is_text(self, text: str, marker: re.Match[str]) -> bool:
        """Whether a marker outside any thought is the reply's own."""
        name = marker[0].strip("</>[]").lower()
        if name in self._own_tags and "/" in marker[0]:
            self._own_tags.remove(name)
            return True
        if marker["bare"]:
            return self._has_answered
        is_own_pair = marker["paired"] and "/" not in marker[0]
        if (
            self._is_mentioned(text, marker)
            or (self._has_answered and (is_own_pair or marker[0] in self._message))
            or (is_own_pair and name == "answer" and not self._had_a_thought)
        ):
            self._own_tags |= set() if "/" in marker[0] else {name}
            return True
        # `<think> marks the start…` is reasoning only if a closer follows.
        if marker.lastgroup == "opener" and re.match(r" [a-zà-ÿ]", text[marker.end() :][:2]):
            self._may_be_in_thought = True
            return True
        return False

    def _is_mentioned(self, text: str, tag: re.Match[str]) -> bool:
        """Whether a sentence speaks of the tag, as in "the </think> tag ends it"."""
        before = text[max(tag.start() - _LOOK_BEHIND, 0) : tag.start()]
        goes_on = bool(_AFTER_A_MENTION.match(text, tag.end()))
        if before.endswith(("`", '"', "'", "“", "«", "(")):
            return goes_on
        if not before.endswith(" ") or not (last := before[-2:-1]):
            return False
        # `before_a_noun` has the articles and the like, on which no thought ends.
        if last.isalpha() and words_of(before)[-1] in in_any_language("before_a_noun"):
            return text[tag.end() : tag.end() + 1] not in "\r\n"
        is_thinking = self._in_thought or self._may_be_in_thought
        return goes_on and (last in ",;>" or (last.isalnum() and not is_thinking))


def first_debris(text: str, message: str) -> re.Match[str] | None:
    """The first tag of reasoning or template token, but for those that a sentence is about."""
    if not any(map(text.__contains__, _STARTS)):
        return None
    reader = DebrisFilter(message)
    reader.feed(text, is_last=True)
    return min(reader.found.values(), key=lambda tag: tag.lastgroup == "doubtful", default=None)


def citation_marks(text: str) -> Iterator[re.Match[str]]:
    if "【" in text or "cite" in text or "co>" in text or "\ue200" in text:
        yield from _CITATION.finditer(text)


def opens_like_reasoning(text: str) -> bool | None:
    """Whether a reply's first words may be reasoning. None if they are only `Okay.` or `Hmm.`"""
    said = words_of(text)
    # `hesitations` has words such as "okay", and `reasoning` the likes of "let me think".
    own = [word for word in said if word not in in_any_language("hesitations")]
    if said and not own:
        return None
    names_the_user = any(map(as_line(said).__contains__, _as_lines("the_user")))
    return names_the_user or as_line(own).startswith(_as_lines("reasoning"))


@cache
def _as_lines(key: str) -> tuple[str, ...]:
    return tuple(f" {phrase} " for phrase in in_any_language(key))
