"""A persona written in YAML goes in, a stable system prompt comes out."""

import typing as _typing
from importlib import import_module as _import_module

__version__ = "0.1.0"
__all__ = [
    "Agent",
    "AgentConfig",
    "Behavior",
    "Communication",
    "ConfigError",
    "Diagnostic",
    "Document",
    "EmojiStyle",
    "ErrorStyle",
    "Exchange",
    "Formality",
    "Humor",
    "Personality",
    "PersonalityError",
    "PersonalityType",
    "Replies",
    "ResponseStyle",
    "Tone",
    "Verbosity",
    "build_info",
    "build_personality_prompt",
    "build_reply",
    "build_system_prompt",
    "check",
    "create_agent",
    "discover_agents",
    "dump_personality",
    "example_names",
    "import_personality",
    "json_schema",
    "load_agent",
    "load_document",
    "load_example",
    "load_personality",
    "parse_agent_config",
    "parse_personality",
    "save_document",
]

if _typing.TYPE_CHECKING:
    from ._agents.config import AgentConfig
    from ._agents.info import build_info
    from ._agents.loading import Agent, discover_agents, load_agent
    from ._agents.reading import parse_agent_config
    from ._agents.scaffold import create_agent
    from ._bundled import example_names
    from ._check import check
    from ._errors import ConfigError, Diagnostic, PersonalityError
    from ._files import load_document, load_personality, save_document
    from ._importers.recognise import import_personality
    from ._parsing import dump_personality, load_example, parse_personality
    from ._persona import Behavior, Communication, Exchange, Personality, Replies
    from ._prompt import build_personality_prompt, build_system_prompt
    from ._replies import build_reply
    from ._schema import json_schema
    from ._traits import (
        EmojiStyle,
        ErrorStyle,
        Formality,
        Humor,
        PersonalityType,
        ResponseStyle,
        Tone,
        Verbosity,
    )
    from ._yaml.document import Document
else:
    # Imports are most of a cold start, so each name's module is loaded on its first use.
    _NAMES = {
        "_agents.config": "AgentConfig",
        "_agents.info": "build_info",
        "_agents.loading": "Agent discover_agents load_agent",
        "_agents.reading": "parse_agent_config",
        "_agents.scaffold": "create_agent",
        "_bundled": "example_names",
        "_check": "check",
        "_errors": "ConfigError Diagnostic PersonalityError",
        "_files": "load_document load_personality save_document",
        "_importers.recognise": "import_personality",
        "_parsing": "dump_personality load_example parse_personality",
        "_persona": "Behavior Communication Exchange Personality Replies",
        "_prompt": "build_personality_prompt build_system_prompt",
        "_replies": "build_reply",
        "_schema": "json_schema",
        "_traits": (
            "EmojiStyle ErrorStyle Formality Humor PersonalityType ResponseStyle Tone Verbosity"
        ),
        "_yaml.document": "Document",
    }

    def __getattr__(name: str) -> object:
        for module, names in _NAMES.items():
            if name in names.split():
                value = globals()[name] = getattr(_import_module(f".{module}", __name__), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
