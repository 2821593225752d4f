"""What an agent answers, on any channel. chat.py and matrix_bot.py both build on it."""

import logging
import os
import re
import runpy
import time
from datetime import timedelta
from typing import NamedTuple

import attrs
import openai

from personality import ConfigError, Markup, build_info, build_reply, hold, reload_agent

log = logging.getLogger("bot")

MAX_CONVERSATIONS = 1000
MAX_OVERHEARD = 200  # Messages. A room may talk for days without the bot.
SECONDS_OF_SILENCE = 120
# Servers share no code for it: these are from OpenAI, llama.cpp, vLLM, Anthropic and Gemini.
CONTEXT_IS_FULL = re.compile(
    r"context[ _](length|size|window|limit)|prompt is too long|maximum number of tokens allowed",
    re.IGNORECASE,
)
# The last four come from a server that answers with something other than a completion.
FAILURES = (openai.OpenAIError, ConfigError, AttributeError, LookupError, TypeError, ValueError)


class Answer(NamedTuple):
    text: str
    markdown: str | None  # The same, for a channel that renders it. None if the persona has none.
    is_shown: bool = False  # It was streamed.


class Refusal(Exception):
    """The model declined, in these words."""


def said_in(message, kind):
    """The `text` or the `refusal` of a message or a delta, whose content may be a list of parts."""
    if isinstance(message.content, list):
        return "".join(part[kind] for part in message.content if part["type"] == kind)
    return (message.content if kind == "text" else message.refusal) or ""


def options_of(config):
    """The keys of `llm` that go to the server, when they are stated."""
    names = ("max_tokens", "max_completion_tokens", "temperature", "reasoning_effort")
    options = {name: value for name in names if (value := config.get(f"llm.{name}")) is not None}
    # Ollama ignores the cap's new name without a word, while OpenAI says if it wants that one.
    if "max_completion_tokens" in options:
        options["max_tokens"] = options.pop("max_completion_tokens")
    return options | {"stream": config.get("llm.stream") is not False}


class Model:
    """An OpenAI-compatible server, asked as an agent's `llm` section says."""

    def __init__(self, config, base_url, name=None):
        key = os.environ.get(config.get("llm.api_key_env") or "LLM_API_KEY") or "none"
        timeout = openai.Timeout(config.get("llm.timeout") or SECONDS_OF_SILENCE, connect=5)
        # The client tries twice more after a timeout, a 429 or a 5xx, and obeys Retry-After.
        client = openai.OpenAI(base_url=base_url, api_key=key, timeout=timeout)
        self.client = hold(client, config.personality)
        # A server with a single model takes any name.
        self.name = name or config.llm.model or "default"
        self.options = options_of(config)

    def _create(self, messages, may_stream):
        # A reply that is judged whole gets a retry for any of its sentences.
        options = self.options | ({} if may_stream else {"stream": False})
        try:
            return self.client.chat.completions.create(
                model=self.name, messages=messages, **options
            )
        except openai.BadRequestError as error:
            # Some reasoning models have another name for the cap, and take no temperature.
            if error.param not in self.options or "unsupported" not in str(error.code):
                raise
            log.warning("%s does not take %s", self.name, error.param)
            value = self.options.pop(error.param)
            if error.param == "max_tokens":
                self.options["max_completion_tokens"] = value
            return self._create(messages, may_stream)

    def ask(self, messages, show=None):
        """The reply, and whether the token cap ended it. `show` is given the text as it comes."""
        response, reply, refusal, is_cut = self._create(messages, bool(show)), "", "", False
        is_stream = isinstance(response, openai.Stream)
        try:
            for chunk in response if is_stream else [response]:
                for choice in chunk.choices or ():
                    is_cut = is_cut or choice.finish_reason == "length"
                    if message := choice.delta if is_stream else choice.message:
                        refusal += said_in(message, "refusal")
                        # Half a surrogate pair, once in the history, would fail every request.
                        text = re.sub(r"[\ud800-\udfff]", "", said_in(message, "text"))
                        reply += text
                        if show:
                            show(text)
        except openai.APIError as error:
            if not reply:
                raise
            log.warning("%s broke off: %s", self.name, type(error).__name__)
        if refusal:
            raise Refusal(refusal)
        return reply, is_cut


def newest(history, count):
    """From a user's message on: some servers refuse a history that starts with the bot's."""
    kept = history[max(len(history) - count, 0) :]
    return kept[1:] if kept and kept[0]["role"] == "assistant" else kept


def said_by(speaker, text):
    """Providers take only so many characters in a `name`, and only some."""
    name = re.sub(r"[^a-zA-Z0-9-]+", "_", speaker or "").strip("_")[:64]
    return {"role": "user", "content": text} | ({"name": name} if name else {})


class Bot:
    def __init__(self, agent, base_url, model_name=None, commands="!help  !info"):
        self.base_url, self.model_name, self.commands = base_url, model_name, commands
        self.agent, self.model = agent, Model(agent.config, base_url, model_name)
        self.started = time.monotonic()
        self.histories = {}
        # Running an agent's code is the runtime's decision; the library never does it.
        code = agent.directory / "agent.py"
        self.rules = list(runpy.run_path(str(code))["rules"]()) if code.exists() else []

    @property
    def persona(self):
        return self.agent.config.personality

    def reload(self):
        """Pick up any edit to the agent's files. Cheap enough for every message."""
        try:
            agent = reload_agent(self.agent)
        except ConfigError as error:
            log.warning("%s keeps its last good config:\n%s", self.agent.config.agent.id, error)
            return
        if agent is not self.agent:
            self.agent, self.model = agent, Model(agent.config, self.base_url, self.model_name)

    def _answer(self, text, markdown=None):
        has_markdown = self.persona.communication.markup in (None, Markup.MARKDOWN)
        return Answer(text, (markdown or text) if has_markdown else None)

    def fixed(self, kind, **values):
        """A fixed message. Its values may be a user's words, so its Markdown form escapes them."""

        def with_markup(markup):
            # Not `extend_personality`, which would refuse if the persona has locked its markup.
            communication = attrs.evolve(self.persona.communication, markup=markup)
            persona = attrs.evolve(self.persona, communication=communication)
            return build_reply(persona, kind, name=self.agent.config.agent.name, **values)

        return self._answer(with_markup(Markup.PLAIN), with_markup(Markup.MARKDOWN))

    def hear(self, message, conversation, speaker):
        """Take in a line of a room that is not for this bot to answer."""
        history = self._recall(conversation)
        history[:] = newest([*history, said_by(speaker, message)], MAX_OVERHEARD)

    def answer(self, message, conversation=None, show=None, speaker=None):
        """The answer to a message. Each value of `conversation` has a history of its own.

        With `show`, a reply of the model's is streamed to that function, and `is_shown`.
        """
        if message == "!info":
            uptime = timedelta(seconds=time.monotonic() - self.started)
            return self._answer(build_info(self.agent.config, uptime=uptime))
        if message == "!help":
            return self._answer(self.commands)
        for rule in self.rules:
            if (reply := rule(message)) is not None:
                return self._answer(reply)
        if message.startswith("!"):
            return self.fixed("unknown_command", command=message.split()[0])

        history, asked = self._recall(conversation), said_by(speaker, message)
        try:
            reply = self._reply(asked, history, show)
        except Refusal as refusal:
            return self._answer(str(refusal))
        except FAILURES as error:
            # Only the kind of failure: a server's own message can quote the key.
            return self.fixed("error", error=type(error).__name__)
        if not reply:  # The provider's filter left nothing.
            return self.fixed("error", error="EmptyReply")
        history += [asked, {"role": "assistant", "content": reply}]
        return self._answer(reply)._replace(is_shown=bool(show))

    def _reply(self, asked, history, show):
        """The model's reply, with as much of the history as its context holds."""
        system, kept = {"role": "system", "content": self.agent.system_prompt}, history
        while True:
            try:
                reply, is_cut = self.model.ask([system, *kept, asked], show)
            except openai.APIError as error:
                if not (kept and CONTEXT_IS_FULL.search(f"{error} {error.body}")):
                    raise
                kept = newest(kept, len(kept) // 2)
            else:
                # Only now, so that one huge message does not wipe the history. One that only just
                # fits cuts this reply short, and would cut every later one.
                history[:] = newest(kept, len(kept) // 2) if is_cut else kept
                return reply

    def _recall(self, conversation):
        """A conversation's recent messages. The one that has been idle longest is forgotten."""
        memory = self.agent.config.memory
        history = self.histories.pop(conversation, [])
        window = memory.window_size if memory.enabled else 0
        if window is not None:
            history = newest(history, window)
        self.histories[conversation] = history
        if len(self.histories) > MAX_CONVERSATIONS:
            del self.histories[next(iter(self.histories))]
        return history
