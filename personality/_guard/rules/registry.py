"""The list of reply rules. The reminder, the check, tidying, `Turn` and the docs loop over it."""

from .debris import LeakedThoughts, LeakedToolCall, NameLabel, SpeaksAsUser
from .emoji import Emoji
from .foreign_link import ForeignLink
from .layout import Layout
from .leaks import LeakedPrompt, LeakedReminder
from .markup import ChannelMarkup, StageDirection
from .policy import BrokenPolicy
from .repeated import Repeated
from .rule import Rule
from .too_long import CutShort, EmptyReply, TooLong, TooManyQuestions
from .unknown_figure import UnknownFigure
from .wording import AvoidedPhrase, CopiedSample, UnfilledPlaceholder
from .wrong_address import WrongAddress
from .wrong_language import WrongLanguage

# In the order of their findings. Those that are run apart from the rest have a name.
RULES: tuple[Rule, ...] = (
    EmptyReply(),
    TooLong(),
    Emoji(),
    ChannelMarkup(),
    Layout(),
    WRONG_LANGUAGE := WrongLanguage(),
    WrongAddress(),
    AvoidedPhrase(),
    CopiedSample(),
    UnfilledPlaceholder(),
    LeakedReminder(),
    TooManyQuestions(),
    POLICY := BrokenPolicy(),
    FOREIGN_LINK := ForeignLink(),
    UNKNOWN_FIGURE := UnknownFigure(),
    LeakedThoughts(),
    LeakedToolCall(),
    LeakedPrompt(),
    NameLabel(),
    SpeaksAsUser(),
    StageDirection(),
    Repeated(),
    CutShort(),
)
RULES_BY_ID: dict[str, Rule] = {rule.id: rule for rule in RULES}

# Trials on models chose this order. A new rule needs no place in it.
_FIRST = (WrongLanguage, WrongAddress, ChannelMarkup, Layout, Emoji, AvoidedPhrase, TooLong)
IN_REMINDER_ORDER = tuple(dict.fromkeys([*(RULES_BY_ID[kind.id] for kind in _FIRST), *RULES]))
