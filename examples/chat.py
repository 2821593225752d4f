"""A small bot runtime: chat with one agent in the terminal. It needs the `openai` package."""

import argparse
import os
import re
import runpy
import sys
import time
from collections import deque
from datetime import timedelta
from pathlib import Path

import openai

from personality import ConfigError, build_info, build_reply, discover_agents

COMMANDS = "!help  !info  !quit"


class Bot:
    def __init__(self, agent, client, model):
        self.agent, self.client, self.model = agent, client, model
        self.started = time.monotonic()
        memory = agent.config.memory
        self.history = deque(maxlen=memory.window_size if memory.enabled else 0)
        # Running an agent's code is the runtime's decision; the library never does it.
        code = agent.directory / "agent.py"
        self.rules = runpy.run_path(str(code))["rules"]() if code.exists() else []

    def fixed(self, kind, **values):
        config = self.agent.config
        return build_reply(config.personality, kind, name=config.agent.name, **values)

    def answer(self, message):
        if message == "!info":
            uptime = timedelta(seconds=time.monotonic() - self.started)
            return build_info(self.agent.config, uptime=uptime)
        if message == "!help":
            return COMMANDS
        for rule in self.rules:
            if (reply := rule(message)) is not None:
                return reply
        return self.fixed("unknown_command") if message.startswith("!") else self.ask(message)

    def ask(self, message):
        system = {"role": "system", "content": self.agent.system_prompt}
        user = {"role": "user", "content": message}
        # Some servers refuse a history that starts with the bot's half of an exchange.
        history = list(self.history)[len(self.history) % 2 :]
        try:
            completion = self.client.chat.completions.create(
                model=self.model,
                messages=[system, *history, user],
                max_tokens=self.agent.config.get("llm.max_tokens") or 1024,
                temperature=self.agent.config.get("llm.temperature", openai.omit),
            )
            reply = completion.choices[0].message.content or ""
        # The last three come from a server that answers with something other than a completion.
        except (openai.OpenAIError, AttributeError, IndexError, TypeError) as error:
            # Only the kind of failure: a server's own message can quote the key.
            return self.fixed("error", error=type(error).__name__)
        self.history += [user, {"role": "assistant", "content": reply}]
        return reply


def say(text):
    print(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text), end="\n\n", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agent", nargs="?", help="an agent's id (default: the first one found)")
    parser.add_argument("--base-url", required=True, help="an OpenAI-compatible server")
    parser.add_argument("--model", help="default: the agent's llm.model")
    parser.add_argument("--root", default=Path(__file__).with_name("agents"), help="agents' folder")
    args = parser.parse_args()

    found = discover_agents(args.root, on_error=lambda error: print(error, file=sys.stderr))
    agents = {agent.config.agent.id: agent for agent in found}
    agent = agents.get(args.agent or next(iter(agents), None))
    if agent is None:
        sys.exit(f"No such agent in {args.root}. Found: {', '.join(agents) or 'none'}")
    key = os.environ.get(agent.config.get("llm.api_key_env") or "LLM_API_KEY") or "none"
    client = openai.OpenAI(base_url=args.base_url, api_key=key, max_retries=0)
    # A server with a single model takes any name.
    bot = Bot(agent, client, args.model or agent.config.llm.model or "default")

    say(bot.fixed("greeting"))
    while (message := input("> " if sys.stdin.isatty() else "").strip()) != "!quit":
        if message:
            say(bot.answer(message))


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        pass
    except ConfigError as error:
        sys.exit(str(error))
