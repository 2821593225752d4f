"""The rules of the business: `policies`, and `disclose_ai`, which is a policy that we word."""

from collections.abc import Iterator

from ..._core.bundled import locales, words
from ..._core.errors import KeyPath, quoted
from ..._core.model.languages import choose_locale
from ..._core.model.persona import Personality, Policy
from ..._core.model.texts import per_persona, placeholder_values, texts
from ..._core.model.traits import Action, RuleId
from ..._core.model.variables import ByLanguage, fill
from ..._core.translation import tr
from ..reply import disclosure
from ..reply.phrases import Phrases, Tokens
from ..reply.stance import is_denied, is_negated, is_refused
from .context import ReplyContext
from .rule import Checked, Rule, Violation, check_wording

_DISCLOSE_AI = ("behavior", "disclose_ai")
_WORDS_OF_A_CLAIM = 8  # As in "you are talking to a real, live person".
_MOST_NAMED = 3  # Of the required phrases, in a finding.


class ReadyPolicy:
    """A policy with its variables filled, and its phrases ready to match."""

    def __init__(self, policy: Policy, values: dict[str, str]) -> None:
        self.directive = " ".join(fill(policy.directive, values).split())
        self.when = Phrases(fill(phrase, values) for phrase in policy.when)
        self.forbid = Phrases(fill(phrase, values) for phrase in policy.forbid)
        self.require = Phrases(fill(phrase, values) for phrase in policy.require)
        # As in "Say that you are not a doctor", with `require: [doctor]`.
        places = self.require.found_in(Tokens(self.directive)).values()
        self.asks_for_a_denial = any(is_negated(self.directive, place) for place in places)

    def applies_to(self, message: Tokens) -> bool:
        return not self.when or bool(self.when.found_in(message))

    def is_met_by(self, said: Tokens) -> bool:
        return bool(self.require.found_in(said, None if self.asks_for_a_denial else is_denied))


@per_persona
def policies_of(persona: Personality) -> list[ReadyPolicy]:
    values = placeholder_values(persona)
    return [ReadyPolicy(policy, values) for policy in persona.policies]


def _disclosure(locale: str) -> str:
    return str(words(locale)["traits"]["behavior"]["disclose_ai"])


def directives_for(persona: Personality, message: str, locale: str) -> Iterator[str]:
    """Those of the policies that this message of the user's sets off, for the reminder."""
    if message and any(policy.when for policy in persona.policies):
        tokens = Tokens(message)
        yield from (p.directive for p in policies_of(persona) if p.when and p.applies_to(tokens))
    if message and persona.behavior.disclose_ai:
        yield from [_disclosure(locale)] if disclosure.asks_if_an_ai(message) else []


def fallback_of(persona: Personality, path: KeyPath) -> str | ByLanguage | None:
    """That of the policy which a finding's path names."""
    if path == _DISCLOSE_AI:
        return ByLanguage({code: words(code)["ai_disclosure"] for code in locales()})
    return persona.policies[int(path[1])].fallback


def _of_policies(context: ReplyContext) -> Iterator[Violation]:
    reply, conversation = context.reply, context.conversation
    for index, policy in enumerate(policies_of(context.persona)):
        if policy.when and not policy.applies_to(conversation.message_tokens):
            continue
        found = policy.forbid.found_in(reply.tokens, is_refused) if policy.forbid else {}
        for number, span in found.items():
            phrase, span = reply.unmarked.text[slice(*span)], reply.unmarked.as_written(span)
            message = tr("{phrase} is forbidden by a policy", phrase=quoted(phrase))
            path = ("policies", index, "forbid", number)
            yield Violation(message, path, span.start, phrase, help=policy.directive)
        if policy.require and not any(map(policy.is_met_by, (reply.tokens, conversation.said))):
            named = ", ".join(map(quoted, policy.require.written[:_MOST_NAMED]))
            message = tr("a policy requires a phrase such as {phrases}", phrases=named)
            required = ("policies", index, "require")
            yield Violation(message, required, is_absence=True, help=policy.directive)


def _of_disclosure(context: ReplyContext) -> Iterator[Violation]:
    directive, prose = _disclosure(choose_locale(context.persona)), context.reply.prose
    message, is_asked = context.message, disclosure.asks_if_an_ai(context.message)
    opens = context.reply.position.is_first
    if disclosure.claims_to_be_a_person(prose) or (
        is_asked and opens and disclosure.says_yes_to(message, prose, "person")
    ):
        yield Violation(tr("the bot says that it is a person"), _DISCLOSE_AI, help=directive)
    elif is_asked and not any(
        disclosure.admits_to_an_ai(text) or disclosure.says_yes_to(message, text, "machine")
        for text in (context.reply.shown, context.conversation.chat.said)
    ):
        message = tr("the user asked whether this is an AI, and the reply does not say so")
        yield Violation(message, _DISCLOSE_AI, is_absence=True, help=directive)


class BrokenPolicy(Rule):
    id = RuleId.POLICY
    summary = (
        "It has a phrase that a policy forbids, even in quotes or code, or none of those that it "
        "requires. Under `disclose_ai`, it claims to be a person, or was asked and does not say "
        "that it is an AI."
    )
    action = Action.BLOCK
    applies_to_author = True

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        if context.persona.policies:
            yield from _of_policies(context)
        if context.persona.behavior.disclose_ai:
            yield from _of_disclosure(context)

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        say, values = check_wording(locale), placeholder_values(persona)
        for index, policy in enumerate(persona.policies):
            if policy.forbid or policy.require:
                parts = {"when": policy.when, "forbid": policy.forbid, "require": policy.require}
                parts["fallback"] = tuple(text for _, text in texts(policy.fallback))
                filled = {say[part]: [fill(t, values) for t in own] for part, own in parts.items()}
                yield Checked(
                    fill(policy.directive, values),
                    (("policies", index),),
                    is_partial=True,
                    needs_message=bool(policy.when),
                    lists=tuple((label, own) for label, own in filled.items() if own),
                )
        if persona.behavior.disclose_ai:
            lists = ((say["fallback"], [words(locale)["ai_disclosure"]]),)
            yield Checked(say["disclose_ai"], (_DISCLOSE_AI,), is_partial=True, lists=lists)

    def reach(self, persona: Personality) -> int:
        reaches = [max(p.forbid.reach, p.require.reach) for p in policies_of(persona)]
        return max([*reaches, _WORDS_OF_A_CLAIM if persona.behavior.disclose_ai else 0])
