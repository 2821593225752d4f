"""Jinja2: the bundled fragments as they are, and users' own in a sandbox."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar

import jinja2
from jinja2.runtime import Context

from .._bundled import bundled_text
from .._errors import ConfigError, Diagnostic, quoted
from .._model.spelling import suggest

# In prompt order. Each but the heading renders only when the variable of its name is not empty.
SECTIONS = (
    "heading",
    "backstory",
    "role",
    "expertise",
    "limitations",
    "communication",
    "sample_exchanges",
    "custom_directives",
)

_Environment = TypeVar("_Environment", bound=jinja2.Environment)
_LINE_BREAK = re.compile(r"(\r\n|\r|\n)(?=[^\r\n])")
_PUNCTUATION = re.compile(r"[,;:!?\r\n]")


def _hang(text: str, width: int = 2) -> str:
    """Indent the later lines of a text, so that they stay inside their list item."""
    if "\n" in text or "\r" in text:
        return _LINE_BREAK.sub(r"\1" + " " * width, text)
    return text


def _bullets(items: Sequence[str], indent: int = 0) -> str:
    dash, everything = " " * indent + "- ", "".join(items)
    if "\n" in everything or "\r" in everything:
        items = [_hang(item, indent + 2) for item in items]
    return dash + f"\n{dash}".join(items) if items else ""


def _listed(items: Sequence[str], indent: int = 0) -> str:
    """What follows a label's colon: plain terms on its line, anything else as bullets."""
    everything = " ".join(items) + " "
    if ". " in everything or _PUNCTUATION.search(everything):
        return "\n" + _bullets(items, indent)
    return " " + ", ".join(items)


def _joined_by(items: Sequence[str], word: str) -> str:
    return _hang(
        f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)
    )


def _environment(kind: type[_Environment]) -> _Environment:
    environment = kind(
        undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True, optimized=False
    )
    environment.filters.update(hang=_hang, bullets=_bullets, listed=_listed, joined_by=_joined_by)
    # These two would make a prompt differ from one run to the next.
    del environment.filters["random"], environment.globals["lipsum"]
    return environment


_BUNDLED = _environment(jinja2.Environment)


def _source(locale: str, name: str) -> str:
    return bundled_text("templates", "prompt", locale, f"{name}.j2").rstrip() + "\n"


@cache
def _bundled(locale: str, name: str) -> jinja2.Template:
    return _BUNDLED.from_string(_source(locale, name))


def joined_source(locale: str) -> str:
    """A locale's fragments as one template, which compiles and renders faster than eight."""
    heading, *others = SECTIONS
    guarded = (f"{{% if {name} %}}\n\n{_source(locale, name)}{{% endif %}}\n" for name in others)
    return _source(locale, heading) + "".join(guarded)


@cache
def _joined(locale: str) -> jinja2.Template:
    return _BUNDLED.from_string(joined_source(locale))


def render_bundled(locale: str, values: dict[str, Any]) -> str:
    # `Template.render` spends a third of its time copying the values and looking them up.
    template = _joined(locale)
    context = Context(_BUNDLED, values, None, {})
    context.resolve_or_missing = values.get  # type: ignore[assignment]
    return "".join(template.root_render_func(context)).rstrip()


def _error(name: str, line: int | None, cause: str, help: str | None = None) -> ConfigError:
    message = f"in the fragment {quoted(name)}{f', line {line}' if line else ''}: {cause}"
    return ConfigError([Diagnostic(rule="invalid-fragment", message=message, help=help)])


def _only_text(value: object) -> object:
    # Anything else would print as Python, perhaps with a memory address.
    if isinstance(value, str | int | float | jinja2.Undefined):
        return value
    raise TypeError("this is not text; for a list, use a filter such as `bullets` or `join`")


@lru_cache(maxsize=64)
def _own(name: str, source: str, variables: tuple[str, ...]) -> jinja2.Template:
    from jinja2 import meta, nodes, sandbox

    environment = _environment(sandbox.ImmutableSandboxedEnvironment)
    environment.finalize = _only_text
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


def render_sections(
    locale: str, values: dict[str, Any], fragments: Mapping[str, str]
) -> dict[str, str]:
    """The text of each section that has something to say, from `fragments` where given."""
    own = {}
    for name, source in fragments.items():
        if name not in SECTIONS:
            raise _error(name, None, "no section has this name", suggest(name, SECTIONS))
        own[name] = _own(name, source, tuple(values))
    stated = [name for name in SECTIONS[1:] if values[name]]
    sections = {}
    for name in [SECTIONS[0], *stated] if stated else []:
        is_own = name in own
        text = (
            _render_own(name, own[name], values)
            if is_own
            else _bundled(locale, name).render(values)
        )
        if text := text.strip():
            sections[name] = text
    return sections
