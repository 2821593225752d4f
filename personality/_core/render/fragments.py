"""Jinja2: a fragment, be it bundled or a user's own, is rendered here in a sandbox."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

import jinja2
from jinja2 import nodes, pass_context, sandbox
from jinja2.runtime import Context

from ..bundled import bundled, bundled_text
from ..bundled import joined_by as _joined_by
from ..errors import ConfigError, problem, quoted
from ..model.fields import file_fields, item_type, model_fields, plain_type
from ..model.persona import Exchange, Personality, Policy
from ..model.spelling import suggest
from ..model.variables import HIDDEN_LINE_ENDS
from ..translation import tr

_ENDS = f"\r\n{HIDDEN_LINE_ENDS}"
# Patterns are compiled on use, since most texts are of one line and need none.
_LINE_BREAK = rf"(\r\n|[{_ENDS}])(?=[^{_ENDS}])"
_PUNCTUATION = frozenset(f",;:!?{_ENDS}")
# A later line that is blank, or starts like a list, a heading, a fence or a label.
_OPENS_A_BLOCK = rf"(?:\r\n|[{_ENDS}])[ \t]*+(?:[-*+#>|`~=_<{_ENDS}]|\d+[.)]|[^{_ENDS}:]{{1,40}}:)"
_SECTION_LABELS = (
    "heading",
    "role",
    "expertise",
    "limitations",
    "communication",
    "sample_exchanges",
    "custom_directives",
)


def _is_plain(context: Context) -> bool:
    return bool(context["markup"] not in ("", "markdown"))


def _has_line_labelled(text: str, labels: list[str]) -> bool:
    folded = text.casefold()
    if not any(label.casefold() in folded for label in labels):
        return False
    names = "|".join(map(re.escape, labels))
    labelled = rf"(?i)[{_ENDS}][-*+#>_ \t]*+(?:{names})[*_ \t]*+(?:[:({_ENDS}]|$)"
    return bool(re.search(labelled, text))


def hang(text: str, width: int = 2) -> str:
    """Indent the later lines of a text, so that they stay inside their list item."""
    return text if text.isprintable() else re.sub(_LINE_BREAK, r"\1" + " " * width, text)


def joined_by(items: Sequence[str], word: str) -> str:
    return hang(_joined_by(list(items), word))


@pass_context
def heading(context: Context, text: str) -> str:
    return text if _is_plain(context) else f"## {text}"


@pass_context
def strong(context: Context, text: str) -> str:
    return text if _is_plain(context) else f"**{text}**"


@pass_context
def bullets(context: Context, items: Sequence[str], indent: int = 0) -> str:
    lead = " " * indent + context["dash"]
    return "\n".join(lead + hang(item, indent + 2) for item in items)


@pass_context
def listed(context: Context, items: Sequence[str], indent: int = 0) -> str:
    """What follows a label's colon: plain terms on its line, anything else as bullets."""
    everything = " ".join(items) + " "
    if ". " in everything or not _PUNCTUATION.isdisjoint(everything):
        return "\n" + bullets(context, items, indent)
    return " " + ", ".join(items)


@pass_context
def beside(context: Context, text: str) -> str:
    """What follows a label's colon: the text, or an item of it if it could open a section."""
    could_open = hang(text) != text and re.search(_OPENS_A_BLOCK, text)
    return "\n" + bullets(context, [text]) if could_open else f" {text}"


@pass_context
def prose(context: Context, text: str) -> str:
    """Free paragraphs, made an item if a line of theirs reads as one of the prompt's labels."""
    labels = [context["labels"][key] for key in _SECTION_LABELS]
    return bullets(context, [text]) if _has_line_labelled(f"\n{text}", labels) else text


@pass_context
def turn(context: Context, text: str) -> str:
    """One side of a sample. If a later line reads as another turn, those lines get a bar."""
    if _has_line_labelled(text, [context["labels"]["user"], context["labels"]["you"]]):
        return re.sub(_LINE_BREAK, r"\1    | ", text)
    return hang(text)


def balanced(text: str) -> str:
    """Text to go in parentheses. One of its own that has no partner becomes a full-width one."""
    characters = list(text)
    still_open: list[int] = []
    for mark in re.finditer("[()]", text):
        if mark[0] == "(":
            still_open.append(mark.start())
        elif still_open:
            still_open.pop()
        else:
            characters[mark.start()] = "\uff09"
    for index in still_open:
        characters[index] = "\uff08"
    return "".join(characters)


def _sections() -> Iterator[str]:
    """Each field at the top of a persona that holds the author's words, and `communication`."""
    for path, field in model_fields(Personality).items():
        kind = item_type(field.type) or plain_type(field.type)
        is_prose = kind in (str, Exchange, Policy) and not path[0].startswith("language")
        if is_prose:
            yield path[0]


# In prompt order. Each but the heading renders only when the variable of its name is not empty.
SECTIONS = tuple(dict.fromkeys(["heading", "name", "backstory", *_sections()]))
# The fragment of a section that has no file: its label, then its text or its items.
_TEXT = "{{ labels.NAME | strong }}{{ labels.colon }}{{ NAME | beside }}"
_LIST = "{{ labels.NAME | strong }}{{ labels.colon }}\n{{ NAME | bullets }}"
REMINDER = "reminder"
_MEMORY_ADDRESS = r"(?i) at (0x[0-9a-f]{6,})(?:>|&gt;)"


def _not_text() -> TypeError:
    return TypeError(tr("this is not text; for a list, use a filter such as `bullets` or `join`"))


def _only_text(value: object) -> object:
    # Anything else would print as Python, perhaps with a memory address.
    if isinstance(value, str | int | float | jinja2.Undefined):
        return value
    raise _not_text()


def _without_objects(text: str, values: dict[str, Any]) -> str:
    """`~`, `format` and `string` make text of an object before `_only_text` can see it."""
    for address in re.findall(_MEMORY_ADDRESS, text) if "0x" in text.lower() else ():
        if address.lower() not in str(values).lower():
            raise _not_text()
    return text


_ENVIRONMENT = sandbox.ImmutableSandboxedEnvironment(
    undefined=jinja2.StrictUndefined,
    finalize=_only_text,
    trim_blocks=True,
    lstrip_blocks=True,
    optimized=False,
)
for _filter in (balanced, hang, joined_by, heading, strong, bullets, listed, beside, prose, turn):
    _ENVIRONMENT.filters[_filter.__name__] = _filter
# These two would make a prompt differ from one run to the next.
del _ENVIRONMENT.filters["random"], _ENVIRONMENT.globals["lipsum"]


def _error(name: str, line: int | None, cause: str, help: str | None = None) -> ConfigError:
    name = quoted(name)
    if line:
        message = tr(
            "in the fragment {name}, line {line}: {cause}", name=name, line=line, cause=cause
        )
    else:
        message = tr("in the fragment {name}: {cause}", name=name, cause=cause)
    return problem("invalid-fragment", message, help)


@lru_cache(maxsize=128)
def _compile(name: str, source: str) -> jinja2.Template:
    try:
        template = _ENVIRONMENT.from_string(source)
    except jinja2.TemplateSyntaxError as error:
        raise _error(name, error.lineno, str(error.message)) from None
    except (RecursionError, SyntaxError):
        raise _error(name, None, tr("it is nested too deeply")) from None
    template.globals = dict(template.globals)  # Each render copies them, and a chain is slow.
    return template


@lru_cache(maxsize=128)
def _vet(name: str, source: str, variables: tuple[str, ...]) -> None:
    from jinja2 import meta  # Only a user's own fragment needs it.

    _compile(name, source)
    tree = _ENVIRONMENT.parse(source)
    unknown = meta.find_undeclared_variables(tree).difference(variables)
    for used in tree.find_all(nodes.Name):
        if used.name in unknown and used.ctx == "load":
            cause = tr("{name} is undefined", name=quoted(used.name))
            raise _error(name, used.lineno, cause, suggest(used.name, variables))


def vet(fragments: Mapping[str, str], names: tuple[str, ...], values: dict[str, Any]) -> None:
    """Make a typo in a user's fragment fail at once, not with the first persona to reach it."""
    if not isinstance(fragments, Mapping):
        raise problem("wrong-type", tr("`fragments` must map names to Jinja2 source"))
    for name, source in fragments.items():
        if name not in (*SECTIONS, REMINDER):
            raise _error(name, None, tr("no section has this name"), suggest(name, SECTIONS))
        if not isinstance(source, str):
            cause = tr("expected text, found {found}", found=type(source).__name__)
            raise _error(name, None, cause)
        if name in names:
            _vet(name, source, tuple(values))


@cache
def bundled_fragment(name: str) -> str:
    if bundled("templates", "prompt", f"{name}.j2").is_file():
        return bundled_text("templates", "prompt", f"{name}.j2")
    is_list = item_type(file_fields(Personality)[name].type)
    return (_LIST if is_list else _TEXT).replace("NAME", name)


def render(name: str, values: dict[str, Any], fragments: Mapping[str, str]) -> str:
    """The user's fragment of that name, or else the bundled one."""
    own = fragments.get(name)
    template = _compile(name, bundled_fragment(name) if own is None else own)
    try:
        return _without_objects(template.render(values).strip(), values)
    except Exception as error:  # A fragment is a program, and can fail in any way.
        import traceback

        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == "<template>"]
        raise _error(name, lines[-1] if lines else None, str(error) or repr(error)) from error
