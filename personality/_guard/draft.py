"""One attempt of a turn, from its first word to its verdict.

It is a small state machine. Text is judged in one way: a piece is tidied, and read with the words
before it. A whole reply is a stream of one piece, with nothing out until its end.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from .._core.errors import Diagnostic, KeyPath, expect
from .._core.model.traits import Action, RuleId
from .._core.translation import tr
from .checking import Finding, blocking_rules, context_of, run_rules, tidying_steps
from .reply.debris import LEFT_IN_PLACE, SPOKEN_REASONING, DebrisFilter, opens_like_reasoning
from .reply.reply import MAX_REPLY, Reply
from .reply.sentences import PieceSplitter, Sentence, split_pieces
from .reply.spans import WHOLE, Position
from .rules import debris
from .rules.context import Conversation
from .rules.too_long import CutShort

Check = Callable[[str], Iterable[Diagnostic] | None]
_SHORT_OPENING = 6  # Words. "Yes, of course." must not go out before a promise that is blocked.
_WORDS_READ_AGAIN = 14  # At least, with each piece: two short lines of a recited prompt.
_WORDS_OF_A_LIST = 150
# After a plain word, more such words cannot end a sentence. They are most of a stream.
_PLAIN_WORDS = re.compile(r"(?:[^\W_]|[ ,])*+")
_MID_SENTENCE = re.compile(r"[^\W_],? [^\W_]*+\Z")
_END_OF_A_WORD = re.compile(r"[\s。\uff01\uff1f]")


class State(Enum):
    WHOLE = auto()  # It has a rival, or may be blocked for its manner: only its end can tell.
    OPENING = auto()  # Nothing is out, and each piece is judged by every rule.
    HELD = auto()  # Nothing goes out before the end, when the attempt is judged whole.
    FLOWING = auto()  # Something is out, so this is the reply. Only a block holds a piece back.
    WAITING = auto()  # Something is out, and the rest is judged at the end.
    STOPPED = auto()  # Nothing more of it can go out.


class Event(Enum):
    RELEASE = auto()  # Text went out.
    DOUBT = auto()  # Only the whole attempt can tell, or another attempt may be better.
    STOP = auto()  # A piece is blocked.
    REASONING_ENDS = auto()  # All the text so far turns out to have been reasoning.


_MOVES = {
    (State.WHOLE, Event.REASONING_ENDS): State.WHOLE,
    (State.OPENING, Event.RELEASE): State.FLOWING,
    (State.OPENING, Event.DOUBT): State.HELD,
    (State.OPENING, Event.STOP): State.STOPPED,
    (State.OPENING, Event.REASONING_ENDS): State.OPENING,
    (State.HELD, Event.REASONING_ENDS): State.OPENING,
    (State.FLOWING, Event.RELEASE): State.FLOWING,
    (State.FLOWING, Event.DOUBT): State.WAITING,
    (State.FLOWING, Event.STOP): State.STOPPED,
    (State.FLOWING, Event.REASONING_ENDS): State.FLOWING,
    (State.WAITING, Event.REASONING_ENDS): State.FLOWING,
}


class Verdict(NamedTuple):
    rest: str  # The text that is not out yet, tidied.
    withheld: str  # What the model wrote that will not be shown, besides reasoning.
    findings: list[Finding]
    markers: list[str]  # Those in what a block withholds.

    @property
    def faults(self) -> list[Diagnostic]:
        """The findings that ask again or block."""
        return [found.diagnostic for found in self.findings if found.action is not Action.REPORT]

    @property
    def blocks(self) -> list[Diagnostic]:
        return _blocks(self.findings)


def _blocks(findings: Iterable[Finding]) -> list[Diagnostic]:
    return [found.diagnostic for found in findings if found.action is Action.BLOCK]


def _run_checks(checks: Sequence[Check], text: str) -> list[Finding]:
    """The findings of the host's own checks. An error blocks, and anything else asks again."""
    findings: list[Diagnostic] = []
    for check in checks if text.strip() else ():
        result = check(text.strip()) or ()
        expect(result, Iterable, tr("a check's result"))
        findings += result
    for found in findings:
        expect(found, Diagnostic, tr("a check's finding"))
    return [Finding(f, Action.BLOCK if f.severity == "error" else Action.RETRY) for f in findings]


class Inflow:
    """The model's text as it arrives: kept up to the size limit, and read without its debris."""

    def __init__(self, debris_filter: DebrisFilter | None) -> None:
        self.filter = debris_filter
        self.written: list[str] = []
        self.room = MAX_REPLY  # Below 0 once the attempt is over the size limit.
        self._unread = 0  # The index in `written` of the first text that has not been read.
        self._tail = ""  # The last characters that have.
        self._is_mid_sentence = False

    def write(self, text: str) -> bool:
        """Whether a sentence may now have ended, so that it is time to read."""
        self.written.append(text if len(text) <= self.room else text[: max(self.room, 0)])
        self.room -= len(text)
        self._is_mid_sentence &= bool(_PLAIN_WORDS.fullmatch(text))
        return not self._is_mid_sentence and bool(_END_OF_A_WORD.search(text))

    def read(self, *, is_last: bool) -> list[str | None]:
        text, self._unread = "".join(self.written[self._unread :]), len(self.written)
        self._tail = (self._tail + text)[-20:]
        self._is_mid_sentence = bool(_MID_SENTENCE.search(self._tail))
        return self.filter.feed(text, is_last=is_last) if self.filter else [text]


class Draft:
    """`can_retry`: another attempt may follow. `has_a_rival`: an earlier one could be sent."""

    def __init__(
        self,
        conversation: Conversation,
        checks: Sequence[Check],
        *,
        can_retry: bool,
        has_a_rival: bool,
    ) -> None:
        persona = conversation.persona
        removes_debris = debris.LeakedThoughts.may_remove(persona)
        reaches = [rule.reach(persona) for rule in blocking_rules(persona)]
        self.state = State.WHOLE if has_a_rival or None in reaches else State.OPENING
        self.inflow = Inflow(DebrisFilter(conversation.message) if removes_debris else None)
        self.out: list[str] = []
        self._conversation, self._checks, self._can_retry = conversation, checks, can_retry
        self._reach = max(filter(None, reaches), default=0)
        self._kept: list[Finding] = []  # Findings that the final text would not show again.
        self._start_answer()

    def _start_answer(self) -> None:
        self._answer: list[str] = []  # What is left of the text without its reasoning.
        self._splitter = PieceSplitter(debris.awaits_next_sentence)
        self._passed: list[str] = []  # Tidied pieces that wait for a later one.
        self._warnings: list[Finding] = []  # Of the host's checks, on those.
        self._judged = self._shown = 0  # Offsets in the answer.
        self._recent: deque[tuple[str, int]] = deque()  # The last pieces, with their words.
        self._position = Position(is_first=not self.out)
        self._unmet: set[KeyPath] | None = None  # The requirements that no piece has met.

    def _move(self, event: Event) -> None:
        self.state = _MOVES[self.state, event]

    def feed(self, text: str) -> str:
        """Take streamed text, and give what may be shown now."""
        return self.catch_up() if self.inflow.write(text) else ""

    def catch_up(self) -> str:
        """Read the streamed text that is still unread, and give what may be shown now."""
        count = len(self.out)
        for said in self.inflow.read(is_last=False):
            self._take(said)
            if said and self.state in (State.OPENING, State.FLOWING):
                for piece in self._splitter.feed(said):
                    self._offer(piece)
        return "".join(self.out[count:])

    def finish(self, text: str, *, cut: bool, tool_call: bool) -> Verdict:
        """Take the last text, and judge all that is not out yet as one piece."""
        self.inflow.write(text)
        for said in self.inflow.read(is_last=True):
            self._take(said)
        for kind, tag in self.inflow.filter.found.items() if self.inflow.filter else ():
            if kind not in LEFT_IN_PLACE:
                self._note_removal(RuleId.LEAKED_THOUGHTS, debris.template_message(tag[0]))
        answer, is_stopped = "".join(self._answer), self.state is State.STOPPED
        rest = answer[self._shown : self._judged if is_stopped else None]
        is_cut = (cut or self.inflow.room < 0) and not is_stopped
        if is_cut and CutShort.may_remove(self._conversation.persona):
            pieces = split_pieces(rest, debris.awaits_next_sentence)
            rest = "".join(piece.text for piece in pieces if piece.following or piece.is_complete)
        if not self.out:
            self._recent.clear()
            self._position = WHOLE
        rest = self._without_dialogue(rest)
        piece = self._tidied(rest if self.out else self._without_opening(rest), "")
        context = context_of(self._conversation, "".join(self.out) + piece, is_cut=is_cut)
        findings, was_blocked = run_rules(context), bool(_blocks(self._kept))
        if tool_call or was_blocked:  # More was to come.
            findings = [found for found in findings if not found.violation.is_absence]
        if not was_blocked:
            findings += _run_checks(self._checks, piece)
        shown_again = {found.rule for found in _blocks(findings)}
        findings += [found for found in self._kept if found.diagnostic.rule not in shown_again]
        if not _blocks(findings):
            return Verdict(piece, answer[self._shown + len(rest) :].rstrip(), findings, [])
        withheld = Reply(answer[self._shown :].rstrip())
        markers = [withheld.text[slice(*span)] for span in withheld.markers]
        return Verdict("", withheld.text, findings, markers)

    def _note_removal(self, rule: RuleId, message: str) -> None:
        """No word goes without a finding. With the text mended, it is no reason to ask again."""
        if not any(found.diagnostic.rule == rule for found in self._kept):
            diagnostic = Diagnostic(rule=rule.value, severity="warning", message=message)
            self._kept.append(Finding(diagnostic, Action.REPORT))

    def _take(self, said: str | None) -> None:
        if said is not None:
            self._answer.append(said)
        elif self.state is not State.STOPPED:
            self._move(Event.REASONING_ENDS)
            self._start_answer()
            if self.out:  # Too late to take it back, but the answer is still to come.
                message = tr("some of the model's reasoning went out before its end was marked")
                found = Diagnostic(rule="leaked-thoughts", severity="warning", message=message)
                self._kept.append(Finding(found, Action.REPORT))
                self._answer.append("\n")
                self._splitter.feed("\n")

    def _offer(self, piece: Sentence) -> None:
        """Judge a streamed piece, and let it go out, wait, hold the attempt or stop it."""
        if self.state not in (State.OPENING, State.FLOWING):
            return
        is_held = self.state is State.OPENING and self._must_be_held(piece.text)
        if is_held or debris.may_open_a_dialogue(piece.text):
            self._move(Event.DOUBT)
            return
        self._judged += len(piece.text)
        position = self._position
        text = self._tidied(piece.text, piece.following)
        is_strict = self.state is State.OPENING and self._can_retry
        before = "".join(text for text, _ in self._recent)
        is_first = not self.out and len(self._recent) == len(self._passed)
        context = context_of(self._conversation, before + text, Position(is_first, piece.following))
        findings = run_rules(context, None if is_strict else blocking_rules(context.persona))
        of_checks = _run_checks(self._checks, text)
        faults = [found for found in findings + of_checks if not found.violation.is_absence]
        sure = [found for found in faults if not found.violation.needs_the_end]
        if blocks := [found for found in sure if found.action is Action.BLOCK]:
            self._kept += blocks
            self._move(Event.STOP)
        elif sure != faults or (is_strict and any(f.action is Action.RETRY for f in faults)):
            self._position = position  # The piece is tidied again, with the rest.
            self._move(Event.DOUBT)
        else:
            self._pass(text, findings, of_checks)

    def _must_be_held(self, text: str) -> bool:
        """Whether the attempt opens with what may be reasoning, debris or data for the host."""
        if len(self._passed) > 1:
            return False
        before = "".join(self._answer)[: self._judged]
        if self._passed and opens_like_reasoning(before) is False:
            return False
        return (
            (opening := before + text).lstrip().startswith(("{", "[", "<"))
            or bool(self.inflow.filter and opens_like_reasoning(opening))
            or debris.may_have_an_opening(context_of(self._conversation, opening))
        )

    def _pass(self, text: str, findings: list[Finding], of_checks: list[Finding]) -> None:
        self._passed.append(text)
        self._warnings += of_checks
        self._recent.append((text, len(text.split()) or 1))
        may_be_an_item = self._reach and "\n" in text  # Its list's lead-in may start a phrase.
        needed = max(self._reach, _WORDS_OF_A_LIST if may_be_an_item else _WORDS_READ_AGAIN)
        while sum(words for _, words in self._recent) - self._recent[0][1] >= needed:
            self._recent.popleft()
        if self.state is State.OPENING:
            unmet = {found.path for found in _blocks(findings)}
            self._unmet = unmet if self._unmet is None else self._unmet & unmet
            is_short = len(self._passed) == 1 and len(text.split()) < _SHORT_OPENING
            is_hesitant = len(self._passed) == 1 and opens_like_reasoning(text) is None
            if self._unmet or is_hesitant or (is_short and (self._reach or self._checks)):
                return
        self.out += self._passed
        self._kept += self._warnings
        self._passed, self._warnings, self._shown = [], [], self._judged
        self._move(Event.RELEASE)

    def _without_dialogue(self, rest: str) -> str:
        out = "".join(self.out)
        context = context_of(self._conversation, out + rest)
        if (start := debris.dialogue_start(context)) is None:
            return rest
        self._note_removal(RuleId.SPEAKS_AS_USER, tr("the reply goes on with the user's turn"))
        return rest[: max(start - len(out), 0)]

    def _without_opening(self, text: str) -> str:
        if spoken := SPOKEN_REASONING.match(text) if self.inflow.filter else None:
            opener = spoken[0].partition(":")[0]
            self._note_removal(RuleId.LEAKED_THOUGHTS, debris.template_message(opener))
        context = context_of(self._conversation, text[spoken.end() if spoken else 0 :])
        if end := debris.label_to_remove(context):
            self._note_removal(RuleId.NAME_LABEL, debris.label_message(context.reply.text[:end]))
        return debris.without_quotes(context.reply.text[end:])

    def _tidied(self, text: str, following: str) -> str:
        """A piece without its decoration. Notes what the next piece needs to know of it."""
        position = self._position._replace(following=following)
        steps = tidying_steps(self._conversation.persona, Reply(text, None, position))
        for step in steps[:-1] if self.inflow.filter else ():
            for mark in (step.text[slice(*span)] for span in step.citations):
                self._note_removal(RuleId.LEAKED_THOUGHTS, debris.template_message(mark))
        self._position = Position(
            is_first=False,
            # `**1. Open**` is an item only once its bold has gone.
            next_numbers=frozenset(n for step in steps for n in step.blocks.next_numbers),
            sign_above=text.lstrip().partition(" ")[0] if "\n" in text else position.sign_above,
            emoji_before=position.emoji_before + len(steps[-1].emoji),
        )
        return steps[-1].text.strip() if position.is_first else steps[-1].text.rstrip()
