"""`locked`: what a persona that inherits a lock may not do. A lock holds a key's meaning."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import attrs

from ... import _core
from ..errors import ConfigError, KeyPath, quoted
from ..model.fields import leaves
from ..model.languages import base_language, reply_languages
from ..model.limits import max_emoji, max_words, needs_emoji
from ..model.overlay import FieldPath, field_path, overlay_all
from ..model.persona import ALLOWED_LINKS, Personality, Policy
from ..model.spelling import did_you_mean, guess
from ..model.texts import placeholder_values, texts
from ..model.variables import PLACEHOLDER, Variables, fill
from ..text.web_address import allows_none
from ..translation import tr
from .keys import full_key, persona_homes

_STYLE = "communication"
_LEAVES = leaves(Personality)
_SECTIONS = sorted({path[0] for path in _LEAVES if path[1:]})
_LOCKED, _POLICIES, _NAME, _ENFORCE = ("locked",), ("policies",), ("name",), ("enforce",)
_LANGUAGE, _SUPPORTED = ("language",), ("languages_supported",)
_LENGTHS = ((_STYLE, "max_words"), (_STYLE, "max_sentences"), (_STYLE, "max_characters"))
_LIMITS = [path for path in _LEAVES if path[-1].startswith("max_")]
# One more item in these allows more, or shows the model another voice.
_CLOSED_LISTS = (ALLOWED_LINKS, _SUPPORTED, ("sample_exchanges",))


class BrokenLock(NamedTuple):
    path: FieldPath  # Of the key that breaks it.
    message: str
    help: str
    text: str | None = None  # The one text under that key that does, as it is written.
    is_of_a_text: bool = False  # A fixed message breaks a locked rule.


def locked_path(key: str) -> FieldPath | None:
    """What an item of `locked` names: a dotted key, or a field's short name."""
    spellings = [key, *(f"{section}.{key.strip()}" for section in _SECTIONS)]
    return next(filter(None, map(field_path, spellings)), None)


def help_for_dotted_key(key: str) -> str:
    meant = guess(key.rpartition(".")[2], persona_homes())
    if meant and field_path(dotted := ".".join(full_key(meant))):
        return did_you_mean(dotted)
    return tr("write a field's full key, such as `communication.humor`")


def unknown_locks(persona: Personality) -> Iterator[BrokenLock]:
    """Each item of `locked` that would lock nothing."""
    for key in persona.locked:
        path, name = locked_path(key), key.rpartition(".")[2]
        if path is None:
            fix = help_for_dotted_key(key)
        elif path[:-1] == ("variables",) and (meant := _misspelt_variable(name, persona)):
            fix = did_you_mean(f"variables.{meant}")
        else:
            continue
        message = tr("{key} is no field, so this locks nothing", key=quoted(key))
        yield BrokenLock(_LOCKED, message, fix, key)


def _misspelt_variable(name: str, persona: Personality) -> str | None:
    is_known = name in persona.variables or name in _placeholders(persona)
    return None if is_known else guess(name, persona.variables)


def _placeholders(value: Any) -> list[str]:
    matches = (match for _, text in texts(value) for match in PLACEHOLDER.finditer(text))
    return list(dict.fromkeys(match[1] or match[2] for match in matches))


def _value(persona: Personality, path: FieldPath) -> Any:
    value: Any = persona
    for step in path:
        value = value.get(step) if isinstance(value, Variables) else getattr(value, step)
    return value


def is_stated(persona: Personality, path: FieldPath) -> bool:
    return _value(persona, path) not in (None, (), {})


def is_under(path: KeyPath, keys: Sequence[FieldPath]) -> bool:
    return any(path[: len(key)] == key for key in keys)


def is_locked(persona: Personality, path: FieldPath) -> bool:
    return is_under(path, [key for key in map(locked_path, persona.locked) if key])


def _fillers(value: Any, persona: Personality) -> Iterator[FieldPath]:
    """The keys whose values fill a text's placeholders. One that has none is left for a child."""
    for name in _placeholders(value):
        if name in persona.variables:
            yield "variables", name
        elif name == "name" and persona.name:
            yield from (_NAME, ("variables", name))  # A variable of that name would win.
            inner = (inner for inner in _placeholders(persona.name) if inner in persona.variables)
            yield from (("variables", variable) for variable in inner)


def _may_grow(path: FieldPath, value: Any) -> bool:
    return isinstance(value, tuple) and path not in _CLOSED_LISTS


def _is_within(old: int | None, new: int | None) -> bool:
    return old is None or (new is not None and new <= old)


def _is_kept(path: FieldPath, old: Any, new: Any) -> bool:
    """Whether a value is the same as the locked one, or stricter."""
    if path in _LIMITS:
        return _is_within(old, new)
    if path == ALLOWED_LINKS and new:
        return allows_none(new) or set(new) <= set(old)
    if path == ("behavior", "disclose_ai") and new:
        return True
    if _may_grow(path, old):
        return set(old) <= set(new)
    return set(old) == set(new) if isinstance(old, tuple) else bool(old == new)


def _keeps_length(parent: Personality, child: Personality) -> bool:
    """A ceiling of any kind replaces the number of words that goes with `verbosity`."""
    pairs = [(_value(parent, path), _value(child, path)) for path in _LENGTHS]
    return all(_is_within(*pair) for pair in [*pairs, (max_words(parent), max_words(child))])


def _keeps_emoji(parent: Personality, child: Personality) -> bool:
    is_within = _is_within(max_emoji(parent), max_emoji(child))
    return is_within and needs_emoji(parent) == needs_emoji(child)


def _keeps_languages(parent: Personality, child: Personality) -> bool:
    old, new = ({*map(base_language, reply_languages(one))} for one in (parent, child))
    return old == new


# For a locked key that is stated: the keys that can override it, and the test that they do not.
# Without a test, any change to them does.
_SIBLINGS: dict[FieldPath, tuple[Sequence[FieldPath], Callable[..., bool] | None]] = {
    ("verbosity",): (_LENGTHS, _keeps_length),
    ("emoji_style",): ([(_STYLE, "max_emoji"), (_STYLE, "markup")], _keeps_emoji),
    _LANGUAGE: ([_SUPPORTED], _keeps_languages),
    _SUPPORTED: ([_LANGUAGE], _keeps_languages),
    (_STYLE, "formality"): ([(_STYLE, "address")], None),
    _NAME: ([("variables", "name")], None),
}


def fixed_texts(persona: Personality) -> Iterator[tuple[FieldPath, str, Policy | None]]:
    """Each text that is sent as it is written, in every language, and its policy."""
    for policy in persona.policies:
        yield from ((_POLICIES, text, policy) for _, text in texts(policy.fallback))
    for path in (*(leaf for leaf in _LEAVES if leaf[0] == "templates"), ("prefix",)):
        yield from ((path, text, None) for _, text in texts(_value(persona, path)))


def may_apply_together(one: Policy, other: Policy) -> bool:
    """Two policies for different messages may never meet."""
    return not one.when or not other.when or not set(one.when).isdisjoint(other.when)


class Lock:
    """One item of a parent's `locked`, against a persona that inherits it."""

    def __init__(self, key: str, path: FieldPath, parent: Personality, child: Personality) -> None:
        self.key, self.parent, self.child = key, parent, child
        self.fields = [leaf for leaf in _LEAVES if is_under(leaf, [path])] or [path]
        stated = [field for field in self.fields if is_stated(parent, field)]
        self.siblings = [_SIBLINGS[field] for field in stated if field in _SIBLINGS]
        self.keys = [*self.fields, *(key for keys, _ in self.siblings for key in keys)]

    def refusal(self, path: FieldPath) -> BrokenLock:
        key, lock = quoted(".".join(path)), quoted(self.key)
        message = tr(
            "{key} cannot be changed, because the persona locks {lock}", key=key, lock=lock
        )
        if file := self.parent._locked_in.get(self.key):
            message = tr(
                "{key} cannot be changed, because {file} locks {lock}",
                key=key,
                file=file,
                lock=lock,
            )
        if path in _LIMITS or path[:1] == _ENFORCE:
            fix = tr("you may only make the rule stricter, or take it out of `locked` there")
        elif _may_grow(path, _value(self.parent, path)):
            fix = tr("you may only add to it, or take it out of `locked` there")
        else:
            fix = tr("leave it as it is inherited, or take it out of `locked` there")
        return BrokenLock(path, message, fix)

    def differs(self, path: FieldPath) -> bool:
        return bool(_value(self.parent, path) != _value(self.child, path))

    def _changed_keys(self, earlier: Personality) -> Iterator[FieldPath]:
        for path in (*self.fields, _LOCKED):
            old = _value(self.parent if is_stated(self.parent, path) else earlier, path)
            if path[:1] != _ENFORCE and not _is_kept(path, old, _value(self.child, path)):
                yield path
            yield from filter(self.differs, _fillers(old if path != _LOCKED else (), self.parent))

    def _overriding_keys(self) -> Iterator[FieldPath]:
        for keys, holds in self.siblings:
            if not (holds and holds(self.parent, self.child)):
                yield from filter(self.differs, keys)

    def new_fixed_texts(self) -> list[tuple[FieldPath, str, Policy | None]]:
        """Those that the parent does not have, or fills in another way."""
        old, new = placeholder_values(self.parent), placeholder_values(self.child)
        inherited = {(fill(text, old), own) for _, text, own in fixed_texts(self.parent)}
        return [
            (path, text, own)
            for path, text, own in fixed_texts(self.child)
            if (fill(text, new), own) not in inherited
        ]

    def text_refusal(self, path: FieldPath, text: str, reason: str) -> BrokenLock:
        message = tr(
            "this would be sent as it is written, and it breaks the locked {lock}: {reason}",
            lock=quoted(self.key),
            reason=reason,
        )
        broken = BrokenLock(path, message, tr("reword it, so that it keeps that rule"), text, True)
        if any(text == inherited for _, inherited, _ in fixed_texts(self.parent)):
            # The text is the parent's, so the fault is in what fills it.
            for filler in filter(self.differs, _fillers(text, self.child)):
                return broken._replace(path=filler, text=None)
        return broken

    def broken(self, earlier: Personality) -> list[BrokenLock]:
        paths = [*self._changed_keys(earlier)] or [*self._overriding_keys()]
        found = [*map(self.refusal, paths)]
        with suppress(ConfigError):  # Text that is too large once filled is an error of its own.
            if self.differs(_ENFORCE) or self.new_fixed_texts():
                found += (one for one in _core.judge_lock(self) if not (paths and one.is_of_a_text))
        return found


def broken_locks(parents: Sequence[Personality], child: Personality) -> list[BrokenLock]:
    """What a persona does against the locks of its parents, once for each key or text.

    A key that a parent locks and does not state keeps what the parents before it gave.
    """
    found: dict[tuple[FieldPath, str | None], BrokenLock] = {}
    distinct = list(dict.fromkeys(parents))
    for index, parent in enumerate(distinct):
        earlier = overlay_all(distinct[: index + 1]) if parent.locked else parent
        for key in parent.locked:
            if path := locked_path(key):
                for broken in Lock(key, path, parent, child).broken(earlier):
                    found.setdefault((broken.path, broken.text), broken)
    return list(found.values())


def comes_from(parent: Personality, broken: BrokenLock, child: Personality) -> bool:
    """Whether a parent gives its child what breaks the lock."""
    given, result = _value(parent, broken.path), _value(child, broken.path)
    if broken.text is not None:
        return any(text == broken.text for _, text in texts(given))
    if isinstance(given, tuple):  # Only a list that may not grow is broken by a parent's items.
        may_not_grow = broken.path in _CLOSED_LISTS and not is_locked(parent, broken.path)
        return bool(given and result) and may_not_grow
    return given is not None and given == result


def with_locked_policies_first(parents: Sequence[Personality], child: Personality) -> Personality:
    """A turn sends the fallback of the first policy that is broken, so no other may go ahead."""
    locking = (parent for parent in dict.fromkeys(parents) if is_locked(parent, _POLICIES))
    kept = set(child.policies)
    first = [policy for parent in locking for policy in parent.policies if policy in kept]
    others = (policy for policy in child.policies if policy not in first)
    return attrs.evolve(child, policies=(*dict.fromkeys(first), *others))
