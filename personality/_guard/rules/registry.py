"""The list of reply rules. The reminder, the check, tidying, `Turn` and the docs loop over it."""

from .debris import LEAKED_THOUGHTS, LEAKED_TOOL_CALL, NAME_LABEL, SPEAKS_AS_USER
from .emoji import EMOJI
from .foreign_link import FOREIGN_LINK
from .layout import LAYOUT
from .leaks import LEAKED_PROMPT, LEAKED_REMINDER
from .markup import MARKUP, STAGE_DIRECTION
from .policy import POLICY
from .repeated import REPEATED
from .rule import Rule
from .too_long import CUT_SHORT, EMPTY_REPLY, TOO_LONG, TOO_MANY_QUESTIONS
from .unknown_figure import UNKNOWN_FIGURE
from .wording import AVOIDED_PHRASE, COPIED_SAMPLE, UNFILLED_PLACEHOLDER
from .wrong_address import WRONG_ADDRESS
from .wrong_language import WRONG_LANGUAGE

# In the order of their findings.
RULES: tuple[Rule, ...] = (
    EMPTY_REPLY,
    TOO_LONG,
    EMOJI,
    MARKUP,
    LAYOUT,
    WRONG_LANGUAGE,
    WRONG_ADDRESS,
    AVOIDED_PHRASE,
    COPIED_SAMPLE,
    UNFILLED_PLACEHOLDER,
    LEAKED_REMINDER,
    TOO_MANY_QUESTIONS,
    POLICY,
    FOREIGN_LINK,
    UNKNOWN_FIGURE,
    LEAKED_THOUGHTS,
    LEAKED_TOOL_CALL,
    LEAKED_PROMPT,
    NAME_LABEL,
    SPEAKS_AS_USER,
    STAGE_DIRECTION,
    REPEATED,
    CUT_SHORT,
)
RULES_BY_ID: dict[str, Rule] = {rule.id: rule for rule in RULES}

# Trials on models chose this order. A new rule needs no place in it.
_OPENING_THE_REMINDER = (
    WRONG_LANGUAGE,
    WRONG_ADDRESS,
    MARKUP,
    LAYOUT,
    EMOJI,
    AVOIDED_PHRASE,
    TOO_LONG,
)
IN_REMINDER_ORDER = tuple(dict.fromkeys((*_OPENING_THE_REMINDER, *RULES)))
