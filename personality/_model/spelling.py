"""Which word an author meant."""

from collections.abc import Collection

FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
OTHER_SPELLINGS = {"colloquial": "coloquial"}

# Words, mostly Spanish, that a similarity match misses or gets wrong. Suggested, never accepted.
_SYNONYMS = {
    "personalidad": "personality",
    "historia": "backstory",
    "trasfondo": "backstory",
    "experiencia": "expertise",
    "tono": "tone",
    "idioma": "language",
    "idiomas": "languages_supported",
    "directivas": "custom_directives",
    "reglas": "custom_directives",
    "plantillas": "templates",
    "comportamiento": "behavior",
    "manías": "quirks",
    "frases": "catchphrases",
    "saludo": "greeting",
    "amigable": "friendly",
    "amable": "friendly",
    "breve": "concise",
    "ninguno": "none",
    "nada": "none",
    "viñetas": "bullet_points",
    "usuario": "user",
    "pregunta": "user",
    "respuesta": "reply",
    "informal": "casual",
    "normal": "concise",
    "sí": "true",
    "si": "true",
}


def squash(word: object) -> str:
    """Reduce a key or choice to what tells it from the others: no case, spaces, `-` or `_`."""
    text = "".join(str(word).lower().split()).replace("-", "").replace("_", "")
    return OTHER_SPELLINGS.get(text, text)


def closest(word: object, names: Collection[str], cutoff: float = 0.6) -> str | None:
    import difflib  # Only mistakes need it.

    typed = str(word)[:60].strip().lower()
    if (translated := _SYNONYMS.get(typed)) in names:
        return translated
    return next(iter(difflib.get_close_matches(typed, names, 1, cutoff)), None)


def suggest(word: object, names: Collection[str]) -> str:
    """The help line for a word that is not one of `names`."""
    guess = closest(word, names)
    return f"{f'did you mean `{guess}`? ' if guess else ''}Choices: {', '.join(names)}"
