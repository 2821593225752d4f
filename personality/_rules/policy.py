"""The rules of the business: `policies`. The prompt lists their directives in a section."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from .._errors import quoted
from .._model.languages import in_language
from .._model.persona import Personality
from .._model.texts import per_persona, placeholder_values
from .._model.traits import Action
from .._model.variables import ByLanguage, fill
from .._translation import tr
from .rule import Checked, Rule, Violation, check_wording

if TYPE_CHECKING:
    from .._reply.phrases import Phrases, Tokens
    from .context import ReplyContext

_MOST_NAMED = 3  # Of the required phrases, in a finding.


class ReadyPolicy(NamedTuple):
    """A policy with its variables filled, and its phrases ready to match."""

    directive: str
    when: Phrases
    forbid: Phrases
    require: Phrases
    fallback: str | ByLanguage | None
    required_as_written: tuple[str, ...]

    def applies_to(self, message: Tokens) -> bool:
        return not self.when or bool(self.when.found_in(message))


@per_persona
def policies_of(persona: Personality) -> list[ReadyPolicy]:
    from .._reply.phrases import Phrases

    values = placeholder_values(persona)

    def ready(phrases: tuple[str, ...]) -> Phrases:
        return Phrases(fill(phrase, values) for phrase in phrases)

    return [
        ReadyPolicy(
            directive=" ".join(fill(policy.directive, values).split()),
            when=ready(policy.when),
            forbid=ready(policy.forbid),
            require=ready(policy.require),
            fallback=policy.fallback,
            required_as_written=tuple(fill(phrase, values) for phrase in policy.require),
        )
        for policy in persona.policies
    ]


def directives_for(persona: Personality, message: str) -> list[str]:
    """Those of the policies that this message of the user's sets off, for the reminder."""
    if not message or not any(policy.when for policy in persona.policies):
        return []
    from .._reply.phrases import Tokens

    tokens = Tokens(message)
    return [p.directive for p in policies_of(persona) if p.when and p.applies_to(tokens)]


class BrokenPolicy(Rule):
    id = "policy"
    summary = (
        "It has a phrase that a policy forbids, even in quotes or code, or none of those that it "
        "requires."
    )
    applies_to_author = True
    action = Action.BLOCK

    def reach(self, persona: Personality) -> int:
        return max((max(p.forbid.reach, p.require.reach) for p in policies_of(persona)), default=0)

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        say, values = check_wording(locale), placeholder_values(persona)
        for index, policy in enumerate(persona.policies):
            if policy.forbid or policy.require:
                parts = {"when": policy.when, "forbid": policy.forbid, "require": policy.require}
                fallback = in_language(persona, policy.fallback, locale)
                parts["fallback"] = (fallback,) if fallback else ()
                yield Checked(
                    fill(policy.directive, values),
                    (("policies", index),),
                    is_partial=True,
                    needs_message=bool(policy.when),
                    lists=tuple(
                        (say[part], [fill(text, values) for text in texts])
                        for part, texts in parts.items()
                        if texts
                    ),
                )

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        reply = context.reply
        for index, policy in enumerate(policies_of(context.persona)):
            if policy.when and not policy.applies_to(context.conversation.message_tokens):
                continue
            broken = Violation("", help=policy.directive)
            found = policy.forbid.found_in(reply.tokens) if policy.forbid else {}
            for number, span in found.items():
                phrase = reply.text[slice(*span)]
                message, path = (
                    tr("{phrase} is forbidden by a policy", phrase=quoted(phrase)),
                    ("policies", index, "forbid", number),
                )
                yield broken._replace(message=message, path=path, offset=span.start, value=phrase)
            said = (reply.tokens, context.conversation.said_tokens) if policy.require else ()
            if said and not any(map(policy.require.found_in, said)):
                named = ", ".join(map(quoted, policy.required_as_written[:_MOST_NAMED]))
                message = tr("a policy requires a phrase such as {phrases}", phrases=named)
                path_of_all = ("policies", index, "require")
                yield broken._replace(message=message, path=path_of_all, is_absence=True)


POLICY = BrokenPolicy()
