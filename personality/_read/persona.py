"""A file's persona, with its `extends` applied."""

from typing import NamedTuple

import attrs

from .._errors import ConfigError, Diagnostic, quoted
from .._model.overlay import overlay
from .._model.persona import Personality
from .._yaml.parsed import Opened, Parsed
from .keys import EXTENDS
from .outline import Part, outline
from .place import Place
from .references import bundled_persona, is_path
from .structure import structure
from .top import persona_place, top_findings

MAX_LEVELS = 16


@attrs.frozen(kw_only=True, repr=False)
class Reading:
    """What one file gave. `findings` has those of its ancestors too."""

    top: Place
    written: Part  # The persona's part of this file.
    persona: Personality
    findings: tuple[Diagnostic, ...]
    ancestors: frozenset[str | None]  # By `Parsed.identity`.


class _Resolved(NamedTuple):
    persona: Personality
    levels: int


class _Lineage:
    """Resolves a file and its ancestors, each of them once."""

    def __init__(self) -> None:
        self.findings: list[Diagnostic] = []
        self.ancestors: dict[str | None, _Resolved] = {}
        self._opened: Opened = {}

    def resolve(self, top: Place, written: Part, chain: tuple[Parsed, ...]) -> _Resolved:
        own, findings = structure(written)
        self.findings += [*chain[-1].errors, *top_findings(top, written.place), *findings]
        own = own or Personality()
        extends = written.place.find(EXTENDS)
        if not extends:
            return _Resolved(own, 0)
        inherited, levels = Personality(), 0
        for reference in extends.items:
            if parent := self._parent(reference, chain):
                inherited = overlay(inherited, parent.persona)
                levels = max(levels, parent.levels + 1)
        replaced = [path for path, part in written.walk() if part.replaces]
        return _Resolved(overlay(inherited, own, replaced), levels)

    def _parent(self, reference: Place, chain: tuple[Parsed, ...]) -> _Resolved | None:
        parsed = self._open(reference, chain[-1])
        if parsed is None:
            return None
        known = self.ancestors.get(parsed.identity)
        if any(link.identity == parsed.identity for link in chain):
            route = " -> ".join(str(link.source.name) for link in (*chain, parsed))
            message, fix = (
                f"`extends` forms a cycle: {route}",
                "remove one `extends` from the cycle",
            )
            self.findings.append(reference.error("extends-cycle", message, fix))
            return None
        if len(chain) + (known.levels if known else 0) > MAX_LEVELS:
            message = f"`extends` is over the depth limit of {MAX_LEVELS} levels"
            fix = "list several parents in one `extends`"
            self.findings.append(reference.error("too-deep", message, fix))
            return None
        if known is None:
            top = Place(parsed.source, parsed.root)
            known = self.resolve(top, outline(persona_place(top), Personality), (*chain, parsed))
            self.ancestors[parsed.identity] = known
        return known

    def _open(self, reference: Place, child: Parsed) -> Parsed | None:
        name, findings = structure(outline(reference, str))
        self.findings += findings
        try:
            return _open_parent(name.strip(), reference, child, self._opened) if name else None
        except ConfigError as error:
            self.findings += error.diagnostics
            return None


def _open_parent(name: str, reference: Place, child: Parsed, opened: Opened) -> Parsed:
    if not is_path(name):
        try:
            return bundled_persona(name)
        except ConfigError as error:
            (found,) = error.diagnostics
            message, fix = found.message, f"{found.help}. For a file, write its name with `.yaml`"
    elif child.neighbour is None:
        message = f"{quoted(name)} is a path, and this text did not come from a file"
        fix = "read the file with `load_personality`, or extend a bundled persona"
    elif parent := child.neighbour(name, opened):
        return parent
    else:
        message = f"the parent {quoted(name)} does not exist or is not a file"
        fix = "a path starts from this file's folder"
    raise ConfigError([reference.error("missing-parent", message, fix)])


def read_persona(parsed: Parsed, *, agent: bool = False) -> Reading:
    """With `agent`, the file is known to be an agent's config, so its persona is never bare."""
    top, lineage = Place(parsed.source, parsed.root), _Lineage()
    written = outline(persona_place(top, agent=agent), Personality)
    persona = lineage.resolve(top, written, (parsed,)).persona
    return Reading(
        top=top,
        written=written,
        persona=persona,
        findings=tuple(lineage.findings),
        ancestors=frozenset(lineage.ancestors),
    )
