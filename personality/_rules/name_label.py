"""A reply that opens like a line of a script: `Marta: Hola`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._errors import quoted
from .._model.persona import Personality
from .._model.texts import display_name, per_persona, placeholder_values
from .._model.variables import fill
from .._reply.lexicon import in_any_language
from .._translation import tr
from .bare_words import words_of
from .rule import Rule, Violation

if TYPE_CHECKING:
    from .context import ReplyContext

# `Marta:`, `**Marta**:`, `[Marta]:`, `### Marta:` and `Marta (sonriendo):`
_LABEL = (
    r"\s*+(?:#++ )?(?P<marks>[*_]*+)[\[<]?(?P<name>[^\n:()*_\[\]<>]{1,60}+)[\]>]?"
    r"(?:\([^\n()]{1,40}\))?(?:(?P=marks) ?:|:(?P=marks))(?![/\d])\s*+"
)


def _is_the_bot(context: ReplyContext, label: str) -> bool:
    said, name = words_of(label), words_of(display_name(context.persona))
    if said and said in (name, name[:1], name[-1:]):
        return True
    # `bot_labels` has "assistant" and the like. `AI: …` may also explain what the user asked about.
    is_generic = " ".join(said) in in_any_language("bot_labels")
    return is_generic and (len(said[0]) > 3 or said[0] not in words_of(context.message))


@per_persona
def _prefix(persona: Personality) -> str:
    return fill(persona.prefix or "", placeholder_values(persona)).strip()


def _prefix_end(context: ReplyContext) -> int:
    prefix = _prefix(context.persona)
    edge = r"(?!\w)" if prefix[-1:].isalnum() else ""
    found = prefix and re.match(rf"\s*+{re.escape(prefix)}{edge}:?\s*+", context.reply.text)
    return found.end() if found else 0


class NameLabel(Rule):
    id = "name-label"
    summary = "It opens with `Marta:`, `Assistant:` or the persona's `prefix`."
    retry_wording = "no_label"

    def opening_to_drop(self, context: ReplyContext) -> int:
        if not context.reply.position.is_first:
            return 0
        label = re.match(_LABEL, context.reply.text)
        if label and _is_the_bot(context, label["name"]) and not context.asks_for("script_words"):
            return label.end()
        return _prefix_end(context)

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        if end := self.opening_to_drop(context):
            label = context.reply.text[:end]
            message = tr("the reply opens with the label {label}", label=quoted(label.strip()))
            yield Violation(message, offset=len(label) - len(label.lstrip()))


NAME_LABEL = NameLabel()
