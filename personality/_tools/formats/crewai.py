"""CrewAI agents, each with a role, a goal and a backstory: agents.yaml, or one agent's JSON."""

import keyword
import re
from typing import Any

from ..._core.errors import problem, quoted
from ..._core.read.sources import dump_data
from ..._core.translation import tr
from .builder import PersonaBuilder
from .fields import Fields, field_of, keyed, snake_case
from .handwritten import read_mapping
from .input_file import InputFile
from .outgoing import Exported, Outgoing

_TEXTS = ("role", "goal", "backstory")
_TEMPLATES = ("system_template", "prompt_template", "response_template")
_CONTENT = (*_TEMPLATES, "knowledge_sources", "guardrail")
# Our `expertise` goes by that name too, but here it says nothing of who wrote the file.
_SKILLS = "skills"
# Keys of ours that a crew may have for a purpose of its own.
_COMMON_WORDS = ("gender", "policies", "locked", "fallback", "enforce")
_SETTINGS = ("settings", "type", "code_execution_mode", "date_format", "planning_config", "tasks")
# What CrewAI fills from a run's inputs, even inside double braces.
_INPUT = re.compile(r"\{[A-Za-z_][A-Za-z0-9_-]*+\}")


def _is_agent(data: Any) -> bool:
    if not isinstance(data, dict) or "role" not in data or not {"goal", "backstory"} & set(data):
        return False
    # With a `tone` or `rules` as well, someone wrote it for another program.
    others = data.keys() - {*_TEXTS, "name", "description", _SKILLS}
    return all(field_of(key) in (None, *_COMMON_WORDS) for key in others)


def _group(data: dict[str, Any]) -> dict[str, Any]:
    """The mapping that has the agents by key."""
    nested = data.get("agents")
    if isinstance(nested, list) and all(isinstance(agent, dict) for agent in nested):
        return keyed(nested)
    return nested if isinstance(nested, dict) and not _is_agent(nested) else data


def _agents(data: dict[str, Any]) -> dict[str, dict[str, Any]]:
    if _is_agent(data):
        return {"agent": data} if "goal" in data else {}
    group = _group(data)
    # A persona can have a section of this shape, and our own files do.
    is_persona = group is data and any(map(field_of, data.keys() - {_SKILLS}))
    if is_persona or not any(map(_is_agent, group.values())):
        return {}
    return {key: a for key, a in group.items() if isinstance(a, dict) and set(_TEXTS) & set(a)}


def recognises(file: InputFile) -> bool:
    return bool(_agents(file.mapping))


def read(file: InputFile, builder: PersonaBuilder) -> None:
    data, agents = file.mapping, _agents(file.mapping)
    agent = Fields(builder.pick(agents))
    for key in _TEXTS:
        builder.add(key, agent.text(key))
    own = {key: agent.take(key) for key in (*_TEXTS, *_CONTENT, *_SETTINGS)}
    builder.add_remaining(Fields(own), content=(*_TEXTS, *_CONTENT), metadata=_SETTINGS)
    read_mapping(agent.remaining, builder)
    if not _is_agent(data):
        beside = {key: value for key, value in data.items() if key not in (*agents, "agents")}
        metadata = ("name", "description", *_SETTINGS)
        builder.add_remaining(Fields(beside), content=(*_CONTENT, _SKILLS), metadata=metadata)


def write(outgoing: Outgoing) -> Exported:
    goal = outgoing.filled(outgoing.persona.goal)
    agent = {
        "role": outgoing.role or outgoing.name,
        "goal": goal or "Follow the instructions above.",
        "backstory": outgoing.prompt,
    }
    if placeholder := _INPUT.search("\n".join(agent.values())):
        fix = tr("declare it under `variables`, or put a space inside the braces")
        message = tr(
            "CrewAI would take {text} for an input of the crew, and has no way to escape it",
            text=quoted(placeholder[0]),
        )
        raise problem("invalid-export", message, fix)
    if outgoing.model:
        agent["llm"] = outgoing.model
    # The key is also the name of a method in the crew's class.
    key = snake_case(outgoing.name)
    key = key if key.isidentifier() and not keyword.iskeyword(key) else "assistant"
    note = tr("CrewAI needs a `goal`, so it was given one that points to the rest")
    return Exported(dump_data({key: agent}), () if goal else (note,))
