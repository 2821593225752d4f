"""The options `--model` and `--base-url`, which several commands have."""

import re
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..._core.translation import tr
from ..._guard.turn import Turn
from .inputs import Bot
from .parsers import Parser

if TYPE_CHECKING:
    from ..._guard.clients.asking import Model

INTERRUPTED = 130
_WEB_ADDRESS = re.compile(r"(?i)https?://(?:[^\s/]*@)?(?:[\w.-]+|\[[\da-f:.]+\])(?::\d+)?(?:/\S*)?")


def _web_address(text: str) -> str:
    if not _WEB_ADDRESS.fullmatch(text):
        raise ArgumentTypeError(tr("write a whole address, such as http://localhost:11434/v1"))
    return text


def add_options(command: Parser, summary: str, *, required: bool = False) -> None:
    command.add("--model", tr("NAME"), summary, required=required)
    server = tr(
        "an OpenAI-compatible server, with its key, if any, in LLM_API_KEY"
        " (default: OpenAI, with the key in OPENAI_API_KEY)"
    )
    command.add("--base-url", tr("URL"), server, type=_web_address)


def open_model(args: Namespace) -> "Model":
    from ..._guard.clients.asking import Model  # No other command pays for its imports.

    return Model(args.model, args.base_url)


class ModelChat:
    """A bot's conversation through a model. A message that gets no reply is not kept."""

    def __init__(self, bot: Bot, model: "Model") -> None:
        self._persona, self._history, self._model = bot.persona, bot.system_messages(), model

    def say(self, text: str, show: Callable[[str], object] | None = None) -> Turn:
        message = {"role": "user", "content": text}
        turn = self._model.ask(self._persona, [*self._history, message], show)
        self._history += [message, {"role": "assistant", "content": turn.reply}]
        return turn
