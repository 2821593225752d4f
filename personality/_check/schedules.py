"""Warnings about an agent's scheduled jobs."""

import re
from collections.abc import Iterator
from datetime import datetime

from .._errors import quoted
from .._read.place import Place
from .._read.text import as_typed
from .._yaml.nodes import Mapping
from .subject import Doubt, Subject

_NAMES = ("@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly")
_EVERY = r"@every +(?=.*[1-9])([0-9]++(\.[0-9]++)?(ns|us|µs|ms|s|m|h))++"
_FORMS = "write five fields, such as '0 9 * * 1-5', or '@daily', or '@every 1h30m'"


def _schedules(subject: Subject) -> list[Place]:
    written = subject.top.find("schedules")
    return [item for item in written.items if isinstance(item.node, Mapping)] if written else []


def _crons(subject: Subject) -> Iterator[tuple[Place, str]]:
    for schedule in _schedules(subject):
        if (place := schedule.find("cron")) and (cron := str(as_typed(place) or "").strip()):
            yield place, cron


def _cron_problem(expression: str) -> str | None:
    from cronsim import CronSim, CronSimError  # Only agents with schedules need it.

    if expression.startswith("@"):
        is_known = expression in _NAMES or re.fullmatch(_EVERY, expression)
        return None if is_known else "unknown name or interval"
    try:
        CronSim(expression, datetime(2000, 1, 1))
    except (CronSimError, ValueError) as error:
        return str(error).lower() if isinstance(error, CronSimError) else "bad number"
    return None


def missing_name(subject: Subject) -> Iterator[Doubt]:
    for place in _schedules(subject):
        if not place.states("name"):
            yield Doubt(place, "this schedule has no `name`", "give it one")


def missing_cron(subject: Subject) -> Iterator[Doubt]:
    for place in _schedules(subject):
        if not place.states("cron"):
            yield Doubt(place, "this schedule has no `cron`", _FORMS)


def invalid_cron(subject: Subject) -> Iterator[Doubt]:
    for place, cron in _crons(subject):
        if cause := _cron_problem(cron):
            yield Doubt(place, f"{quoted(cron)} is not a valid schedule: {cause}", _FORMS)
