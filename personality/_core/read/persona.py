"""A file's persona, with its `extends`, `unset` and `locked` applied."""

from collections.abc import Iterator
from functools import cache, reduce
from typing import NamedTuple

import attrs

from ..bundled import example_names, example_text, locales
from ..errors import ConfigError, Diagnostic, problem, quoted
from ..model.languages import FALLBACK_LOCALE, base_language, is_known, main_language
from ..model.overlay import FieldPath, field_path, overlay, overlay_all, without
from ..model.persona import Personality
from ..model.spelling import suggest
from ..model.texts import placeholder_values
from ..model.variables import Variables
from ..translation import tr
from ..yaml.parser import Opened, Parsed
from .keys import EXTENDS, UNSET, persona_place, top_findings
from .misread import odd_indentation
from .outline import Part, Place, outline
from .structure import structure

MAX_LEVELS = 16
_NOTHING = Personality()


def is_path(reference: str) -> bool:
    """Anything with a dot or a slash is a path, and a bare word is a bundled persona's name."""
    return any(sign in reference for sign in "./\\")


@cache
def bundled_persona(name: str) -> Parsed:
    if name not in example_names():
        message = tr("no bundled persona is called {name}", name=quoted(name))
        raise problem("unknown-persona", message, suggest(name, example_names()))
    parsed = Parsed.of(example_text(name), f"<{name}>")
    return parsed._replace(identity=parsed.source.name)


def _read_unset(place: Place) -> tuple[list[FieldPath], list[Diagnostic]]:
    written = outline(place, tuple[str, ...])
    paths, findings = [], structure(written)[1]
    for item in written.parts.values():
        if not (key := structure(item)[0]):
            continue
        if path := field_path(key):
            paths.append(path)
        else:
            from .locks import help_for_dotted_key

            message = tr("{key} is no field to unset", key=quoted(key))
            findings.append(item.place.error("unknown-key", message, help_for_dotted_key(key)))
    return list(dict.fromkeys(paths)), findings


def _idle(place: Place) -> Diagnostic:
    message = tr("`unset` and `replace` change what a file inherits, and this one extends nothing")
    fix = tr("add `extends`, or pass the text itself to `extend_personality`")
    return place.warning("idle-unset", message, fix, at_key=True)


def _lacks_fallback(persona: Personality, file: Place) -> Iterator[Diagnostic]:
    language = main_language(persona) or FALLBACK_LOCALE
    is_translated = base_language(language) in locales() or persona.templates.fallback
    if not is_translated and is_known(language):
        message = tr(
            "there is no fallback in {language}, so a blocked reply is replaced by English text",
            language=quoted(language),
        )
        fix = tr("write your own under `templates`, as `fallback`")
        yield file.nearest("language").warning("english-fallback", message, fix)


def _with_locks_held(
    persona: Personality, base: Personality, parents: list[tuple[Place, Personality]], written: Part
) -> tuple[Personality, list[Diagnostic]]:
    """The persona under its parents' locks, and an error at each place that breaks one."""
    from . import locks  # Most personas lock nothing.

    file, layers = written.place, [base, *(parent for _, parent in parents)]
    texts = [(path, part) for path, part in written.walk() if part.kind is str]

    def own_place(broken: locks.BrokenLock) -> Place | None:
        if broken.text is None:
            return file.find(*broken.path)
        under = (part for path, part in texts if path[0] == broken.path[0])
        return next((part.place for part in under if str(part.data()) == broken.text), None)

    def error(broken: locks.BrokenLock) -> Diagnostic:
        culprits = (at for at, one in reversed(parents) if locks.comes_from(one, broken, persona))
        place = own_place(broken) or next(culprits, None) or file.nearest(UNSET)
        return place.error("locked-key", broken.message, broken.help, at_key=not broken.text)

    findings = [*map(error, locks.broken_locks(layers, persona))]
    for unknown in locks.unknown_locks(persona):
        # A parent's file reports its own. A value from Python has no file to do so.
        if place := own_place(unknown) or (file if unknown.text in base.locked else None):
            findings.append(place.error("unknown-lock", unknown.message, unknown.help))
    return locks.with_locked_policies_first(layers, persona), findings


class Reading(NamedTuple):
    """What one file gave. `findings` has those of its ancestors too."""

    top: Place
    written: Part  # The persona's part of this file.
    persona: Personality
    is_named_by_agent: bool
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

    def resolve(
        self, top: Place, written: Part, chain: tuple[Parsed, ...], base: Personality | None = None
    ) -> _Resolved:
        own, findings = structure(written)
        self.findings += [*chain[-1].errors, *top_findings(top, written.place)]
        self.findings += [*odd_indentation(top), *findings]
        unset = written.place.find(UNSET)
        cleared, findings = _read_unset(unset) if unset else ([], [])
        self.findings += findings
        own = own or _NOTHING
        if own.locked and top.source.name:  # For an error to name the file.
            own = attrs.evolve(own, locked_in=Variables(dict.fromkeys(own.locked, top.source.name)))
        extends = written.place.find(EXTENDS)
        references = extends.items if extends else []
        found = [(at, parent) for at in references if (parent := self._parent(at, chain))]
        parents, persona = [(at, parent.persona) for at, parent in found], own
        layers = [base or _NOTHING, *(one for _, one in parents)]
        inherited = overlay_all(layers) if extends else base
        replaced = {path: part.place for path, part in written.walk() if part.replaces}
        if inherited is not None:
            persona = overlay(reduce(without, cleared, inherited), own, replaced)
        else:
            self.findings += map(_idle, replaced.values())
            self.findings += [_idle(unset)] if unset and cleared else []
        if own.locked or (inherited and inherited.locked):
            persona, findings = _with_locks_held(persona, base or _NOTHING, parents, written)
            self.findings += findings
        return _Resolved(persona, max((parent.levels + 1 for _, parent in found), default=0))

    def _parent(self, reference: Place, chain: tuple[Parsed, ...]) -> _Resolved | None:
        parsed = self._open(reference, chain[-1])
        if parsed is None:
            return None
        known = self.ancestors.get(parsed.identity)
        if any(link.identity == parsed.identity for link in chain):
            route = " -> ".join(str(link.source.name) for link in (*chain, parsed))
            message = tr("`extends` forms a cycle: {route}", route=route)
            fix = tr("remove one `extends` from the cycle")
            self.findings.append(reference.error("extends-cycle", message, fix))
            return None
        if len(chain) + (known.levels if known else 0) > MAX_LEVELS:
            message = tr("`extends` is over the depth limit of {most} levels", most=MAX_LEVELS)
            fix = tr("list several parents in one `extends`")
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
            return _open_parent(name.strip(), child, self._opened) if name else None
        except ConfigError as error:
            self.findings += [reference.error(d.rule, d.message, d.help) for d in error.diagnostics]
            return None


def _open_parent(name: str, child: Parsed, opened: Opened) -> Parsed:
    if not is_path(name):
        try:
            return bundled_persona(name)
        except ConfigError as error:
            (found,) = error.diagnostics
            message = found.message
            fix = f"{found.help}. " + tr("For a file, write its name with `.yaml`")
    elif child.neighbour is None:
        message = tr("{name} is a path, and this text did not come from a file", name=quoted(name))
        fix = tr("read the file with `load_personality`, or extend a bundled persona")
    elif parent := child.neighbour(name, opened):
        return parent
    else:
        message = tr("the parent {name} does not exist or is not a file", name=quoted(name))
        fix = tr("a path starts from this file's folder")
    raise problem("missing-parent", message, fix)


def _with_agents_name(persona: Personality, top: Place) -> Personality:
    place = top.find("agent", "name")
    if persona.name or not place:
        return persona
    return attrs.evolve(persona, name=structure(outline(place, str))[0])


def _growth(persona: Personality, place: Place) -> list[Diagnostic]:
    try:
        placeholder_values(persona)
    except ConfigError as error:
        at = place.nearest("variables")
        return [at.error(found.rule, found.message, found.help) for found in error.diagnostics]
    return []


def read_persona(
    parsed: Parsed, *, agent: bool = False, base: Personality | None = None
) -> Reading:
    """With `agent`, the file is known to be an agent's config. `base` comes before its parents."""
    top, lineage = Place(parsed.source, parsed.root), _Lineage()
    written = outline(persona_place(top, agent=agent), Personality)
    nameless = lineage.resolve(top, written, (parsed,), base).persona
    persona = _with_agents_name(nameless, top)
    place, is_named_by_agent = written.place, persona.name != nameless.name
    findings = (*lineage.findings, *_growth(persona, place), *_lacks_fallback(persona, place))
    return Reading(top, written, persona, is_named_by_agent, findings, frozenset(lineage.ancestors))
