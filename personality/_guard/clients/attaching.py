"""Where the guard sits in each SDK's client. No SDK is imported here.

Whatever is below it, a tracer or a middleware, may have parsed a response, and the SDKs remember
that. So the host never gets the raw response that they saw, unless its body has not changed.
"""

import inspect
import re
import sys
from collections.abc import Callable, Coroutine, Mapping
from copy import copy
from functools import partial
from typing import Any

import attrs

from ..._core.errors import ConfigError, problem
from ..._core.translation import tr
from .wire import Json

# The header with which an SDK asks itself for a response that is not yet parsed.
_RAW = "X-Stainless-Raw-Response"
# From the first that is tested to the first that is not, as in pyproject.toml's extras.
_VERSIONS = {"openai": ("1.92", "4"), "anthropic": ("0.108", "3")}
_RESOURCES = frozenset({"beta", "chat", "completions", "messages", "responses"})


def run_now(steps: Coroutine[Any, Any, Any]) -> Any:
    """Steps are written once, as coroutines. With a sync client none of them ever waits."""
    try:
        steps.send(None)
    except StopIteration as stop:
        return stop.value
    raise AssertionError("a sync client has nothing to wait for")


async def settled(value: Any) -> Any:
    return await value if inspect.isawaitable(value) else value


def _sdk_of(client: object) -> str | None:
    packages = (kind.__module__.partition(".")[0] for kind in type(client).__mro__)
    return next(filter(_VERSIONS.__contains__, packages), None)


def is_async_client(client: object) -> bool:
    return inspect.iscoroutinefunction(type(client).post)  # type: ignore[attr-defined]


@attrs.frozen(repr=False)
class SdkCall:
    """The arguments of a client's `request`."""

    client: Any
    cast_to: Any
    options: Any
    stream: bool = False
    stream_cls: Any = None

    @property
    def body(self) -> Json | None:
        """As it will be sent: with `extra_body`, and without the SDK's blanks."""
        if not isinstance(self.options.json_data, Mapping):
            return None
        pairs = {**self.options.json_data, **(self.options.extra_json or {})}.items()
        return {key: one for key, one in pairs if type(one).__name__ not in ("Omit", "NotGiven")}

    def with_body(self, body: Json, raw: str | None = None) -> "SdkCall":
        options = copy(self.options)
        options.json_data, options.extra_json = body, None
        if raw:
            options.headers = {_RAW: raw, **(options.headers or {})}
        return attrs.evolve(self, options=options)

    def make(self, request: Callable[..., Any]) -> Any:
        return request(self.cast_to, self.options, stream=self.stream, stream_cls=self.stream_cls)

    def rewrapped(self, raw: Any, response: Any) -> Any:
        """A raw response of the SDK's, like `raw`, around another HTTP response."""
        fields = attrs.asdict(self, recurse=False)
        return type(raw)(raw=response, retries_taken=raw.retries_taken, **fields)


Steps = Coroutine[Any, Any, Any]
Send = Callable[[Json, bool], Any]  # Takes a body and whether it is a retry's.
# Gives steps that end in the raw response, or None for a request that passes as it is.
Guard = Callable[[SdkCall, Send], Steps | None]


@attrs.frozen(repr=False)
class _OpenAIRequest:
    """Stands in for the public `request` of one client, since the package has no middleware."""

    client: Any
    guard: Guard

    def __call__(self, cast_to: Any, options: Any, **streaming: Any) -> Any:
        client, call = self.client, SdkCall(self.client, cast_to, options, **streaming)
        # Only a base class has a `request`, until a tracer such as OpenInference adds its own.
        owner: Any = next(kind for kind in type(client).__mro__ if "request" in vars(kind))
        is_traced = owner in (sys.modules["openai"].OpenAI, sys.modules["openai"].AsyncOpenAI)
        usual = partial(type(client).request, client)
        request = partial(owner.__base__.request, client) if is_traced else usual
        steps = self.guard(call, lambda body, _: call.with_body(body, "true").make(request))
        if steps is None:
            return call.make(usual)
        steps = _traced(call, steps, owner) if is_traced else _as_asked(call, steps)
        return steps if is_async_client(client) else run_now(steps)


async def _as_asked(call: SdkCall, steps: Steps) -> Any:
    raw = await steps
    return raw if _RAW in (call.options.headers or ()) else raw.parse()


async def _traced(call: SdkCall, steps: Steps, kind: type) -> Any:
    """Show the tracer one call and its checked reply, on a client whose HTTP is our steps."""
    openai, is_async, failures = sys.modules["openai"], is_async_client(call.client), []

    async def send(request: Any, **_: object) -> Any:
        try:
            response = (await steps).http_response
        except Exception as error:
            failures.append(error)
            raise
        response.request = request
        return response

    http_kind = openai.DefaultAsyncHttpxClient if is_async else openai.DefaultHttpxClient
    http = http_kind(transport=object())  # Never used, and so no certificates are loaded.
    http.send = send if is_async else lambda request, **_: run_now(send(request))
    front = kind(api_key="none", base_url=call.client.base_url, max_retries=0, http_client=http)
    try:
        return await settled(call.make(front.request))
    except Exception:
        if not failures:
            raise
    finally:
        steps.close()
    raise failures.pop()  # The SDK may have taken it for a broken connection.


@attrs.define(repr=False, eq=False)
class _AnthropicMiddleware:
    """The outermost, so that it judges a reply that the others have resumed or joined."""

    guard: Guard
    client: Any = None

    async def _respond(self, request: Any, call_next: Callable[[Any], Any]) -> Any:
        how = request.cast_to, request.options, request.stream, request.stream_cls
        call = SdkCall(self.client, *how)

        def send(body: Json, is_retry: bool) -> Any:
            if is_retry:  # `call_next` makes one try, where a client waits out a busy server.
                unheld = type(self.client).copy(self.client, middleware=self.client.middleware[1:])
                return call.with_body(body, "raw").make(unheld.request)
            changed = copy(request)
            changed.options = call.with_body(body).options
            return call_next(changed)

        try:
            return await settled(self.guard(call, send) or call_next(request))
        except ConfigError as error:
            if "thread" in (call.body or ()) and "BetaToolRunner" in str(request.headers):
                raise _no_threads(request.url, str(error)) from None
            raise

    def __call__(self, request: Any, call_next: Callable[[Any], Any]) -> Any:
        return run_now(self._respond(request, call_next))


class _AsyncMiddleware(_AnthropicMiddleware):
    async def __call__(self, request: Any, call_next: Callable[[Any], Any]) -> Any:
        return await self._respond(request, call_next)


def _no_threads(url: str, message: str) -> Any:
    """The tool runner opens a thread unasked. After this error of the API's it does without."""
    http = sys.modules["httpx2"]
    response = http.Response(400, request=http.Request("POST", url))
    body = {"error": {"details": {"error_code": "thread_unsupported_request"}}}
    return sys.modules["anthropic"].BadRequestError(message, response=response, body=body)


def attached(client: Any, guard: Guard, **options: Any) -> Any:
    """A copy of a client, with the guard in it and in each of its own copies."""
    if _sdk_of(client) == "anthropic":
        given = options.get("middleware", client.middleware)
        given = client.middleware if type(given).__name__ == "NotGiven" else given or ()
        others = [one for one in given if not isinstance(one, _AnthropicMiddleware)]
        ours = (_AsyncMiddleware if is_async_client(client) else _AnthropicMiddleware)(guard)
        ours.client = held = type(client).copy(client, **options | {"middleware": [ours, *others]})
    else:
        held = type(client).copy(client, **options)
        held.request = _OpenAIRequest(held, guard)
    held.copy = held.with_options = partial(attached, held, guard)
    return held


def _is_patched(part: object) -> bool:
    """Whether a method was replaced on this one client, which a copy would not have."""
    return any(
        _is_patched(value) if name in _RESOURCES else callable(getattr(type(part), name, None))
        for name, value in vars(part).items()
    )


def _numbers(version: str) -> list[int]:
    return [*map(int, re.findall(r"\d+", version))]


def refuse_if_unfit(client: Any) -> None:
    if not (name := _sdk_of(client)) or not hasattr(client, "with_options"):
        message = tr(
            "`client` must be a client of the `openai` or `anthropic` package, not {found}",
            found=type(client).__name__,
        )
        raise problem("wrong-type", message, tr("for any other provider, use a `Turn`"))
    (first, end), found = _VERSIONS[name], sys.modules[name].__version__
    if not _numbers(first) <= _numbers(found) < _numbers(end):
        message = tr("`hold` does not work with {name} {version}", name=name, version=found)
        fix = tr("install `{versions}`, or use a `Turn`", versions=f"{name}>={first},<{end}")
        raise problem("cannot-hold", message, fix)
    if getattr(client.copy, "func", None) is attached:
        fix = tr("pass the original client, or use `call_options(personality=...)`")
        raise problem("cannot-hold", tr("this client is already held"), fix)
    if _is_patched(client):
        fix = tr("wrap the held client instead, as in `wrap_openai(hold(client, persona))`")
        raise problem("cannot-hold", tr("this client has a wrapper that its copy would lose"), fix)
