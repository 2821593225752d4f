"""What an agent answers, on any channel. chat.py and matrix_bot.py both build on it."""

import logging
import os
import re
import runpy
import time
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

import openai

from personality import (
    ConfigError,
    Markup,
    build_info,
    build_reminder,
    build_reply,
    check_reply,
    extend_personality,
    reload_agent,
    tidy_reply,
)

log = logging.getLogger("bot")

MAX_CONVERSATIONS = 1000
# The keys of `llm` that go to the server, when they are stated.
OPTIONS = ("max_tokens", "max_completion_tokens", "temperature", "reasoning_effort")
# Thoughts open a reply. The token cap can cut the closing tag, and a chat template the opening one.
THOUGHTS = re.compile(r"\s*<think>.*?(</think>|\Z)|(?!.*<think>).*?</think>", re.DOTALL)
# The last four come from a server that answers with something other than a completion.
FAILURES = (openai.OpenAIError, ConfigError, AttributeError, LookupError, TypeError, ValueError)


class Answer(NamedTuple):
    text: str
    markdown: str | None  # The same, for a channel that renders it. None if the persona is plain.


class Refusal(Exception):
    """The model declined, in these words."""


def text_of(message):
    """What the model said, without its reasoning."""
    if message.refusal:
        raise Refusal(message.refusal)
    content = message.content or ""
    if isinstance(content, list):
        if refusals := [part["refusal"] for part in content if part["type"] == "refusal"]:
            raise Refusal(" ".join(refusals))
        content = "".join(part["text"] for part in content if part["type"] == "text")
    thoughts = THOUGHTS.match(content)
    return content.removeprefix(thoughts[0] if thoughts else "").strip()


class Model:
    """An OpenAI-compatible server, asked as an agent's `llm` section says."""

    def __init__(self, config, base_url, name=None):
        key = os.environ.get(config.get("llm.api_key_env") or "LLM_API_KEY") or "none"
        self.client = openai.OpenAI(base_url=base_url, api_key=key, max_retries=0)
        # A server with a single model takes any name.
        self.name = name or config.llm.model or "default"
        stated = {option: config.get(f"llm.{option}") for option in OPTIONS}
        self.options = {option: value for option, value in stated.items() if value is not None}

    def ask(self, messages):
        try:
            completion = self.client.chat.completions.create(
                model=self.name, messages=messages, **self.options
            )
        except openai.BadRequestError as error:
            # Some reasoning models have another name for the cap, and take no temperature.
            if error.param not in self.options or "unsupported" not in str(error.code):
                raise
            log.warning("%s does not take llm.%s", self.name, error.param)
            value = self.options.pop(error.param)
            if error.param == "max_tokens":
                self.options.setdefault("max_completion_tokens", value)
            return self.ask(messages)
        return text_of(completion.choices[0].message)


class Bot:
    def __init__(self, agent, base_url, model_name=None, commands="!help  !info"):
        self.base_url, self.model_name, self.commands = base_url, model_name, commands
        self.agent, self.model = agent, Model(agent.config, base_url, model_name)
        self.started = time.monotonic()
        self.histories = {}
        # Running an agent's code is the runtime's decision; the library never does it.
        code = agent.directory / "agent.py"
        self.rules = runpy.run_path(str(code))["rules"]() if code.exists() else []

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
        is_plain = self.persona.communication.markup is Markup.PLAIN
        return Answer(text, None if is_plain else markdown or text)

    def fixed(self, kind, **values):
        """A fixed message. Its values may be a user's words, so its Markdown form escapes them."""

        def with_markup(markup):
            persona = extend_personality(self.persona, {"communication": {"markup": markup}})
            return build_reply(persona, kind, name=self.agent.config.agent.name, **values)

        return self._answer(with_markup("plain"), with_markup("markdown"))

    def answer(self, message, conversation=None):
        """The answer to a message. Each value of `conversation` has a history of its own."""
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

        history = self._recall(conversation)
        try:
            reply = self._reply_in_character(message, history)
        except Refusal as refusal:
            return self._answer(tidy_reply(self.persona, str(refusal)))
        except FAILURES as error:
            # Only the kind of failure: a server's own message can quote the key.
            return self.fixed("error", error=type(error).__name__)
        if not reply:
            return self.fixed("error", error="EmptyReply")
        history += [{"role": "user", "content": message}, {"role": "assistant", "content": reply}]
        return self._answer(reply)

    def _reply_in_character(self, message, history):
        """Remind, tidy, check, and ask once more if a rule was broken."""
        system = {"role": "system", "content": self.agent.system_prompt}

        def attempt(findings=()):
            reminder = build_reminder(self.persona, findings=findings)
            user = {"role": "user", "content": f"{message}\n\n{reminder}".strip()}
            return tidy_reply(self.persona, self.model.ask([system, *history, user]))

        reply = attempt()
        if findings := check_reply(self.persona, reply, message=message):
            # Afresh, since a model that is shown its failed reply copies it.
            with suppress(*FAILURES):  # A flawed reply is better than none.
                return attempt(findings) or reply
        return reply

    def _recall(self, conversation):
        """A conversation's recent messages. The one that has been idle longest is forgotten."""
        memory = self.agent.config.memory
        history = self.histories.pop(conversation, [])
        window = memory.window_size if memory.enabled else 0
        while history and window is not None and len(history) > window:
            # By whole exchanges: some servers refuse a history that starts with the bot's half.
            del history[:2]
        self.histories[conversation] = history
        if len(self.histories) > MAX_CONVERSATIONS:
            del self.histories[next(iter(self.histories))]
        return history
