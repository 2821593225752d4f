"""CrewAI's agents.yaml: agents by key, each with a role, a goal and a backstory."""

from typing import Any

from .._errors import problem, quoted
from .._model.persona import Personality
from .._model.spelling import suggest
from .foreign import Fields, Imported


def crew_agents(data: dict[Any, Any]) -> dict[str, dict[Any, Any]]:
    if "role" in data and "goal" in data:  # A file of one agent needs no key.
        return {"agent": data}
    return {
        str(key): agent
        for key, agent in data.items()
        if isinstance(agent, dict)
        and "role" in agent
        and {"goal", "backstory"} & set(agent)
        # One of our own files has this shape too.
        and (key != "personality" or "goal" in agent)
    }


def read_crew(data: dict[Any, Any], key: str | None, name: str) -> Imported:
    agents = crew_agents(data)
    if key is None and len(agents) > 1:
        message = f"the file has {len(agents)} agents: {', '.join(agents)}"
        raise problem("missing-key", message, "pick one with `--key` (`key=` in Python)", file=name)
    if key is not None and key not in agents:
        message = f"the file has no agent {quoted(key)}"
        raise problem("unknown-key", message, suggest(key, agents), file=name)
    agent = Fields(agents[next(iter(agents)) if key is None else key])
    persona = Personality(
        role=agent.text("role"),
        backstory=agent.text("backstory"),
        custom_directives=agent.texts("goal"),
    )
    beside = {} if "goal" in data else data
    others = Fields({other: value for other, value in beside.items() if str(other) not in agents})
    return Imported(personality=persona, dropped=(*agent.dropped(), *others.dropped()))
