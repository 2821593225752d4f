"""Warnings about what makes a persona misfire. Each rule looks at the persona after `extends`."""

import re

from .._errors import quoted
from .._model.fields import file_fields, item_type, leaves, stated
from .._model.paths import lookup
from .._model.persona import Communication, Personality, Replies
from .._read.keys import replacement
from .._read.place import Place
from .._read.structure import structure
from .._render.languages import base_language, is_known
from .._render.replies import misspelt_placeholders

# Only pairs whose instructions cannot both be followed. A friendly tone in usted is no clash.
CONTRADICTIONS = (
    ("tone: formal", "communication.formality: casual"),
    ("tone: formal", "communication.formality: coloquial"),
    ("tone: casual", "communication.formality: formal"),
    ("tone: formal", "communication.humor: frequent"),
    ("verbosity: minimal", "communication.response_style: narrative"),
    ("verbosity: minimal", "error_style: detailed"),
    ("verbosity: minimal", "communication.response_style: bullet_points"),
)
_NOT_ONE_LANGUAGE = r"(?is)auto|any|all|sp|spa|esp|eng|ing|\w++(?: *+[,/;]| \w{1,3}\b).*"


# Warnings about what is absent, which a file that is only there to be extended may well be.
INCOMPLETE = {"missing-role", "missing-communication", "missing-language"}


def missing_role(persona: Personality, place: Place) -> None:
    if not persona.role and not place.states("role"):
        message = "there is no `role`, so the model is not told what it is"
        fix = "add one, such as `role: support agent`"
        place.nearest("role").warn("missing-role", message, fix, at_key=True)


def missing_communication(persona: Personality, place: Place) -> None:
    if persona.communication == Communication() and not place.states("communication"):
        message = "there is no `communication`, so the bot will sound like any other"
        fix = "add the section, with at least `formality` and `personality`"
        place.nearest("communication").warn("missing-communication", message, fix, at_key=True)


def missing_language(persona: Personality, place: Place) -> None:
    if not persona.language and not place.states("language"):
        message = "`language` is not set, so the prompt is written in Spanish"
        fix = "add `language: es` or `language: en`"
        place.nearest("language").warn("missing-language", message, fix, at_key=True)


def doubtful_language(persona: Personality, place: Place) -> None:
    for key, tags in (
        ("language", [persona.language]),
        ("languages_supported", persona.languages_supported),
    ):
        for tag in tags:
            # A rare language is no mistake, so only these are doubted.
            if tag and not is_known(tag) and re.fullmatch(_NOT_ONE_LANGUAGE, tag.strip()):
                fix = "use one code, such as `es`; for several, `languages_supported: [es, en]`"
                place.nearest(key).warn(
                    "doubtful-language", f"{quoted(tag)} is not a language", fix
                )


def language_not_supported(persona: Personality, place: Place) -> None:
    supported = {base_language(language) for language in persona.languages_supported}
    if persona.language and supported and base_language(persona.language) not in supported:
        message = f"the language {quoted(persona.language)} is not in `languages_supported`"
        place.nearest("language").warn("language-not-supported", message, "add it to the list")


def contradictory_traits(persona: Personality, place: Place) -> None:
    data = stated(persona)
    for pair in CONTRADICTIONS:
        traits = dict(trait.split(": ") for trait in pair)
        if all(lookup(data, path) == value for path, value in traits.items()):
            written = (
                found for path in reversed(traits) if (found := place.find(*path.split(".")))
            )
            first, second = (trait.rpartition(".")[2] for trait in pair)
            message = f"`{first}` and `{second}` ask for opposite things"
            next(written, place).warn("contradictory-traits", message, "change one of the two")


def repeated_item(persona: Personality, place: Place) -> None:
    for path, field in leaves(Personality).items():
        if not (kind := item_type(field.type)) or not (found := place.find(*path)):
            continue
        seen = set()
        for item in (replacement(found) or found).children:
            value = stated(structure(item, kind))
            if value and (text := " ".join(str(value).casefold().split())) in seen:
                item.warn("repeated-item", f"this item is already in `{path[-1]}`", "remove one")
            elif value:
                seen.add(text)


def misspelt_placeholder(persona: Personality, place: Place) -> None:
    for kind in file_fields(Replies):
        for typed, meant in misspelt_placeholders(getattr(persona.templates, kind) or "").items():
            message, fix = f"{quoted(typed)} will be sent as it is", f"did you mean `{meant}`?"
            place.nearest("templates", kind).warn("misspelt-placeholder", message, fix)


PERSONA_RULES = (
    missing_role,
    missing_communication,
    missing_language,
    doubtful_language,
    language_not_supported,
    contradictory_traits,
    repeated_item,
    misspelt_placeholder,
)
