"""Moves one call's bytes between the provider and the host's SDK."""

import sys
from collections.abc import AsyncIterator, Callable, Iterator
from datetime import timedelta
from functools import cache
from time import monotonic
from typing import Any

import anyio.to_thread

from ..._core.errors import problem
from ..._core.translation import tr
from ..turn import Turn
from .attaching import SdkCall, Send, is_async_client, run_now, settled
from .call import HeldCall, ObservedCall, log_unobserved, logger


class HttpExchange:
    def __init__(
        self,
        call: HeldCall,
        sdk_call: SdkCall,
        send: Send,
        on_turn: Callable[[Turn], object] | None,
        needs_thread: bool,
    ) -> None:
        self._call, self._sdk_call, self._send, self._on_turn = call, sdk_call, send, on_turn
        self._is_async, self._needs_thread = is_async_client(sdk_call.client), needs_thread
        self._observes = isinstance(call, ObservedCall)
        self._raw: list[Any] = []
        self._is_closed = False

    async def respond(self) -> Any:
        """The SDK's raw response to the host's call, with the checked reply as its body."""
        call, started = self._call, monotonic()
        await self._open()
        if self._upstream is None and not self._observes:
            message = tr("a middleware gave a parsed reply, which cannot be checked")
            raise problem("cannot-hold", message, tr("return the response without `parse()`"))
        if self._upstream is None or not self._upstream.is_success or call.request.wants_no_reply:
            return self._raw[0]
        if call.request.body.get("stream"):
            return self._replaced(self._raw[0], started)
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
        return self._replaced(chosen, started, content) if content else chosen

    def _replaced(self, raw: Any, started: float, content: bytes | None = None) -> Any:
        old = raw.http_response
        http = sys.modules[type(old).__module__.partition(".")[0]]  # httpx or httpx2.
        body = {"content": content} if content else {"stream": _stream_type(http)(self)}
        stale = ("content-encoding", "content-length", "transfer-encoding")
        headers = [pair for pair in old.headers.raw if pair[0].decode().lower() not in stale]
        new = http.Response(
            old.status_code, headers=headers, request=old.request, extensions=old.extensions, **body
        )
        new.elapsed = timedelta(seconds=monotonic() - started)
        return self._sdk_call.rewrapped(raw, new)

    async def _open(self) -> None:
        self._raw.append(await settled(self._send(self._call.next_body(), bool(self._raw))))
        self._upstream: Any = getattr(self._raw[-1], "http_response", None)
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

    async def _read(self) -> Any:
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
                if self._is_async:
                    await settled(result)
        except Exception as error:
            if not self._observes:
                raise
            log_unobserved(error)
            self._call.is_over, out = True, b""
        if self._call.error:
            raise self._call.error
        return out

    async def next_bytes(self) -> bytes | None:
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

    async def close(self) -> None:
        self._is_closed = True
        await self._close_upstream()


class _CheckedStream:
    def __init__(self, exchange: HttpExchange) -> None:
        self._exchange = exchange

    def __iter__(self) -> Iterator[bytes]:
        while (chunk := run_now(self._exchange.next_bytes())) is not None:
            yield chunk

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while (chunk := await self._exchange.next_bytes()) is not None:
            yield chunk

    def close(self) -> None:
        run_now(self._exchange.close())

    async def aclose(self) -> None:
        await self._exchange.close()


@cache
def _stream_type(http: Any) -> type:
    return type("CheckedStream", (_CheckedStream, http.SyncByteStream, http.AsyncByteStream), {})
