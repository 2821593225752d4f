"""`Turn`: one model call and its retries, with no I/O. The host moves the text.

`draft.py` follows one attempt. This decides whether another follows, and which one is sent.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal

import attrs

from .._core.errors import Diagnostic, expect, problem
from .._core.model.languages import choose_locale
from .._core.model.persona import Personality
from .._core.model.traits import Action
from .._core.translation import tr
from .checking import conversation_of
from .choosing import best_attempt
from .draft import Check, Draft, State, Verdict
from .fallback import fallback_for, markers_after
from .messages import Asked, HostMessages
from .reminder import Moment, reminder_at
from .reply.reply import MAX_REPLY
from .rules.rule import RECENT_REPLIES
from .samples import sample_turns
from .tact import SERIOUS_TURNS, calls_for_tact
from .tics import without_tics

Outcome = Literal["clean", "reported", "blocked", "tool_call"]


@attrs.frozen
class Attempt:
    """One model call of a turn: its `text` as the model wrote it, and its `findings`."""

    text: str
    findings: tuple[Diagnostic, ...]


def _moments(persona: Personality, host: HostMessages) -> list[Moment]:
    """One for each of the user's messages, or for the start of a chat that the bot opens."""
    moments, serious_until = [], 0
    for _, message, replies in host.asked or [Asked(0, "", len(host.replies))]:
        if calls_for_tact(persona, message):
            serious_until = replies + SERIOUS_TURNS
        last_reply = host.replies[replies - 1].text if replies else ""
        moments.append(Moment(message, replies, last_reply, replies < serious_until))
    return moments


class Turn:
    """Holds a model to a persona for one reply, be it whole or streamed.

        turn = Turn(persona, messages)
        while not turn.done:
            for piece in stream(turn.messages):
                send(turn.feed(piece))
            send(turn.finish())

    For whole replies, the loop's body is `turn.finish(ask(turn.messages))`.

    `messages` are chat-completions mappings, with your system message. They end in the user's
    message or in tool results; with no user message, the bot speaks first. `message` is what the
    user really typed, if you wrap it in other text. `retries` is how many more calls a reply may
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
        fragments: Mapping[str, str] | None = None,
    ) -> None:
        expect(personality, Personality, "personality")
        expect(retries, int, "retries")
        expect(checks, Iterable, "checks")
        expect("" if message is None else message, str, "message")
        if retries < 0:
            raise problem("wrong-type", tr("`retries` must be 0 or more"))
        self._checks = tuple(checks)
        for check in self._checks:
            expect(check, Callable, "checks[]")
        self._retries, self._locale = retries, choose_locale(personality, locale)
        self._fragments = fragments
        self._host = HostMessages(messages)
        self._persona, self._moments = personality, _moments(personality, self._host)
        chat = self._host.chat._replace(is_serious=self._moments[-1].is_serious)
        if message is not None:
            chat = chat._replace(message=message)
        self._conversation = conversation_of(personality, chat)
        self._attempts: list[Attempt] = []
        self._verdicts: list[Verdict] = []
        self._chosen: int | None = None
        self._outcome: Outcome | None = None
        self._ending = ""  # What went out at the end, after the draft's own pieces.
        self._draft = self._new_draft()
        if fragments is not None:
            self._remind(Moment())  # A broken fragment is an error now, and not on first use.

    @property
    def messages(self) -> list[dict[str, Any]]:
        """What to send now: a copy of yours, with a reminder after each of the user's messages.

        It also has the persona's samples as turns, and the bot's replies without their tics. Each
        message stays as it was first sent, so a request starts with the whole of the one before it.
        """
        reminders, replies = self._history
        samples = sample_turns(self._persona, self._locale)
        return self._host.rewritten([*reminders, self.reminder], replies, samples)

    @property
    def reminder(self) -> str:
        """The line that `messages` adds to the user's newest message."""
        # The next turn derives it again from the messages, so it takes nothing from `message=`.
        judged = (found for verdict in self._verdicts for found in verdict.findings)
        findings = [found.diagnostic for found in judged if found.action is not Action.REPORT]
        if findings and self._host.has_signed_thinking:
            findings = []
        return self._remind(self._moments[-1], findings)

    @property
    def serious(self) -> bool:
        """Whether one of the user's last three turns told of a death, danger or anger."""
        return self._conversation.chat.is_serious

    @property
    def wants_more(self) -> bool:
        """False once the rest of this attempt would be thrown away, so you can close the stream."""
        return not self.done and self._draft.state is not State.STOPPED and self._draft.room >= 0

    @property
    def can_fall_back(self) -> bool:
        """Whether an earlier attempt could be sent as it is, so that a retry has to beat it."""
        return any(not verdict.has(Action.BLOCK) for verdict in self._verdicts)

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
        return "".join(self._draft.out) + self._ending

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
        return self._draft.feed(text)

    def finish(self, text: str = "", *, cut: bool = False, tool_call: bool = False) -> str:
        """End the attempt, with the whole reply as `text` if it was not streamed.

        Pass `cut=True` if the model stopped at its token limit. Pass `tool_call=True` if it chose a
        tool: nothing is then missing or retried. If `outcome` is then `tool_call`, run it, and make
        a new `Turn` with its result. A retry's tool call does not replace a reply that can be sent.

        Returns the rest of the reply, or `""` if a retry follows.
        """
        self._expect_text(text)
        released = self._draft.catch_up()
        verdict = self._draft.finish(text, cut=cut, tool_call=tool_call)
        findings = tuple(dict.fromkeys(found.diagnostic for found in verdict.findings))
        self._attempts.append(Attempt("".join(self._draft.written), findings))
        if tool_call and self.can_fall_back:
            return self._end(best_attempt(self._verdicts))
        self._verdicts.append(verdict)
        if tool_call or self._draft.out:
            return released + self._end(len(self._verdicts) - 1, tool_call=tool_call)
        is_faulty = verdict.has(Action.RETRY) or verdict.has(Action.BLOCK)
        if is_faulty and len(self._verdicts) <= self._retries:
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
            raise problem(
                "wrong-type", tr("`text` must be str, not {found}", found=type(text).__name__), fix
            )

    def _new_draft(self) -> Draft:
        return Draft(
            self._conversation,
            self._checks,
            can_retry=len(self._verdicts) < self._retries,
            has_a_rival=self.can_fall_back,
        )

    def _remind(self, moment: Moment, findings: Sequence[Diagnostic] = ()) -> str:
        return reminder_at(self._persona, moment, findings, self._locale, self._fragments)

    @cached_property
    def _history(self) -> tuple[list[str], list[str]]:
        """The reminders of the user's earlier messages, and the replies as the model sees them."""
        texts = [reply.text[:MAX_REPLY] for reply in self._host.replies]
        replies = [
            without_tics(self._persona, text, message, texts[max(n - RECENT_REPLIES, 0) : n])
            for n, (_, text, message) in enumerate(self._host.replies)
        ]
        return [*map(self._remind, self._moments[:-1])], replies

    def _end(self, chosen: int, *, tool_call: bool = False) -> str:
        verdict = self._verdicts[chosen]
        blocks = [found.diagnostic for found in verdict.findings if found.action is Action.BLOCK]
        if blocks and not tool_call:
            self._ending = fallback_for(self._conversation, blocks, self.reply)
            self._outcome = "blocked"
        else:
            self._ending = verdict.rest
            self._outcome = (
                "tool_call" if tool_call else "reported" if verdict.findings else "clean"
            )
        markers = [marker for one in self._verdicts for marker in one.markers]
        if markers and not tool_call:
            self._ending += markers_after(self._conversation, markers, self.reply)
        self._chosen = chosen
        return self._ending
