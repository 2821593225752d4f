"""A persona written in YAML goes in, a stable system prompt comes out.

`_core` is that library. `_guard` holds a model's replies to the persona, and `_tools` has the
commands for authors and fleets. Each imports only from those before it.
"""

from importlib import import_module as _import_module

from . import _core

__version__ = "0.5.0"
# Imports are most of a cold start, so each name's module is loaded on its first use.
# Type checkers read __init__.pyi, which `python -m docs.generate` writes from this.
_PUBLIC_NAMES = {
    "_core.bundled": "example_names",
    "_core.disk.documents": "load_document save_document",
    "_core.disk.personas": "load_personality",
    "_core.errors": "ConfigError Diagnostic PersonalityError",
    "_core.model.agent": "AgentConfig",
    "_core.model.persona": "Behavior Communication Exchange Personality Policy Replies",
    "_core.model.traits": (
        "Action Address EmojiStyle ErrorStyle Figure Formality Gender Humor Markup "
        "PersonalityType ResponseStyle Tone Verbosity"
    ),
    "_core.read.agent": "parse_agent_config",
    "_core.read.sources": "dump_personality extend_personality load_example parse_personality",
    "_core.render.info": "build_info",
    "_core.render.prompt": "build_personality_prompt build_system_prompt",
    "_core.render.replies": "build_reply",
    "_core.yaml.editing.document": "Document",
    "_guard.checking": "check_reply tidy_reply",
    "_guard.clients.hold": "hold",
    "_guard.clients.options": "call_options",
    "_guard.clients.turns": "BlockedError",
    "_guard.reminder": "build_reminder",
    "_guard.splitting": "split_reply",
    "_guard.turn": "Attempt Turn",
    "_tools.check.rules": "check",
    "_tools.fleet.agents": "Agent discover_agents load_agent reload_agent",
    "_tools.fleet.scaffold": "create_agent",
    "_tools.formats.builder": "Imported",
    "_tools.formats.exporting": "export_personality",
    "_tools.formats.importing": "import_personality",
    "_tools.schema": "json_schema",
}
_MODULES = {name: module for module, names in _PUBLIC_NAMES.items() for name in names.split()}
__all__ = sorted(_MODULES)

_core.judge_lock = lambda lock: _import_module("._guard.locks", __name__).broken_rules(lock)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(_import_module(f".{_MODULES[name]}", __name__), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
