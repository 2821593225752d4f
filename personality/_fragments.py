"""Jinja2: the bundled fragments as they are, and users' own in a sandbox."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar

import jinja2

from ._bundled import bundled_text
from ._errors import ConfigError, Diagnostic, quoted
from ._spelling import suggest

_Environment = TypeVar("_Environment", bound=jinja2.Environment)
_LINE_BREAK = re.compile(r"(\r\n|\r|\n)(?=[^\r\n])")
_PUNCTUATION = re.compile(r"[,;:!?\r\n]|\. ")


def _hang(text: str, width: int = 2) -> str:
    """Indent the later lines of a text, so that they stay inside their list item."""
    if "\n" in text or "\r" in text:
        return _LINE_BREAK.sub(r"\1" + " " * width, text)
    return text


def _bullets(items: Iterable[str], indent: int = 0) -> str:
    dash = " " * indent + "- "
    return "\n".join([dash + _hang(item, indent + 2) for item in items])


def _listed(items: Sequence[str], indent: int = 0) -> str:
    """What follows a label's colon: plain terms on its line, anything else as bullets."""
    if _PUNCTUATION.search(" ".join(items) + " "):
        return "\n" + _bullets(items, indent)
    return " " + ", ".join(items)


def _environment(kind: type[_Environment]) -> _Environment:
    environment = kind(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(hang=_hang, bullets=_bullets, listed=_listed)
    # These two would make a prompt differ from one run to the next.
    del environment.filters["random"], environment.globals["lipsum"]
    return environment


_BUNDLED = _environment(jinja2.Environment)


@cache
def _bundled(locale: str, name: str) -> jinja2.Template:
    return _BUNDLED.from_string(bundled_text("templates", "prompt", locale, f"{name}.j2"))


def _error(name: str, line: int | None, cause: str, help: str | None = None) -> ConfigError:
    message = f"in the fragment {quoted(name)}{f', line {line}' if line else ''}: {cause}"
    return ConfigError([Diagnostic(rule="invalid-fragment", message=message, help=help)])


@lru_cache(maxsize=64)
def _own(name: str, source: str, variables: tuple[str, ...]) -> jinja2.Template:
    from jinja2 import meta, nodes, sandbox

    environment = _environment(sandbox.ImmutableSandboxedEnvironment)
    try:
        tree = environment.parse(source)
        # Checked here so that a typo fails at once, not with the first persona to reach it.
        unknown = meta.find_undeclared_variables(tree).difference(variables)
        for used in tree.find_all(nodes.Name):
            if used.name in unknown and used.ctx == "load":
                cause = f"{quoted(used.name)} is undefined"
                raise _error(name, used.lineno, cause, suggest(used.name, variables))
        return environment.from_string(source)
    except jinja2.TemplateSyntaxError as error:
        raise _error(name, error.lineno, str(error.message)) from None
    except (RecursionError, SyntaxError):
        raise _error(name, None, "it is nested too deeply") from None


def _render_own(name: str, template: jinja2.Template, values: dict[str, Any]) -> str:
    try:
        return template.render(values)
    except Exception as error:  # A fragment is a program, and can fail in any way.
        import traceback

        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == "<template>"]
        raise _error(name, lines[-1] if lines else None, str(error) or repr(error)) from error


def render(
    names: Iterable[str],
    locale: str,
    values: dict[str, Any],
    fragments: Mapping[str, str],
    known: Collection[str],
) -> dict[str, str]:
    """Render the named sections, from `fragments` where given, and drop the blank ones."""
    own = {}
    for name, source in fragments.items():
        if name not in known:
            raise _error(name, None, "no section has this name", suggest(name, known))
        own[name] = _own(name, source, tuple(values))
    # One context serves every bundled fragment; `Template.render` would copy it for each.
    context = _bundled(locale, "heading").new_context(values, shared=True)
    sections = {}
    for name in names:
        if name in own:
            text = _render_own(name, own[name], values)
        else:
            text = "".join(_bundled(locale, name).root_render_func(context))
        if text := text.strip():
            sections[name] = text
    return sections
