"""`Turn`: one model call and its retries, with no I/O. The host moves the text.

`draft.py` follows one attempt. This decides whether another follows, and which one is sent.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any, Literal

import attrs

from .._core.errors import Diagnostic, expect, problem
from .._core.model.languages import choose_locale
from .._core.model.persona import Personality
from .._core.model.texts import display_name
from .._core.model.variables import FrozenDict
from .._core.translation import tr
from .checking import context_texts, conversation_of
from .choosing import best_attempt
from .draft import Check, Draft, State, Verdict
from .fallback import fallback_for, markers_after
from .messages import Asked, HostMessages, as_typed
from .recall import recall_each
from .reminder import Moment, reminder_at
from .reply.reply import MAX_REPLY
from .rules.rule import RECENT_REPLIES
from .samples import sample_turns
from .tact import SERIOUS_TURNS, calls_for_tact
from .tics import without_tics

Outcome = Literal["clean", "reported", "blocked", "tool_call"]
_MOST_COUNTED = 10  # Replies. A reminder tells no more apart, so a sliding window keeps its own.


@attrs.frozen
class Attempt:
    """One model call of a turn: its `text` as the model wrote it, and its `findings`."""

    text: str
    findings: tuple[Diagnostic, ...]


def _new_text(persona: Personality, texts: tuple[str, ...]) -> str | None:
    *earlier, reply, message = texts
    text = without_tics(persona, reply, message, earlier)
    return None if text == reply else text


class Turn:
    """Holds a model to a persona for one reply, be it whole or streamed.

        turn = Turn(persona, messages)
        while not turn.done:
            for piece in stream(turn.messages):
                send(turn.feed(piece))
            send(turn.finish())

    For whole replies, the loop's body is `turn.finish(ask(turn.messages))`.

    `messages` are chat-completions mappings, with your system message. A message's `name` is its
    speaker. The bot's own have none, or `speaker`, which defaults to the persona's name. `message`
    is what the user really typed, if you wrap it in other text. `context` is texts that the bot was
    given and may quote, as it may a tool's result. `retries` is how many more calls a reply may
    take. Each of `checks` takes text that is about to go out and returns `Diagnostic`s: any of them
    causes a retry, which is told its `help`, and an error blocks the text. `locale` and `fragments`
    pick the wording of the reminder, as in `build_reminder`.

    Raises `ConfigError` for a wrong argument, and for `feed` or `finish` once it is `done`.
    """

    def __init__(
        self,
        personality: Personality,
        messages: Iterable[Mapping[str, Any]],
        *,
        retries: int = 1,
        checks: Iterable[Check] = (),
        locale: str | None = None,
        message: str | None = None,
        context: Iterable[str] = (),
        speaker: str | None = None,
        fragments: Mapping[str, str] | None = None,
    ) -> None:
        expect(personality, Personality, "personality")
        expect(retries, int, "retries")
        expect(checks, Iterable, "checks")
        expect("" if message is None else message, str, "message")
        expect("" if speaker is None else speaker, str, "speaker")
        if retries < 0:
            raise problem("wrong-type", tr("`retries` must be 0 or more"))
        self._checks = tuple(checks)
        for check in self._checks:
            expect(check, Callable, "checks[]")
        self._retries, self._locale = retries, choose_locale(personality, locale)
        self._persona, self._is_typed = personality, message is not None
        self._host = host = HostMessages(messages, speaker or display_name(personality))
        self._is_bound = host.has_signed_thinking  # Whether it must send what later turns will.
        asked = host.asked if message is None else as_typed(host.asked, message)
        self._moments, chat = self._moments_of(asked), host.chat
        chat = chat._replace(
            message=self._moments[-1].message,
            context=[*chat.context, *context_texts(context)],
            is_serious=self._moments[-1].is_serious,
        )
        self._conversation = conversation_of(personality, chat)
        self._attempts: list[Attempt] = []
        self._verdicts: list[Verdict] = []
        self._chosen: int | None = None
        self._outcome: Outcome | None = None
        self._ending = ""  # What went out at the end, after the draft's own pieces.
        self._gap: str | None = None  # What went out before them.
        self._draft = self._new_draft()
        if fragments is not None:  # A broken fragment is an error now, and not on first use.
            reminder_at(personality, self._locale, fragments, Moment())
        self._fragments = FrozenDict(fragments or {})

    @property
    def messages(self) -> list[dict[str, Any]]:
        """What to send now: a copy of yours, with a reminder before each of the bot's replies.

        It also has the persona's samples as turns, and the bot's replies without their tics. Each
        message stays as it was first sent, so a request starts with the whole of the one before it.
        """
        return [
            {key: item if isinstance(item, str) else deepcopy(item) for key, item in one.items()}
            for one in self._request()
        ]

    @property
    def reminder(self) -> str:
        """The line that `messages` adds to the user's newest message."""
        moment = self._moments_to_send[-1]
        return reminder_at(self._persona, self._locale, self._fragments, moment, self._to_correct)

    @property
    def serious(self) -> bool:
        """Whether one of the user's last three turns told of a death, danger or anger."""
        return self._moments[-1].is_serious

    @property
    def wants_more(self) -> bool:
        """False once the rest of this attempt would be thrown away, so you can close the stream."""
        draft = self._draft
        return not self.done and draft.state is not State.STOPPED and draft.inflow.room >= 0

    @property
    def can_fall_back(self) -> bool:
        """Whether an earlier attempt could be sent as it is, so that a retry has to beat it."""
        return any(not verdict.blocks for verdict in self._verdicts)

    @property
    def done(self) -> bool:
        """Whether the turn is over. Until then, call the model again."""
        return self._outcome is not None

    @property
    def outcome(self) -> Outcome | None:
        """Once done: `clean`, `reported` (sent with findings), `blocked` or `tool_call`."""
        return self._outcome

    @property
    def reply(self) -> str:
        """All that was given out, to store as history."""
        return (self._gap or "") + "".join(self._draft.out) + self._ending

    @property
    def attempts(self) -> tuple[Attempt, ...]:
        """One for each model call that has finished."""
        return tuple(self._attempts)

    @property
    def chosen(self) -> int | None:
        """Once done, the index in `attempts` of the one that was sent, or blocked."""
        return self._chosen

    @property
    def findings(self) -> tuple[Diagnostic, ...]:
        """Once done, what the chosen attempt broke, including what blocked it."""
        return () if self._chosen is None else self._attempts[self._chosen].findings

    @property
    def withheld(self) -> str:
        """What the chosen attempt wrote, besides its reasoning, that was not given out."""
        return "" if self._chosen is None else self._verdicts[self._chosen].withheld

    def feed(self, text: str) -> str:
        """Take the next text. Returns what is safe to show now: whole sentences, or `""`."""
        self._expect_text(text)
        return self._opened(self._draft.feed(text))

    def finish(self, text: str = "", *, cut: bool = False, tool_call: bool = False) -> str:
        """End the attempt, with the whole reply as `text` if it was not streamed.

        Pass `cut=True` if the model stopped at its token limit. Pass `tool_call=True` if it chose a
        tool: nothing is then missing or retried. If `outcome` is then `tool_call`, run it, and make
        a new `Turn` with its result. A retry's tool call does not replace a reply that can be sent.

        Returns the rest of the reply, or `""` if a retry follows.
        """
        self._expect_text(text)
        released = self._opened(self._draft.catch_up())
        verdict = self._draft.finish(text, cut=cut, tool_call=tool_call)
        findings = tuple(dict.fromkeys(found.diagnostic for found in verdict.findings))
        self._attempts.append(Attempt("".join(self._draft.inflow.written), findings))
        if tool_call and self.can_fall_back:
            return self._end(best_attempt(self._verdicts))
        self._verdicts.append(verdict)
        if tool_call or self._draft.out:
            return released + self._end(len(self._verdicts) - 1, tool_call=tool_call)
        if verdict.faults and len(self._verdicts) <= self._retries:
            self._draft = self._new_draft()
            return ""
        return self._end(best_attempt(self._verdicts))

    def give_up(self) -> str:
        """End the turn because the call for a retry failed.

        Returns the best earlier attempt, or the fallback. Raises `ConfigError` if no attempt has
        finished, or if some of the retry is already out.
        """
        self._expect_text("")
        if not self._verdicts or self._draft.out:
            raise problem("invalid-turn", tr("there is no earlier attempt to go back to"))
        return self._end(best_attempt(self._verdicts))

    def _expect_text(self, text: str) -> None:
        if self._outcome is not None:
            fix = tr("make a new `Turn` for each reply")
            raise problem("invalid-turn", tr("this turn is done"), fix)
        if not isinstance(text, str):
            fix = tr('a chunk with no text has None as its content: pass `content or ""`')
            message = tr("`text` must be str, not {found}", found=type(text).__name__)
            raise problem("wrong-type", message, fix)

    def _new_draft(self) -> Draft:
        can_retry, has_a_rival = len(self._verdicts) < self._retries, self.can_fall_back
        return Draft(self._conversation, self._checks, can_retry=can_retry, has_a_rival=has_a_rival)

    def _opened(self, text: str) -> str:
        """A reply that goes on from the bot's last words keeps the space between them."""
        if not text or self._gap is not None:
            return text
        is_resumed = self._host.ends_in_its_reply and not self._host.replies[-1].text[-1].isspace()
        self._gap = " " if is_resumed and "".join(self._draft.inflow.written)[:1].isspace() else ""
        return self._gap + text

    def _moments_of(self, asked: list[Asked]) -> list[Moment]:
        moments, serious_until = [], 0
        are_hard = recall_each(calls_for_tact, [one.message for one in asked], self._persona)
        for (_, message, replies, is_a_room), is_hard in zip(asked, are_hard, strict=True):
            if is_hard:
                serious_until = replies + SERIOUS_TURNS
            last_reply = self._host.replies[replies - 1].text if replies else ""
            count = min(replies, _MOST_COUNTED)
            moments.append(Moment(message, count, last_reply, replies < serious_until, is_a_room))
        return moments

    @cached_property
    def _lasting_moments(self) -> list[Moment]:
        """As a later turn will derive them, which knows nothing of this one's `message`."""
        return self._moments_of(self._host.asked) if self._is_typed else self._moments

    @property
    def _moments_to_send(self) -> list[Moment]:
        return self._lasting_moments if self._is_bound else self._moments

    @property
    def _to_correct(self) -> list[Diagnostic]:
        return [] if self._is_bound else [found for one in self._verdicts for found in one.faults]

    def _reminders(self, moments: Sequence[Moment]) -> list[str]:
        return recall_each(reminder_at, moments, self._persona, self._locale, self._fragments)

    @cached_property
    def _replies(self) -> list[str | None]:
        """As the model sees them, or None for those that stay as they are."""
        replies = self._host.replies
        texts = [reply.text[:MAX_REPLY] for reply in replies]
        rows = [
            (*texts[max(n - RECENT_REPLIES, 0) : n], text, message)
            for n, (_, text, message) in enumerate(replies)
        ]
        return recall_each(_new_text, rows, self._persona)

    def _request(self) -> list[Mapping[str, Any]]:
        """`messages`, sharing with the host's own what is unchanged."""
        reminders = [*self._reminders(self._moments_to_send[:-1]), self.reminder]
        samples = sample_turns(self._persona, self._locale)
        request = self._host.rewritten(reminders, self._replies, samples)
        if self._to_correct and self._host.asked[-1].position == len(self._host.messages):
            request.append({"role": "user", "content": reminders[-1]})  # Nobody has written.
        return request

    def _end(self, chosen: int, *, tool_call: bool = False) -> str:
        self._chosen, verdict = chosen, self._verdicts[chosen]
        if tool_call:
            self._ending, self._outcome = verdict.rest, "tool_call"
        elif verdict.blocks:
            self._ending = fallback_for(self._conversation, verdict.blocks, self.reply)
            self._outcome = "blocked"
        else:
            self._ending, self._outcome = verdict.rest, "reported" if verdict.findings else "clean"
        markers = [marker for one in self._verdicts for marker in one.markers]
        if markers and not tool_call:
            self._ending += markers_after(self._conversation, markers, self.reply)
        return self._opened(self._ending)
