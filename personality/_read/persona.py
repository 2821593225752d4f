"""Finding the persona in a file, and applying its `extends`."""

from functools import cache
from typing import Any, NamedTuple

import attrs

from .._bundled import example_names, example_text
from .._errors import ConfigError, Diagnostic, problem, quoted
from .._model.fields import file_fields
from .._model.persona import Personality
from .._model.spelling import closest, squash, suggest
from .._yaml.nodes import Given, Mapping, Sequence
from .._yaml.parsed import Opened, Parsed
from .keys import AGENT_KEYS, EXTENDS, TYPO, home_of, persona_homes, replacement
from .place import Place
from .structure import structure

MAX_LEVELS = 16


def persona_place(top: Place, *, agent: bool = False) -> Place:
    """Where the persona's fields are: under `personality`, or bare at the top."""
    section = top.find("personality")
    has_fields = any(home_of(key) for key in top.keys)
    agent = agent or (not has_fields and not AGENT_KEYS.isdisjoint(top.keys))
    if agent or top.find("agent") or not top.keys or (section and len(top.keys) == 1):
        return section or Place(top.source, top.findings, Given(None), ("personality",))
    # With a single word among other fields, the key is `communication.personality` out of place.
    return section if section and (section.is_empty or isinstance(section.node, Mapping)) else top


def _check_top(top: Place, persona: Place) -> None:
    """Keys beside `personality` are the host's, unless the persona would lose something by that."""
    if top.is_empty:
        top.report("empty-file", "the file is empty", "start with `role: …`, or copy an example")
    elif not isinstance(top.node, Mapping):
        fix = "write `key: value` lines, such as `role: tutor`, with a space after each colon"
        top.report("wrong-type", "the file has no keys", fix)
    if persona is top or not isinstance(top.node, Mapping):
        return
    for child in top.children:
        key = child.path[-1]
        if squash(key) == "personality":
            if child is not persona:
                message = f"duplicate key {persona.label}: it is the same as {child.label} above"
                persona.report("duplicate-key", message, "keep one of the two", at_key=True)
        elif not top.find("personality") and closest(key, ["personality"], TYPO):
            fix = "did you mean `personality`?"
            child.report("unknown-key", f"unknown key {child.label}", fix, at_key=True)
        elif key not in AGENT_KEYS and (name := closest(key, persona_homes(), TYPO)):
            message = f"{child.label} is outside the persona, so it does not reach the prompt"
            fix = f"`{name}` belongs under `{home_of(name)}`"
            # A runtime may have a `language` or `templates` of its own, beside the persona's.
            if not top.find("agent") and home_of(key):
                child.report("misplaced-key", message, fix, at_key=True)
            elif name != "personality" and not persona.find(name):
                child.warn("stray-key", message, fix, at_key=True)


def _merge(parent: Any, child: Any, written: Place | None) -> Any:
    """`child` over `parent`. `written` is the child's place, which may say `replace`."""
    if attrs.has(type(child)):
        fields = {
            name: _merge(
                getattr(parent, name), getattr(child, name), written and written.find(name)
            )
            for name in file_fields(child.__class__)
        }
        return type(child)(**fields)
    if isinstance(child, tuple):
        return child if written and replacement(written) else tuple(dict.fromkeys(parent + child))
    return parent if child is None else child


class _Resolved(NamedTuple):
    persona: Personality
    levels: int


class PersonaReader:
    """Reads one file and its ancestors, each of them once."""

    def __init__(self, parsed: Parsed, *, agent: bool = False) -> None:
        self.findings: list[Diagnostic] = []
        self.ancestors: dict[str | None, _Resolved] = {}
        self._opened: Opened = {}
        self.top = Place(parsed.source, self.findings, parsed.root)
        self.place = persona_place(self.top, agent=agent)
        self.persona = self._resolve(self.top, self.place, (parsed,)).persona

    def _resolve(self, top: Place, place: Place, chain: tuple[Parsed, ...]) -> _Resolved:
        self.findings += chain[-1].errors
        _check_top(top, place)
        own = structure(place, Personality) or Personality()
        extends = place.find(EXTENDS)
        if not extends:
            return _Resolved(own, 0)
        inherited, levels = Personality(), 0
        for reference in extends.children if isinstance(extends.node, Sequence) else [extends]:
            if parent := self._parent(reference, chain):
                inherited = _merge(inherited, parent.persona, None)
                levels = max(levels, parent.levels + 1)
        return _Resolved(_merge(inherited, own, place), levels)

    def _parent(self, reference: Place, chain: tuple[Parsed, ...]) -> _Resolved | None:
        parsed = self._open(reference, chain[-1])
        if parsed is None:
            return None
        known = self.ancestors.get(parsed.identity)
        if any(link.identity == parsed.identity for link in chain):
            route = " -> ".join(str(link.source.name) for link in (*chain, parsed))
            fix = "remove one `extends` from the cycle"
            reference.report("extends-cycle", f"`extends` forms a cycle: {route}", fix)
        elif len(chain) + (known.levels if known else 0) > MAX_LEVELS:
            message = f"`extends` is over the depth limit of {MAX_LEVELS} levels"
            reference.report("too-deep", message, "list several parents in one `extends`")
        else:
            top = Place(parsed.source, self.findings, parsed.root)
            self.ancestors[parsed.identity] = known = known or self._resolve(
                top, persona_place(top), (*chain, parsed)
            )
            return known
        return None

    def _open(self, reference: Place, child: Parsed) -> Parsed | None:
        name = (structure(reference, str) or "").strip()
        if not name:
            return None
        is_path = any(sign in name for sign in "./\\")
        if is_path and child.neighbour is None:
            message = f"{quoted(name)} is a path, and this text did not come from a file"
            fix = "read the file with `load_personality`, or extend a bundled persona"
            reference.report("missing-parent", message, fix)
            return None
        try:
            parsed = (
                child.neighbour(name, self._opened)
                if is_path and child.neighbour
                else bundled_persona(name)
            )
        except ConfigError as error:
            for found in error.diagnostics:
                if found.file:
                    self.findings.append(found)
                else:
                    fix = f"{found.help}. For a file, write its name with `.yaml`"
                    reference.report("missing-parent", found.message, fix)
            return None
        if parsed is None:
            message = f"the parent {quoted(name)} does not exist or is not a file"
            reference.report("missing-parent", message, "a path starts from this file's folder")
        return parsed


@cache
def bundled_persona(name: str) -> Parsed:
    if name not in example_names():
        message = f"no bundled persona is called {quoted(name)}"
        raise problem("unknown-persona", message, suggest(name, example_names()))
    parsed = Parsed.of(example_text(name), f"<{name}>")
    return attrs.evolve(parsed, identity=parsed.source.name)
