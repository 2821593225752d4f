"""What every agent's config in a fleet should state."""

import re
from collections.abc import Callable, Iterator

from .._errors import quoted
from .._model.fields import file_fields
from .._model.persona import Behavior, Communication
from .._read.keys import EXTENDS
from .._render.languages import is_auto
from .subject import Doubt, Subject

_NUMBER = r"(0|[1-9][0-9]*)"
_LABEL = rf"({_NUMBER}|[0-9]*[A-Za-z-][0-9A-Za-z-]*)"
_BUILD = r"[0-9A-Za-z-]+"
_SEMVER = rf"{_NUMBER}(\.{_NUMBER}){{2}}(-{_LABEL}(\.{_LABEL})*)?(\+{_BUILD}(\.{_BUILD})*)?"


def _ask_for(subject: Subject, path: str, example: str) -> Doubt:
    *parents, key = steps = path.split(".")
    fix = f"add `{key}: {example}` under `{'.'.join(parents)}`"
    return Doubt(subject.top.nearest(*steps), f"`{path}` is not stated", fix, at_key=True)


def requires(examples: dict[str, str]) -> Callable[[Subject], Iterator[Doubt]]:
    """A rule that each of some dotted keys is written. The help suggests the key's example."""

    def find(subject: Subject) -> Iterator[Doubt]:
        for path, example in examples.items():
            if not subject.top.states(*path.split(".")):
                yield _ask_for(subject, path, example)

    return find


def invalid_version(subject: Subject) -> Iterator[Doubt]:
    if (version := subject.config.agent.version) and not re.fullmatch(_SEMVER, version.strip()):
        message = f"{quoted(version)} is not a semantic version"
        fix = "use three numbers, such as `1.0.0`"
        yield Doubt(subject.top.nearest("agent", "version"), message, fix)


def _is_written(subject: Subject, *path: str) -> bool:
    """In a file that extends others, a key that is left empty is left to them."""
    return subject.place.states(*path) or (
        subject.place.states(EXTENDS) and bool(subject.place.find(*path))
    )


# The next three may come from `extends`, so they are looked for in the value as well as the file.
def missing_languages_supported(subject: Subject) -> Iterator[Doubt]:
    is_stated = subject.persona.languages_supported or _is_written(subject, "languages_supported")
    if not is_stated and not is_auto(subject.persona.language):
        example = f"[{subject.persona.language or 'es'}]"
        yield _ask_for(subject, "personality.languages_supported", example)


def incomplete_communication(subject: Subject) -> Iterator[Doubt]:
    style = subject.persona.communication
    for key, example in (("formality", "semiformal"), ("personality", "pragmatic")):
        is_stated = getattr(style, key) or _is_written(subject, "communication", key)
        if style != Communication() and not is_stated:
            yield _ask_for(subject, f"personality.communication.{key}", example)


def incomplete_behavior(subject: Subject) -> Iterator[Doubt]:
    if absent := [
        key
        for key in file_fields(Behavior)
        if getattr(subject.persona.behavior, key) is None
        and not _is_written(subject, "behavior", key)
    ]:
        message = f"`personality.behavior` does not state {', '.join(map(quoted, absent))}"
        place = subject.top.nearest("personality", "behavior")
        yield Doubt(place, message, "set each to true or false", at_key=True)


def missing_skills_path(subject: Subject) -> Iterator[Doubt]:
    if subject.config.skills.enabled and not subject.top.states("skills", "path"):
        yield _ask_for(subject, "skills.path", subject.config.skills.path)
