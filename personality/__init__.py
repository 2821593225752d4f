"""A persona written in YAML goes in, a stable system prompt comes out."""

import typing as _typing
from importlib import import_module as _import_module

__version__ = "0.4.0"
__all__ = [
    "Action",
    "Address",
    "Agent",
    "AgentConfig",
    "Attempt",
    "Behavior",
    "Communication",
    "ConfigError",
    "Diagnostic",
    "Document",
    "EmojiStyle",
    "ErrorStyle",
    "Exchange",
    "Figure",
    "Formality",
    "Gender",
    "Humor",
    "Imported",
    "Markup",
    "Personality",
    "PersonalityError",
    "PersonalityType",
    "Policy",
    "Replies",
    "ResponseStyle",
    "Tone",
    "Turn",
    "Verbosity",
    "build_info",
    "build_personality_prompt",
    "build_reminder",
    "build_reply",
    "build_system_prompt",
    "check",
    "check_reply",
    "create_agent",
    "discover_agents",
    "dump_personality",
    "example_names",
    "export_personality",
    "extend_personality",
    "hold",
    "import_personality",
    "json_schema",
    "load_agent",
    "load_document",
    "load_example",
    "load_personality",
    "parse_agent_config",
    "parse_personality",
    "reload_agent",
    "save_document",
    "split_reply",
    "tidy_reply",
]

if _typing.TYPE_CHECKING:
    from ._bundled import example_names
    from ._check.rules import check
    from ._clients.hold import hold
    from ._disk.agents import Agent, create_agent, discover_agents, load_agent, reload_agent
    from ._disk.documents import load_document, save_document
    from ._disk.personas import load_personality
    from ._errors import ConfigError, Diagnostic, PersonalityError
    from ._formats.builder import Imported
    from ._formats.registry import export_personality, import_personality
    from ._holding.checking import check_reply, tidy_reply
    from ._holding.splitting import split_reply
    from ._holding.turn import Attempt, Turn
    from ._model.agent import AgentConfig
    from ._model.persona import Behavior, Communication, Exchange, Personality, Policy, Replies
    from ._model.traits import (
        Action,
        Address,
        EmojiStyle,
        ErrorStyle,
        Figure,
        Formality,
        Gender,
        Humor,
        Markup,
        PersonalityType,
        ResponseStyle,
        Tone,
        Verbosity,
    )
    from ._read.agent import parse_agent_config
    from ._read.schema import json_schema
    from ._read.sources import dump_personality, extend_personality, load_example, parse_personality
    from ._render.info import build_info
    from ._render.prompt import build_personality_prompt, build_system_prompt
    from ._render.reminder import build_reminder
    from ._render.replies import build_reply
    from ._yaml.editing.document import Document
else:
    # Imports are most of a cold start, so each name's module is loaded on its first use.
    _MODULES = {
        "Action": "_model.traits",
        "Address": "_model.traits",
        "Agent": "_disk.agents",
        "AgentConfig": "_model.agent",
        "Attempt": "_holding.turn",
        "Behavior": "_model.persona",
        "Communication": "_model.persona",
        "ConfigError": "_errors",
        "Diagnostic": "_errors",
        "Document": "_yaml.editing.document",
        "EmojiStyle": "_model.traits",
        "ErrorStyle": "_model.traits",
        "Exchange": "_model.persona",
        "Figure": "_model.traits",
        "Formality": "_model.traits",
        "Gender": "_model.traits",
        "Humor": "_model.traits",
        "Imported": "_formats.builder",
        "Markup": "_model.traits",
        "Personality": "_model.persona",
        "PersonalityError": "_errors",
        "PersonalityType": "_model.traits",
        "Policy": "_model.persona",
        "Replies": "_model.persona",
        "ResponseStyle": "_model.traits",
        "Tone": "_model.traits",
        "Turn": "_holding.turn",
        "Verbosity": "_model.traits",
        "build_info": "_render.info",
        "build_personality_prompt": "_render.prompt",
        "build_reminder": "_render.reminder",
        "build_reply": "_render.replies",
        "build_system_prompt": "_render.prompt",
        "check": "_check.rules",
        "check_reply": "_holding.checking",
        "create_agent": "_disk.agents",
        "discover_agents": "_disk.agents",
        "dump_personality": "_read.sources",
        "example_names": "_bundled",
        "export_personality": "_formats.registry",
        "extend_personality": "_read.sources",
        "hold": "_clients.hold",
        "import_personality": "_formats.registry",
        "json_schema": "_read.schema",
        "load_agent": "_disk.agents",
        "load_document": "_disk.documents",
        "load_example": "_read.sources",
        "load_personality": "_disk.personas",
        "parse_agent_config": "_read.agent",
        "parse_personality": "_read.sources",
        "reload_agent": "_disk.agents",
        "save_document": "_disk.documents",
        "split_reply": "_holding.splitting",
        "tidy_reply": "_holding.checking",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(_import_module(f".{_MODULES[name]}", __name__), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
