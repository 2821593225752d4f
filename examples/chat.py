"""Chat with one agent in the terminal. It needs the `openai` extra, and bot.py beside it."""

import argparse
import re
import sys
from pathlib import Path

from personality import ConfigError, discover_agents

if __package__:
    from .bot import Bot
else:
    from bot import Bot


def show(text):
    print(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "", text), end="", flush=True)


def say(answer):
    show("\n\n" if answer.is_shown else f"{answer.text}\n\n")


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
    bot = Bot(agent, args.base_url, args.model, commands="!help  !info  !quit")

    say(bot.fixed("greeting"))
    while (message := input("> " if sys.stdin.isatty() else "").strip()) != "!quit":
        bot.reload()
        if not bot.agent.config.agent.enabled:
            sys.exit(f"{agent.config.agent.id} has been disabled")
        if message:
            say(bot.answer(message, show=show))


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        pass
    except ConfigError as error:
        sys.exit(str(error))
