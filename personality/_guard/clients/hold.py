"""`hold`, and how it attaches to each SDK's client. No SDK is imported here."""

import inspect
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
from .call import HeldCall, ObservedCall
from .chat import ChatRequest
from .responses import Chains, ResponsesRequest
from .wire import Json, WireRequest, cannot_hold

Client = TypeVar("Client")
AnyCheck = Callable[[str], Iterable[Diagnostic] | Awaitable[Iterable[Diagnostic] | None] | None]
# The header with which the `openai` package asks itself for a response that is not yet parsed.
_RAW = "X-Stainless-Raw-Response"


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
    prompt and reminder, and its reply goes through a `Turn`, whole or streamed. Other endpoints,
    and requests for structured output, pass untouched.

    `retries`, `checks`, `locale` and `fragments` are as in `Turn`. `on_turn` is called with each
    finished `Turn`. With an async client, it and the checks may be `async def` functions.
    With `observe`, it changes neither requests nor replies, and only reports to `on_turn`.

    Returns a client of the same class, which shares the first one's connections. Raises
    `ConfigError` for a wrong argument. A call raises it, before anything is sent, if its reply
    could not be checked: with `n` above 1, audio, `background`, `conversation` or a prefill.
    """
    sdk: Any = client
    packages = {kind.__module__.partition(".")[0] for kind in type(client).__mro__}
    if not (packages & {"openai", "anthropic"} and hasattr(sdk, "with_options")):
        message = tr(
            "`client` must be a client of the `openai` or `anthropic` package, not {found}",
            found=type(client).__name__,
        )
        raise problem("wrong-type", message, tr("for any other provider, use a `Turn`"))
    hooks = [sdk.post, *getattr(sdk, "middleware", ())]
    if any(isinstance(hook, _OpenAIPost | _AnthropicMiddleware) for hook in hooks):
        fix = tr("pass the original client, and join the personas with `extends`")
        raise problem("cannot-hold", tr("this client is already held"), fix)

    expect(checks, Iterable, "checks")
    expect(observe, bool, "observe")
    if on_turn is not None:
        expect(on_turn, Callable, "on_turn")
    checks, is_async = tuple(checks), inspect.iscoroutinefunction(type(sdk).post)
    if not is_async and any(map(_is_async, (*checks, on_turn))):
        raise problem("wrong-type", tr("an async check or `on_turn` needs an async client"))
    prompt = build_personality_prompt(personality, locale=locale, fragments=fragments)
    new_turn = partial(
        Turn,
        personality,
        checks=list(map(_made_sync, checks)),
        locale=locale,
        fragments=fragments and dict(fragments),
    )
    new_turn([{"role": "user", "content": "?"}], retries=retries).messages  # noqa: B018 - Fail now.
    needs_thread = any(map(_is_async, checks))
    holder = _Holder(new_turn, prompt, retries, observe, on_turn, is_async, needs_thread)
    if "openai" in packages:
        held = _OpenAIPost.attach(sdk.copy(), holder)
    else:
        held = sdk.with_middleware((_AsyncMiddleware if is_async else _AnthropicMiddleware)(holder))
    return held  # type: ignore[no-any-return]


def _is_async(function: object) -> bool:
    return any(map(inspect.iscoroutinefunction, (function, type(function).__call__)))


def _made_sync(check: Any) -> Any:
    """A `Turn` is sync, so it runs in a thread, and calls an async check back on the event loop."""
    import anyio.from_thread

    return partial(anyio.from_thread.run, check) if _is_async(check) else check


def _merged(body: Any, extra: Any) -> Json:
    """A request's JSON as it will be sent: with `extra_body`, and without the SDK's blanks."""
    pairs = {**body, **(extra or {})}.items()
    return {key: value for key, value in pairs if type(value).__name__ not in ("Omit", "NotGiven")}


@attrs.frozen
class _Holder:
    """What `hold` was given. The copies of a held client share it."""

    new_turn: Callable[..., Turn]
    prompt: str
    retries: int
    observe: bool
    on_turn: Callable[[Turn], object] | None
    is_async: bool
    needs_thread: bool
    chains: Chains = attrs.Factory(Chains)

    def respond(self, request: WireRequest, send: Callable[[Json], Any]) -> Any:
        """The raw response (to await, if async), or None for a request that passes as it is."""
        # Imported late, so that `hold` can say what is wrong where no SDK is installed.
        from .exchange import HttpExchange, log_unobserved, run_now

        kind, retries = (ObservedCall, 0) if self.observe else (HeldCall, self.retries)
        try:
            if request.is_structured:
                return None
            turn = self.new_turn(request.messages(), retries=retries)
        except Exception as error:
            if not self.observe:
                raise
            log_unobserved(error)
            return None
        steps = HttpExchange(
            kind(request, turn, self.prompt, retries=retries),
            send,
            on_turn=self.on_turn,
            is_async=self.is_async,
            needs_thread=self.needs_thread,
        ).respond()
        return steps if self.is_async else run_now(steps)


@attrs.frozen
class _OpenAIPost:
    """Stands in for the public `post` of one client, which every endpoint sends through.

    The `openai` package has no middleware. Replacing its HTTP client would lose the host's own,
    and a later `with_options(http_client=...)` would drop the guard without a word.
    """

    post: Callable[..., Any] = attrs.field(repr=False)
    holder: _Holder = attrs.field(repr=False)

    @classmethod
    def attach(cls, client: Any, holder: _Holder) -> Any:
        copy = client.copy
        client.post = cls(client.post, holder)
        client.copy = client.with_options = lambda **options: cls.attach(copy(**options), holder)
        return client

    def __call__(self, path: str, **arguments: Any) -> Any:
        endpoint = "/" + path.partition("?")[0].strip("/")
        is_chat, options = endpoint.endswith("/chat/completions"), arguments.get("options", {})
        if not (is_chat or endpoint.endswith("/responses")):
            return self.post(path, **arguments)
        if not isinstance(arguments.get("body"), Mapping):
            if self.holder.observe:
                return self.post(path, **arguments)
            raise cannot_hold("`content`")
        body, headers = (
            _merged(arguments["body"], options.get("extra_json")),
            options.get("headers"),
        )
        options = {key: value for key, value in options.items() if key != "extra_json"}
        options["headers"] = {_RAW: "true", **(headers or {})}

        def send(body: Json) -> Any:
            return self.post(path, **arguments | {"body": body, "options": options})

        def finished(raw: Any) -> Any:
            return raw if _RAW in (headers or ()) else raw.parse()

        async def awaited(steps: Awaitable[Any]) -> Any:
            return finished(await steps)

        request = ChatRequest(body) if is_chat else ResponsesRequest(body, self.holder.chains)
        if (raw := self.holder.respond(request, send)) is None:
            return self.post(path, **arguments)
        return awaited(raw) if self.holder.is_async else finished(raw)


@attrs.frozen
class _AnthropicMiddleware:
    holder: _Holder = attrs.field(repr=False)

    def __call__(self, request: Any, call_next: Callable[[Any], Any]) -> Any:
        if request.method.lower() != "post" or not request.path.endswith("/v1/messages"):
            return call_next(request)

        def send(body: Json) -> Any:
            changed = request.copy(body=body)
            changed.options.extra_json = None
            return call_next(changed)

        body = _merged(request.json or {}, request.options.extra_json)
        raw = self.holder.respond(AnthropicRequest(body), send)
        return call_next(request) if raw is None else raw


class _AsyncMiddleware(_AnthropicMiddleware):
    async def __call__(self, request: Any, call_next: Callable[[Any], Any]) -> Any:
        return await super().__call__(request, call_next)
