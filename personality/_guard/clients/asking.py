"""A model behind an OpenAI-compatible server, for the commands that are given `--model`."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ..._core.errors import problem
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
    if base_url:  # Nothing of an account at OpenAI goes to another server.
        headers: Any = dict.fromkeys(("OpenAI-Organization", "OpenAI-Project"), openai.Omit())
        # The package insists on a key, though a server on one's own machine wants none.
        key = os.environ.get("LLM_API_KEY") or "none"
        return openai.OpenAI(base_url=base_url, api_key=key, default_headers=headers)
    if os.environ.get("OPENAI_API_KEY") or os.environ.get("OPENAI_BASE_URL"):
        return openai.OpenAI(api_key=os.environ.get("OPENAI_API_KEY") or "none")
    fix = tr("set OPENAI_API_KEY, or name a server of your own with --base-url")
    raise problem("model-error", tr("there is no key for OpenAI"), fix)


def _is_not_about_a_block(record: logging.LogRecord) -> bool:
    """The command explains a block itself, after the reply. A failed retry is still logged."""
    return record.module != "call"


class Model:
    """Its methods raise `ConfigError` if the server fails or refuses."""

    def __init__(self, name: str, base_url: str | None) -> None:
        self.name, self._client = name, _client(base_url)
        self._key_name = "LLM_API_KEY" if base_url else "OPENAI_API_KEY"

    @property
    def url(self) -> str:
        """Without a password or a query, so that it can be shown."""
        return str(self._client.base_url.copy_with(username=None, password=None, query=None))

    def ask(
        self,
        persona: Personality,
        messages: Iterable[dict[str, str]],
        show: Callable[[str], object] | None = None,
    ) -> Turn:
        """A reply as a bot gets it, through `hold`. With `show`, it is streamed to that."""
        turns: list[Turn] = []
        create = hold(self._client, persona, on_turn=turns.append).chat.completions.create
        request = {"model": self.name, "messages": list(messages)}
        logger.addFilter(_is_not_about_a_block)
        try:
            with self._explaining_failures():
                if show is None:
                    create(**request)
                else:
                    with create(**request, stream=True) as chunks:
                        for choice in (choice for chunk in chunks for choice in chunk.choices):
                            show(choice.delta.content or "")
        finally:
            logger.removeFilter(_is_not_about_a_block)
        if not turns:
            raise problem("model-error", tr("the server refused to answer, or sent no reply"))
        return turns[-1]

    def ask_for_json(self, messages: list[dict[str, str]], schema: dict[str, Any]) -> str:
        """The model's text. A server that refuses a schema or a temperature is asked without."""
        import openai

        create = self._client.chat.completions.create
        shape = {"type": "json_schema", "json_schema": {"name": "persona", "schema": schema}}
        with self._explaining_failures():
            try:
                reply = create(
                    model=self.name, messages=messages, response_format=shape, temperature=0
                )
            except openai.BadRequestError:
                reply = create(model=self.name, messages=messages)
        # An address that is no model's may answer with a web page.
        return "".join(one.message.content or "" for one in getattr(reply, "choices", None) or ())

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        import openai

        try:
            yield
        except openai.OpenAIError as error:
            message = tr("no reply from {url}: {cause}", url=self.url, cause=str(error)[:300])
            wrong_key = tr("set {name} to a key for this server", name=self._key_name)
            fixes = {
                None: tr("check that the server is running, and that --base-url is its address"),
                401: wrong_key,
                403: wrong_key,
                404: tr("check the name after --model, and --base-url, which usually ends in /v1"),
            }
            fix = fixes.get(getattr(error, "status_code", None))
            raise problem("model-error", message, fix) from None
