"""The eight traits. Each docstring is the noun that error messages use for the trait."""

from enum import StrEnum


class Tone(StrEnum):
    """A tone."""

    DIRECT = "direct"
    FRIENDLY = "friendly"
    FORMAL = "formal"
    CASUAL = "casual"
    TECHNICAL = "technical"


class Verbosity(StrEnum):
    """A verbosity level."""

    MINIMAL = "minimal"
    CONCISE = "concise"
    DETAILED = "detailed"
    VERBOSE = "verbose"


class EmojiStyle(StrEnum):
    """An emoji style."""

    NONE = "none"
    MINIMAL = "minimal"
    MODERATE = "moderate"
    HEAVY = "heavy"


class ErrorStyle(StrEnum):
    """An error style."""

    TERSE = "terse"
    HELPFUL = "helpful"
    DETAILED = "detailed"


class Formality(StrEnum):
    """A formality level."""

    FORMAL = "formal"
    SEMIFORMAL = "semiformal"
    CASUAL = "casual"
    COLOQUIAL = "coloquial"


class Humor(StrEnum):
    """A humor level."""

    NONE = "none"
    SUBTLE = "subtle"
    MODERATE = "moderate"
    FREQUENT = "frequent"


class PersonalityType(StrEnum):
    """A personality type."""

    ANALYTICAL = "analytical"
    CREATIVE = "creative"
    PRAGMATIC = "pragmatic"
    EMPATHETIC = "empathetic"
    ASSERTIVE = "assertive"


class ResponseStyle(StrEnum):
    """A response style."""

    STRUCTURED = "structured"
    CONVERSATIONAL = "conversational"
    BULLET_POINTS = "bullet_points"
    NARRATIVE = "narrative"
