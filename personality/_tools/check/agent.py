"""What every agent's config in a fleet should state, and warnings about its scheduled jobs."""

import os
import re
from collections.abc import Iterator
from datetime import datetime

from ..._core.bundled import joined_by, locales, words
from ..._core.errors import quoted
from ..._core.model.fields import file_fields
from ..._core.model.languages import (
    FALLBACK_LOCALE,
    base_language,
    is_auto,
    is_known,
    main_language,
)
from ..._core.model.persona import Behavior, Communication
from ..._core.read.keys import EXTENDS
from ..._core.read.outline import Place, as_typed
from ..._core.render.replies import PLACEHOLDERS
from ..._core.translation import tr
from ..._core.yaml.nodes import Mapping
from .context import FileContext, FileRule, FileRules, FileWarning

# By rule, the dotted keys that a config should state, each with the example that its help gives.
CONVENTIONS = {
    "missing-version": {"agent.version": "1.0.0"},
    "missing-tags": {"agent.tags": "[support]"},
    "missing-tool-use": {"llm.tool_use.enabled": "false", "llm.tool_use.max_iterations": "5"},
    "missing-memory-tool": {"tools.memory.enabled": "false"},
    "missing-knowledge-tool": {"tools.knowledge.enabled": "false"},
    "missing-homeserver": {"matrix.homeserver": "https://matrix.example.org"},
    "missing-encryption": {"matrix.encryption": "{enabled: false}"},
    "missing-log-level": {"observability.logging.level": "info"},
}
# Of `behavior`. No convention can decide on `disclose_ai`, and `tact` has a default.
SWITCHES = [key for key in file_fields(Behavior) if key not in ("disclose_ai", "tact")]
_NUMBER = r"(0|[1-9][0-9]*)"
_LABEL = rf"({_NUMBER}|[0-9]*[A-Za-z-][0-9A-Za-z-]*)"
_BUILD = r"[0-9A-Za-z-]+"
_SEMVER = rf"{_NUMBER}(\.{_NUMBER}){{2}}(-{_LABEL}(\.{_LABEL})*)?(\+{_BUILD}(\.{_BUILD})*)?"


def _ask_for(context: FileContext, path: str, example: str) -> FileWarning:
    section, _, key = path.rpartition(".")
    fix = tr("add `{key}: {example}` under `{section}`", key=key, example=example, section=section)
    place = context.top.nearest(*path.split("."))
    return FileWarning(place, tr("`{path}` is not stated", path=path), fix, at_key=True)


def _convention(name: str, examples: dict[str, str]) -> FileRule:
    def find(context: FileContext) -> Iterator[FileWarning]:
        for path, example in examples.items():
            if not context.top.states(*path.split(".")):
                yield _ask_for(context, path, example)

    keys = joined_by([f"`{path}`" for path in examples], "or")
    return FileRule(name, f"{keys} is not stated.", find, absence=True)


AGENT_RULES = FileRules(_convention(name, examples) for name, examples in CONVENTIONS.items())


@AGENT_RULES.add()
def invalid_version(context: FileContext) -> Iterator[FileWarning]:
    """`agent.version` is not a semantic version."""
    if (version := context.config.agent.version) and not re.fullmatch(_SEMVER, version.strip()):
        message = tr("{version} is not a semantic version", version=quoted(version))
        fix = tr("use three numbers, such as `1.0.0`")
        yield FileWarning(context.top.nearest("agent", "version"), message, fix)


def _is_written(context: FileContext, *path: str) -> bool:
    """In a file that extends others, a key that is left empty is left to them."""
    return context.place.states(*path) or (
        context.place.states(EXTENDS) and bool(context.place.find(*path))
    )


# The next three may come from `extends`, so they are looked for in the value as well as the file.
@AGENT_RULES.add(absence=True)
def missing_languages_supported(context: FileContext) -> Iterator[FileWarning]:
    """`personality.languages_supported` is not stated."""
    is_stated = context.persona.languages_supported or _is_written(context, "languages_supported")
    if not is_stated and not is_auto(context.persona.language):
        example = f"[{context.persona.language or 'es'}]"
        yield _ask_for(context, "personality.languages_supported", example)


@AGENT_RULES.add(absence=True)
def incomplete_communication(context: FileContext) -> Iterator[FileWarning]:
    """`communication` lacks `formality` or `personality`."""
    style = context.persona.communication
    for key, example in (("formality", "semiformal"), ("personality", "pragmatic")):
        is_stated = getattr(style, key) or _is_written(context, "communication", key)
        if style != Communication() and not is_stated:
            yield _ask_for(context, f"personality.communication.{key}", example)


@AGENT_RULES.add(absence=True)
def incomplete_behavior(context: FileContext) -> Iterator[FileWarning]:
    """`behavior` lacks one of its six switches."""
    unstated = (key for key in SWITCHES if getattr(context.persona.behavior, key) is None)
    if absent := [key for key in unstated if not _is_written(context, "behavior", key)]:
        message = tr(
            "`personality.behavior` does not state {keys}", keys=", ".join(map(quoted, absent))
        )
        place = context.top.nearest("personality", "behavior")
        yield FileWarning(place, message, tr("set each to true or false"), at_key=True)


@AGENT_RULES.add(absence=True, logged=True)
def missing_skills_path(context: FileContext) -> Iterator[FileWarning]:
    """Enabled skills have no `path`."""
    if context.config.skills.enabled and not context.top.states("skills", "path"):
        yield _ask_for(context, "skills.path", context.config.skills.path)


@AGENT_RULES.add(absence=True, logged=True)
def english_fixed_messages(context: FileContext) -> Iterator[FileWarning]:
    """The language has no bundled wording, and `templates` leaves some messages in English."""
    persona, place = context.persona, context.place
    main = main_language(persona) or FALLBACK_LOCALE
    if not persona.language or base_language(main) in locales() or not is_known(main):
        return
    defaults = words(FALLBACK_LOCALE)["replies"]
    worded = [kind for kind, text in defaults.items() if text not in PLACEHOLDERS.values()]
    if english := [kind for kind in worded if not getattr(persona.templates, kind)]:
        kinds = ", ".join(english)
        message = tr(
            "there is no wording for {language}, so these go out in English: {kinds}",
            language=quoted(main),
            kinds=kinds,
        )
        fix = tr("write each of them under `templates`")
        yield FileWarning(
            place.find("templates") or place.nearest("language"), message, fix, at_key=True
        )


_NAMES = ("@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly")
_EVERY = r"@every (?=.*[1-9])\+?(([0-9]++\.?[0-9]*+|\.[0-9]++)(ns|us|µs|μs|ms|s|m|h))++"
_ZONE = re.compile(r"^(?:CRON_)?TZ=(\S++) ++")
_MAX_CRON = 1000


def _valid_forms() -> str:
    return tr("write five fields, such as '0 9 * * 1-5', or '@daily', or '@every 1h30m'")


def _schedules(context: FileContext) -> list[Place]:
    written = context.top.find("schedules")
    return [item for item in written.items if isinstance(item.node, Mapping)] if written else []


def _crons(context: FileContext) -> Iterator[tuple[Place, str]]:
    for schedule in _schedules(context):
        if (place := schedule.find("cron")) and (cron := str(as_typed(place) or "").strip()):
            yield place, cron


def _cron_problem(expression: str) -> str | None:
    from cronsim import CronSim, CronSimError  # Only agents with schedules need it.

    if len(expression) > _MAX_CRON:
        return tr("too long")
    if zone := _ZONE.match(expression):
        expression = expression[zone.end() :]
        if not _is_time_zone(zone[1]):
            return tr("unknown time zone")
    if expression.startswith("@"):
        is_known = expression in _NAMES or re.fullmatch(_EVERY, expression)
        return None if is_known else tr("unknown name or interval")
    fields = expression.replace("?", "*").split()
    try:  # A sixth field is seconds, which only some versions of cronsim take.
        CronSim(" ".join(fields[1:] if len(fields) == 6 else fields), datetime(2000, 1, 1))
    except (CronSimError, ValueError) as error:
        return tr(str(error).lower()) if isinstance(error, CronSimError) else tr("bad number")
    return None


def _is_time_zone(name: str) -> bool:
    import zoneinfo

    try:
        zoneinfo.ZoneInfo(name)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        # Windows has no list of zones to look in.
        return name in ("UTC", "Local") or not any(map(os.path.isdir, zoneinfo.TZPATH))
    return True


def _why_unportable(expression: str) -> str | None:
    """What a valid schedule has that only some schedulers take."""
    fields = _ZONE.sub("", expression).upper().split()
    if len(fields) == 6:
        return tr("it has a field for seconds")
    if len(fields) != 5:
        return None
    day, weekday = fields[2], fields[4]
    if re.search("[LW]", day) or re.search("L|#", weekday):
        return tr("it has `L`, `W` or `#`")
    if re.search(r"(?<![/\d])0*7|-SUN", weekday):
        return tr("it has Sunday at the end of the week; write it as 0")
    return None


@AGENT_RULES.add(absence=True, logged=True)
def missing_schedule_name(context: FileContext) -> Iterator[FileWarning]:
    """A schedule has no `name`."""
    for place in _schedules(context):
        if not place.states("name"):
            yield FileWarning(place, tr("this schedule has no `name`"), tr("give it one"))


@AGENT_RULES.add(absence=True)
def missing_cron(context: FileContext) -> Iterator[FileWarning]:
    """A schedule has no `cron`."""
    for place in _schedules(context):
        if not place.states("cron"):
            yield FileWarning(place, tr("this schedule has no `cron`"), _valid_forms())


@AGENT_RULES.add()
def invalid_cron(context: FileContext) -> Iterator[FileWarning]:
    """`cron` is not a [schedule](agents.md#settings)."""
    for place, cron in _crons(context):
        if cause := _cron_problem(cron):
            message = tr("{cron} is not a valid schedule: {cause}", cron=quoted(cron), cause=cause)
            yield FileWarning(place, message, _valid_forms())


@AGENT_RULES.add()
def unportable_cron(context: FileContext) -> Iterator[FileWarning]:
    """`cron` has seconds, `L`, `W`, `#` or 7 for Sunday."""
    for place, cron in _crons(context):
        if not _cron_problem(cron) and (reason := _why_unportable(cron)):
            message = tr(
                "not every scheduler takes {cron}: {reason}", cron=quoted(cron), reason=reason
            )
            yield FileWarning(place, message, _valid_forms())
