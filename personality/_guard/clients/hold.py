"""`hold`, and which of a client's requests it guards. No SDK is imported here."""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

import attrs

from ..._core.errors import Diagnostic, expect, problem
from ..._core.model.persona import Personality
from ..._core.render.prompt import build_personality_prompt
from ..._core.translation import tr
from ..turn import Turn
from .anthropic_messages import AnthropicRequest
from .attaching import SdkCall, Send, Steps, attached, is_async_client, refuse_if_unfit
from .call import HeldCall, ObservedCall, log_unobserved
from .chat import ChatRequest
from .options import current_options
from .responses import Chains, ResponsesRequest
from .turns import HeldTurn, StructuredTurn
from .wire import Json, WireRequest, cannot_hold

Client = TypeVar("Client")
AnyCheck = Callable[[str], Iterable[Diagnostic] | Awaitable[Iterable[Diagnostic] | None] | None]
_ENDPOINT = re.compile(
    r"(?:\A|/)(chat/completions|responses|v1/messages)(/count_tokens|/input_tokens)?/?(?:\?|\Z)"
)


def hold(
    client: Client,
    personality: Personality,
    *,
    retries: int = 1,
    checks: Iterable[AnyCheck] = (),
    observe: bool = False,
    on_turn: Callable[[Turn], object] | None = None,
    locale: str | None = None,
    fragments: Mapping[str, str] | None = None,
) -> Client:
    """Make a copy of an `openai` or `anthropic` client whose replies keep to a persona.

        client = hold(OpenAI(), persona)

    Each chat completion, Response or Anthropic message made through the copy gets the persona's
    prompt and reminder, and its reply goes through a `Turn`, whole or streamed. Other endpoints
    pass untouched. `call_options` sets what differs from one call to the next.

    `retries`, `checks`, `locale` and `fragments` are as in `Turn`. `on_turn` is called with each
    finished `Turn`. With an async client, it and the checks may be `async def` functions.
    With `observe`, it changes neither requests nor replies, and only reports to `on_turn`.

    Returns a client of the same class, which shares the first one's connections. Raises
    `ConfigError` for a wrong argument. A call raises it, before anything is sent, if its reply
    could not be checked, as with `n` above 1. It raises `BlockedError` for structured output that
    still says what it must not after its retries.
    """
    refuse_if_unfit(client)
    expect(checks, Iterable, "checks")
    expect(observe, bool, "observe")
    if on_turn is not None:
        expect(on_turn, Callable, "on_turn")
    checks, is_async = tuple(checks), is_async_client(client)
    if not is_async and any(map(_is_async, (*checks, on_turn))):
        raise problem("wrong-type", tr("an async check or `on_turn` needs an async client"))
    wording: dict[str, Any] = {"locale": locale, "fragments": fragments}
    prompt = build_personality_prompt(personality, **wording)
    wording["fragments"] = fragments and dict(fragments)
    own: dict[str, Any] = {"checks": list(map(_made_sync, checks)), "retries": retries}
    # Fail now, and not on the first call.
    Turn(personality, [{"role": "user", "content": "?"}], **own, **wording).messages  # noqa: B018
    own["retries"] = 0 if observe else retries
    needs_thread = any(map(_is_async, checks))
    holder = _Holder(personality, prompt, own, wording, observe, on_turn, needs_thread)
    return attached(client, holder.respond)  # type: ignore[no-any-return]


def _is_async(function: object) -> bool:
    return any(map(inspect.iscoroutinefunction, (function, type(function).__call__)))


def _made_sync(check: Any) -> Any:
    """A `Turn` is sync, so it runs in a thread, and calls an async check back on the event loop."""
    import anyio.from_thread

    return partial(anyio.from_thread.run, check) if _is_async(check) else check


@attrs.frozen(repr=False)
class _Holder:
    """What `hold` was given. The copies of a held client share it."""

    personality: Personality
    prompt: str  # Of that persona. With fragments, no cache has it.
    turn_options: dict[str, Any]
    wording: dict[str, Any]
    observe: bool
    on_turn: Callable[[Turn], object] | None
    needs_thread: bool
    chains: Chains = attrs.Factory(Chains)

    def _held_call(self, body: Json | None, endpoint: re.Match[str], options: Json) -> HeldCall:
        if body is None:
            raise cannot_hold("`content`")
        kinds: dict[str, Callable[[Json], WireRequest]] = {
            "chat/completions": ChatRequest,
            "responses": partial(ResponsesRequest, chains=self.chains),
            "v1/messages": AnthropicRequest,
        }
        request, persona = kinds[endpoint[1]](body), options.pop("personality", self.personality)
        request.wants_no_reply |= bool(endpoint[2])
        turn = (StructuredTurn if request.is_structured else HeldTurn)(
            persona, request.messages(), **self.turn_options, **self.wording, **options
        )
        is_own = persona is self.personality
        prompt = self.prompt if is_own else build_personality_prompt(persona, **self.wording)
        kind = ObservedCall if self.observe else HeldCall
        return kind(request, turn, prompt, retries=self.turn_options["retries"])

    def respond(self, call: SdkCall, send: Send) -> Steps | None:
        # Imported late, so that `hold` can say what is wrong where no SDK is installed.
        from .exchange import HttpExchange

        endpoint, options = _ENDPOINT.search(call.options.url), current_options()
        if options.pop("skip", False) or not endpoint or call.options.method.lower() != "post":
            return None
        try:
            held = self._held_call(call.body, endpoint, options)
        except Exception as error:
            if not self.observe:
                raise
            log_unobserved(error)
            return None
        return HttpExchange(held, call, send, self.on_turn, self.needs_thread).respond()
