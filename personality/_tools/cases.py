"""The cases of `personality test`, from YAML or from a sheet's CSV. Pure."""

import io
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

import attrs

from .._core.errors import ConfigError, Diagnostic, problem, quoted, raise_errors
from .._core.model.spelling import closest, did_you_mean, unaccented
from .._core.read.misread import cut_text, holds_several, split_items
from .._core.read.outline import Place, as_typed
from .._core.translation import tr
from .._core.yaml.nodes import Mapping
from .._core.yaml.parser import Parsed
from .logs.files import Unread, table_rows
from .sheets import Header, possible_headers, too_many_cells


class Case(NamedTuple):
    line: int
    messages: tuple[str, ...]  # Several are a chat, whose last reply the other keys judge.
    good: tuple[str, ...] = ()
    bad: tuple[str, ...] = ()
    expect: tuple[str, ...] = ()
    never: tuple[str, ...] = ()

    @property
    def needs_model(self) -> bool:
        return bool(self.expect or self.never or not (self.good or self.bad))


_OTHER_NAMES = {
    "message": (
        "messages",
        "question",
        "questions",
        "mensaje",
        "mensajes",
        "pregunta",
        "preguntas",
        "mensagem",
        "pergunta",
        "nachricht",
        "frage",
    ),
    "good": ("buena", "buenas"),
    "bad": ("mala", "malas"),
    "expect": ("espera",),
    "never": ("nunca",),
}
_FIELDS = {word: field for field, words in _OTHER_NAMES.items() for word in (field, *words)}
# A heading may say more, as `User message` and `Respuesta buena` do.
_PADDING = {"user", "customer", "reply", "answer", "del", "usuario", "cliente", "respuesta"}
_PHRASES = ("expect", "never")
_A_SLIP = 0.75  # How alike a misspelt key is to the right one.
# The comma of `35,50` is part of the figure.
_BETWEEN_PHRASES = r"[;\n]|(?<!\d),|,(?!\d)"

_Texts = dict[str, list[str]]  # What one case states, by field.


def _field(key: object) -> str | None:
    """A key may have a number, so that a sheet can have the columns `good 1` and `good 2`."""
    words = re.split("[ _]+", unaccented(str(key)).strip().rstrip(" _:0123456789"))
    return _FIELDS.get(" ".join(word for word in words if word not in _PADDING))


def _error(name: str | None, line: int, message: str, help: str | None) -> Diagnostic:
    return Diagnostic(rule="invalid-cases", message=message, help=help, file=name, line=line)


def _keys_help() -> str:
    return tr("a case has `message`, and any of `good`, `bad`, `expect` and `never`")


def _case(name: str | None, line: int, texts: _Texts, findings: list[Diagnostic]) -> Case:
    stated = {key: tuple(filter(None, map(str.strip, items))) for key, items in texts.items()}
    if not (messages := stated.pop("message", ())):
        fix = tr("give each case one `message`: what the user writes")
        findings.append(_error(name, line, tr("this case has no message"), fix))
    return Case(line, messages, **stated)


def looks_like_cases(text: str) -> bool:
    """Whether YAML is a list with a case's key, which no persona is. It need not be valid."""
    is_list = re.match(r"\ufeff?(?:\s|#.*+|---)*+-\s", text)
    return bool(is_list) and any(map(_field, re.findall(r"""(\w++)["']? ?:""", text[:4096])))


def _yaml_texts(place: Place, field: str, findings: list[Diagnostic]) -> Iterator[str]:
    # In a persona these are warnings. A test of the wrong text would pass and prove nothing.
    misread = [*split_items(place), *(found for item in place.items for found in cut_text(item))]
    findings += (attrs.evolve(found, severity="error") for found in misread)
    for item in (item for item in place.items if not item.is_empty):
        text, is_in_a_list = as_typed(item), item is not place
        if not isinstance(text, str):
            message = tr("{key} takes a text, or a list of texts", key=place.label)
            fix = tr("put the whole text in single quotes")
            findings.append(item.error("invalid-cases", message, fix))
        elif (
            field in _PHRASES
            and not is_in_a_list
            and holds_several(("forbid",), text, is_set_apart=False)
        ):
            message = tr(
                "{text} is read as one item, which matches only as a whole", text=quoted(text)
            )
            fix = tr("give each item a `- ` line; if it is one, put it in quotes after a `- `")
            findings.append(item.error("run-on-list", message, fix))
        yield str(text)


def _yaml_cases(parsed: Parsed, findings: list[Diagnostic]) -> Iterator[Case]:
    findings += parsed.errors
    items = Place(parsed.source, parsed.root).items
    if len(items) == 1 and (listed := items[0].find("cases") or items[0].find("casos")):
        items = listed.items if len(items[0].children) == 1 else items
    for item in (item for item in items if not item.is_empty):
        if not isinstance(item.node, Mapping):
            message = tr("a case must start with `- message: `")
            findings.append(item.error("invalid-cases", message, _keys_help()))
            continue
        texts: _Texts = {}
        for place in item.children:
            if field := _field(key := place.path[-1]):
                texts.setdefault(field, []).extend(_yaml_texts(place, field, findings))
            else:
                meant = closest(key, _FIELDS, _A_SLIP)
                message = tr("unknown key {key}", key=quoted(key))
                fix = did_you_mean(meant) if meant else _keys_help()
                findings.append(place.error("unknown-key", message, fix, at_key=True))
        if not parsed.errors:  # A line that could not be parsed may have had the message.
            line = parsed.source.line_number(item.node.start)
            yield _case(parsed.source.name, line, texts, findings)


def sheet_header(text: str) -> Header | None:
    """The row that names the most of our columns, and then the fullest. A title may stand above."""

    def fit(header: Header) -> tuple[int, int]:
        return len({*map(_field, header.columns)} - {None}), sum(map(bool, header.columns))

    headers = (one for _, one in possible_headers(text) if "message" in map(_field, one.columns))
    return max(headers, key=fit, default=None)


def _other_columns(header: Header, name: str) -> Iterator[Diagnostic]:
    """A sheet may have notes of its own, but a misspelt column would be a test that never runs."""
    for column in (column for column in header.columns if column.strip() and not _field(column)):
        message = tr("the column {column} is not read", column=quoted(column))
        if meant := closest(column, _FIELDS, _A_SLIP):
            yield _error(name, header.line, message, did_you_mean(meant))
        else:
            yield attrs.evolve(_error(name, header.line, message, _keys_help()), severity="warning")


def _sheet_cases(
    text: str, header: Header, name: str, counts_rows: bool, findings: list[Diagnostic]
) -> Iterator[Case]:
    findings += _other_columns(header, name)
    for row in table_rows(io.StringIO(text, newline=None), header, counts_rows=counts_rows):
        if isinstance(row, Unread):
            found = row.error.diagnostics[0]
            raise ConfigError([_error(name, row.line, found.message, found.help)])
        # Sheets that were joined repeat the header, and one pasted from a chat has a fence.
        if [*map(_field, row.value)] == [*map(_field, header.columns)] or row.value == ["```"]:
            continue
        texts: _Texts = {}
        for column, cell in zip_longest(header.columns, row.value, fillvalue=""):
            if (field := _field(column)) in _PHRASES:
                phrases = re.split(_BETWEEN_PHRASES, cell.strip().strip("[]"))
                texts.setdefault(field, []).extend(phrases)
            elif field and cell.strip():
                texts.setdefault(field, []).append(cell)
            elif cell.strip() and not column.strip() and texts:
                findings.append(_error(name, row.line, *too_many_cells()))
        if any(item.strip() for items in texts.values() for item in items):
            yield _case(name, row.line, texts, findings)


def read_cases(
    text: str, name: str, *, is_a_sheet: bool = False
) -> tuple[list[Case], list[Diagnostic]]:
    """The cases of a file, and its warnings. Raises `ConfigError` with every error in it."""
    findings: list[Diagnostic] = []
    is_yaml = name.lower().endswith((".yaml", ".yml", ".json")) or looks_like_cases(text)
    if not is_yaml and (header := sheet_header(text)):
        cases = list(_sheet_cases(text, header, name, is_a_sheet, findings))
    elif is_a_sheet or (not is_yaml and name.lower().endswith((".csv", ".tsv"))):
        raise ConfigError([_error(name, 1, tr("no column is called `message`"), _keys_help())])
    else:
        cases = list(_yaml_cases(Parsed.of(text, name), findings))
    raise_errors(findings)
    if not cases:
        raise problem("invalid-cases", tr("the file has no cases"), _keys_help(), file=name)
    return cases, findings
