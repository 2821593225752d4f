"""A model behind an OpenAI-compatible server, for the commands that are given `--model`."""

import logging
import os
from collections.abc import Callable, Iterable
from typing import Any

from ..._core.errors import ConfigError, problem
from ..._core.model.persona import Personality
from ..._core.translation import tr
from ..turn import Turn
from .call import logger
from .hold import hold


def _client(base_url: str | None) -> Any:
    try:
        import openai
    except ImportError:
        message = tr("--model needs the `openai` package, which is not installed")
        fix = tr(
            "run `pip install openai`; or, if you installed this program with pipx,"
            " `pipx inject personality-prompt openai`"
        )
        raise problem("missing-extra", message, fix) from None
    if os.environ.get("OPENAI_API_KEY"):
        return openai.OpenAI(base_url=base_url)
    if base_url or os.environ.get("OPENAI_BASE_URL"):
        # The package insists on a key, though a server on one's own machine wants none.
        return openai.OpenAI(base_url=base_url, api_key="none")
    fix = tr("set OPENAI_API_KEY, or name a server of your own with --base-url")
    raise problem("model-error", tr("there is no key for OpenAI"), fix)


def _is_not_about_a_block(record: logging.LogRecord) -> bool:
    """The command explains a block itself, after the reply. A failed retry is still logged."""
    return record.module != "call"


class HeldModel:
    """Asks one model as a bot would: through `hold`, after the bot's own `system` messages."""

    def __init__(
        self, persona: Personality, system: list[dict[str, str]], name: str, base_url: str | None
    ) -> None:
        self._system, self._name = system, name
        self._turns: list[Turn] = []
        self._client = hold(_client(base_url), persona, on_turn=self._turns.append)

    def ask(
        self, messages: Iterable[dict[str, str]], show: Callable[[str], object] | None = None
    ) -> Turn:
        """The finished turn. With `show`, the reply is streamed to it. Raises `ConfigError`."""
        import openai

        self._turns.clear()
        create = self._client.chat.completions.create
        request = {"model": self._name, "messages": [*self._system, *messages]}
        logger.addFilter(_is_not_about_a_block)
        try:
            if show is None:
                create(**request)
            else:
                with create(**request, stream=True) as chunks:
                    for choice in (choice for chunk in chunks for choice in chunk.choices):
                        show(choice.delta.content or "")
        except openai.OpenAIError as error:
            raise self._failure(error) from None
        finally:
            logger.removeFilter(_is_not_about_a_block)
        if not self._turns:
            raise problem("model-error", tr("the server refused to answer, or sent no reply"))
        return self._turns[-1]

    def _failure(self, error: Exception) -> ConfigError:
        url = self._client.base_url.copy_with(username=None, password=None, query=None)
        message = tr("no reply from {url}: {cause}", url=url, cause=str(error)[:300])
        status = getattr(error, "status_code", None)
        if status is None:
            fix = tr("check that the server is running, and that --base-url is its address")
        elif status in (401, 403):
            fix = tr("set OPENAI_API_KEY to a key for this server")
        elif status == 404:
            fix = tr("check the name after --model, and --base-url, which usually ends in /v1")
        else:
            return problem("model-error", message)
        return problem("model-error", message, fix)
