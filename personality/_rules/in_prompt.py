"""The rules that have sentences in the prompt, in the prompt's order.

They are listed apart so that rendering a prompt loads no others. A test holds this to `RULES`.
"""

from .emoji import EMOJI
from .foreign_link import FOREIGN_LINK
from .layout import LAYOUT
from .markup import MARKUP
from .rule import Rule
from .too_long import TOO_LONG, TOO_MANY_QUESTIONS
from .unknown_figure import UNKNOWN_FIGURE
from .wrong_address import WRONG_ADDRESS
from .wrong_language import WRONG_LANGUAGE

# The language comes last, where a model heeds it most.
IN_PROMPT_ORDER: tuple[Rule, ...] = (
    WRONG_ADDRESS,
    TOO_MANY_QUESTIONS,
    FOREIGN_LINK,
    UNKNOWN_FIGURE,
    LAYOUT,
    MARKUP,
    TOO_LONG,
    EMOJI,
    WRONG_LANGUAGE,
)
