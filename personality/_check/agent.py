"""What every agent's config in a fleet should state. Each convention is a named warning."""

import re
from datetime import datetime

from .._errors import quoted
from .._model.agent import AgentConfig, Schedule
from .._model.fields import file_fields
from .._model.persona import Behavior, Communication
from .._read.place import Place
from .._read.structure import structure
from .._yaml.nodes import Sequence

_NUMBER = r"(0|[1-9][0-9]*)"
_LABEL = rf"({_NUMBER}|[0-9]*[A-Za-z-][0-9A-Za-z-]*)"
_BUILD = r"[0-9A-Za-z-]+"
SEMVER = rf"{_NUMBER}(\.{_NUMBER}){{2}}(-{_LABEL}(\.{_LABEL})*)?(\+{_BUILD}(\.{_BUILD})*)?"
CRON_NAMES = ("@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly")
_EVERY = r"@every +(?=.*[1-9])([0-9]++(\.[0-9]++)?(ns|us|µs|ms|s|m|h))++"

# Rule, the keys that must be written, and a value to suggest for each.
REQUIRED_KEYS = {
    "missing-version": {"agent.version": "1.0.0"},
    "missing-tags": {"agent.tags": "[support]"},
    "missing-tool-use": {"llm.tool_use.enabled": "false", "llm.tool_use.max_iterations": "5"},
    "missing-memory-tool": {"tools.memory.enabled": "false"},
    "missing-knowledge-tool": {"tools.knowledge.enabled": "false"},
    "missing-homeserver": {"matrix.homeserver": "https://matrix.example.org"},
    "missing-encryption": {"matrix.encryption": "{enabled: false}"},
    "missing-log-level": {"observability.logging.level": "info"},
}


def _ask_for(top: Place, rule: str, path: str, example: str) -> None:
    *parents, key = steps = path.split(".")
    fix = f"add `{key}: {example}` under `{'.'.join(parents)}`"
    top.nearest(*steps).warn(rule, f"`{path}` is not stated", fix, at_key=True)


def required_keys(config: AgentConfig, top: Place) -> None:
    for rule, examples in REQUIRED_KEYS.items():
        for path, example in examples.items():
            if not top.states(*path.split(".")):
                _ask_for(top, rule, path, example)


def invalid_version(config: AgentConfig, top: Place) -> None:
    if (version := config.agent.version) and not re.fullmatch(SEMVER, version.strip()):
        message = f"{quoted(version)} is not a semantic version"
        fix = "use three numbers, such as `1.0.0`"
        top.nearest("agent", "version").warn("invalid-version", message, fix)


def explicit_personality(config: AgentConfig, top: Place) -> None:
    """These may come from `extends`, so they are looked for in the value as well as the file."""
    persona, style = config.personality, config.personality.communication
    if not persona.languages_supported:
        example = f"[{persona.language or 'es'}]"
        _ask_for(top, "missing-languages-supported", "personality.languages_supported", example)
    for key, example in (("formality", "semiformal"), ("personality", "pragmatic")):
        written = top.states("personality", "communication", key)
        if style != Communication() and not getattr(style, key) and not written:
            _ask_for(top, "incomplete-communication", f"personality.communication.{key}", example)
    if absent := [
        key
        for key in file_fields(Behavior)
        if getattr(persona.behavior, key) is None and not top.states("personality", "behavior", key)
    ]:
        message = f"`personality.behavior` does not state {', '.join(map(quoted, absent))}"
        place = top.nearest("personality", "behavior")
        place.warn("incomplete-behavior", message, "set each to true or false", at_key=True)


def missing_skills_path(config: AgentConfig, top: Place) -> None:
    if config.skills.enabled and not top.states("skills", "path"):
        _ask_for(top, "missing-skills-path", "skills.path", config.skills.path)


def cron_problem(expression: str) -> str | None:
    from cronsim import CronSim, CronSimError  # Only agents with schedules need it.

    if expression.startswith("@"):
        is_known = expression in CRON_NAMES or re.fullmatch(_EVERY, expression)
        return None if is_known else "unknown name or interval"
    try:
        CronSim(expression, datetime(2000, 1, 1))
    except (CronSimError, ValueError) as error:
        return str(error).lower() if isinstance(error, CronSimError) else "bad number"
    return None


def schedules(config: AgentConfig, top: Place) -> None:
    if not (written := top.find("schedules")):
        return
    for place in written.children if isinstance(written.node, Sequence) else [written]:
        if not (schedule := structure(place, Schedule)):
            continue
        if not place.states("name"):
            place.warn("missing-schedule-name", "this schedule has no `name`", "give it one")
        fix = "write five fields, such as '0 9 * * 1-5', or '@daily', or '@every 1h30m'"
        if not place.states("cron"):
            place.warn("missing-cron", "this schedule has no `cron`", fix)
        elif schedule.cron and (cause := cron_problem(schedule.cron.strip())):
            message = f"{quoted(schedule.cron)} is not a valid schedule: {cause}"
            place.nearest("cron").warn("invalid-cron", message, fix)


AGENT_RULES = (required_keys, invalid_version, explicit_personality, missing_skills_path, schedules)
