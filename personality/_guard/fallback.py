"""What a blocked turn sends in place of its reply."""

from collections.abc import Sequence

from .._core.bundled import locales, words
from .._core.errors import Diagnostic, KeyPath
from .._core.model.languages import base_language, choose_locale, in_language
from .._core.model.texts import placeholder_values
from .._core.model.variables import ByLanguage, fill, likely_placeholders
from .checking import blocking_rules, context_of, run_rules
from .reply.reply import Reply
from .rules.context import Conversation
from .rules.policy import fallback_of
from .rules.registry import POLICY
from .rules.wrong_language import allowed_languages


def _language(conversation: Conversation) -> str:
    """The one that a reply should have been in."""
    allowed = allowed_languages(conversation)
    users = [*conversation.asked_in, conversation.language_so_far]
    fitting = (code for code in users if code and (code in allowed or not allowed))
    return next(fitting, allowed[0] if allowed else choose_locale(conversation.persona))


def _broken_policies(conversation: Conversation, text: str, *, by_absence: bool) -> list[KeyPath]:
    if POLICY not in blocking_rules(conversation.persona):
        return []
    violations = (found.violation for found in run_rules(context_of(conversation, text), [POLICY]))
    return [one.path[:2] for one in violations if one.is_absence == by_absence]


def markers_after(conversation: Conversation, markers: Sequence[str], reply: str) -> str:
    """A blocked attempt's `[HANDOFF]`, to follow a reply that has no marker of its own."""
    rules = blocking_rules(conversation.persona)
    fit = (one for one in markers if not run_rules(context_of(conversation, one), rules))
    return "" if Reply(reply).markers else "".join(f"\n{one}" for one in dict.fromkeys(fit))


def fallback_for(conversation: Conversation, blocks: Sequence[Diagnostic], out: str) -> str:
    """The broken policies' fallbacks, or else the persona's, to follow the text that is `out`.

    A policy whose `require` is still unmet adds its own, so an emergency number is never lost.
    """
    persona, language = conversation.persona, _language(conversation)
    values = placeholder_values(persona)

    def worded(fallback: str | ByLanguage | None) -> str:
        """Nothing, if it has a `{customer}` that no variable fills."""
        text = fill(in_language(persona, fallback, language) or "", values).strip()
        return "" if any(likely_placeholders(text)) else text

    def is_fit(text: str, own: KeyPath = ()) -> bool:
        """One policy's fallback is no way round another policy."""
        return bool(text) and {*_broken_policies(conversation, text, by_absence=False)} <= {own}

    # A host's own check may use any rule id, but it names no key of the persona.
    broken = [found.path[:2] for found in blocks if found.rule == POLICY.id and found.path[1:]]
    texts = [text for key in broken if is_fit(text := worded(fallback_of(persona, key)), key)]
    if not texts:
        own = worded(persona.templates.fallback)
        locale = base_language(language) if language in locales() else choose_locale(persona)
        texts = [own if is_fit(own) else words(locale)["replies"]["fallback"]]
    unmet = _broken_policies(conversation, " ".join([out, *texts]), by_absence=True)
    texts += [worded(fallback_of(persona, key)) for key in unmet]
    fallback = " ".join(dict.fromkeys(filter(None, texts)))
    return (("\n\n" if "\n" in out else " ") if out else "") + fallback
