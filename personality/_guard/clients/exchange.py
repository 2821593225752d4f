"""Moves one call's bytes between the provider and the host's SDK.

The steps are written once, as coroutines. With a sync client none of them ever waits, so `run_now`
takes each to its end without an event loop.
"""

import inspect
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from datetime import timedelta
from time import monotonic
from typing import Any, TypeVar

import anyio.to_thread
import httpx2

from ..._core.translation import tr
from ..turn import Turn
from .call import HeldCall, ObservedCall, logger
from .wire import Json

T = TypeVar("T")


def run_now(steps: Coroutine[Any, Any, T]) -> T:
    try:
        steps.send(None)
    except StopIteration as stop:
        result: T = stop.value
        return result
    raise AssertionError("a sync client has nothing to wait for")


def log_unobserved(error: Exception) -> None:
    # Only its type: the message of a host's own error might quote the conversation.
    logger.warning(tr("could not observe a reply: {error}", error=type(error).__name__))


class HttpExchange(httpx2.SyncByteStream, httpx2.AsyncByteStream):
    """`send` takes a body, and gives the SDK's raw response. This is also a stream's new body."""

    def __init__(
        self,
        call: HeldCall,
        send: Callable[[Json], Any],
        *,
        on_turn: Callable[[Turn], object] | None,
        is_async: bool,
        needs_thread: bool,
    ) -> None:
        self._call, self._send, self._on_turn = call, send, on_turn
        self._is_async, self._needs_thread = is_async, needs_thread
        self._observes = isinstance(call, ObservedCall)
        self._raw: list[Any] = []
        self._is_closed = False

    async def respond(self) -> Any:
        """The SDK's raw response to the host's call, with the checked reply as its body."""
        call, started = self._call, monotonic()
        await self._open()
        if not self._upstream.is_success or call.request.only_warms_cache:
            return self._raw[0]
        if call.request.body.get("stream"):
            return self._replaced(self._raw[0], started, stream=self)
        content = await self._step(call.read_whole, await self._read())
        while call.wants_attempt:
            try:
                await self._open_retry()
                received = await self._read()
            except Exception as error:
                content = await self._give_up(error)
            else:
                content = await self._step(call.read_whole, received)
        chosen = self._raw[call.chosen]
        return self._replaced(chosen, started, content=content) if content else chosen

    def _replaced(self, raw: Any, started: float, **body: Any) -> Any:
        old = raw.http_response
        stale = ("content-encoding", "content-length", "transfer-encoding")
        headers = [pair for pair in old.headers.raw if pair[0].decode().lower() not in stale]
        raw.http_response = httpx2.Response(
            old.status_code, headers=headers, request=old.request, extensions=old.extensions, **body
        )
        raw.http_response.elapsed = timedelta(seconds=monotonic() - started)
        return raw

    async def _open(self) -> None:
        raw = self._send(self._call.next_body())
        self._raw.append(await raw if self._is_async else raw)
        self._upstream: httpx2.Response = self._raw[-1].http_response
        self._chunks: Any = None

    async def _open_retry(self) -> None:
        await self._close_upstream()
        await self._open()
        self._upstream.raise_for_status()

    async def _give_up(self, error: Exception) -> bytes:
        await self._close_upstream()
        if self._is_closed or not self._call.can_give_up:
            raise error
        logger.warning(tr("the retry failed: {error}", error=type(error).__name__))
        return await self._step(self._call.give_up)

    async def _read(self) -> bytes:
        return await self._upstream.aread() if self._is_async else self._upstream.read()

    async def _read_chunk(self) -> bytes | None:
        if self._chunks is None:
            upstream = self._upstream
            self._chunks = upstream.aiter_bytes() if self._is_async else upstream.iter_bytes()
        return await anext(self._chunks, None) if self._is_async else next(self._chunks, None)

    async def _step(self, step: Callable[..., bytes], *arguments: Any) -> bytes:
        """Run the `Turn`, and with it the host's checks and `on_turn`."""
        try:
            if self._needs_thread:
                # With a limiter of its own, so that a check which needs a thread can get one.
                limiter = anyio.CapacityLimiter(1)
                out = await anyio.to_thread.run_sync(step, *arguments, limiter=limiter)
            else:
                out = step(*arguments)
            if self._on_turn and self._call.is_over and not self._call.was_refused:
                result = self._on_turn(self._call.turn)
                if self._is_async and inspect.isawaitable(result):
                    await result
        except Exception as error:
            if not self._observes:
                raise
            log_unobserved(error)
            self._call.is_over, out = True, b""
        return out

    async def _next_bytes(self) -> bytes | None:
        """The next part of a stream, or None once it is read out and its connection is free."""
        call = self._call
        while not self._is_closed:
            try:
                if call.wants_attempt:
                    await self._open_retry()
                    continue
                if call.is_over and (call.is_runaway or self._upstream.is_closed):
                    break
                chunk = await self._read_chunk()
            except Exception as error:
                if call.is_over and not self._observes:
                    break
                return await self._give_up(error)
            out = b"" if call.is_over else await self._step(call.read_chunk, chunk)
            if self._observes:
                return chunk
            if out:
                return out
        await self._close_upstream()
        return None

    async def _close_upstream(self) -> None:
        if not self._is_async:
            self._upstream.close()
            return
        await self._upstream.aclose()
        if self._chunks is not None and not self._chunks.ag_running:
            await self._chunks.aclose()

    def __iter__(self) -> Iterator[bytes]:
        while (chunk := run_now(self._next_bytes())) is not None:
            yield chunk

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while (chunk := await self._next_bytes()) is not None:
            yield chunk

    def close(self) -> None:
        run_now(self.aclose())

    async def aclose(self) -> None:
        self._is_closed = True
        await self._close_upstream()
