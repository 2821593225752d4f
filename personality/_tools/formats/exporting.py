"""The formats that can be exported, and what a persona loses on the way."""

from ..._core.errors import expect, problem, quoted
from ..._core.model.conversion import stated
from ..._core.model.persona import Personality
from ..._core.model.spelling import suggest
from ..._core.translation import tr
from . import cards, crewai, eliza, modelfile
from .outgoing import Exported, Outgoing

WRITERS = {
    "card": cards.write,
    "eliza": eliza.write,
    "crewai": crewai.write,
    "modelfile": modelfile.write,
}
_WITH_A_MODEL = ("crewai", "modelfile")
_FOR_THE_RUNTIME = ("thread_replies", "typing_indicator", "acknowledge_receipt")


def _left_behind(persona: Personality, to: str) -> list[str]:
    """The stated fields that no prompt says, and that the other tool has no use for."""
    data = stated(persona)
    names = [f"templates.{kind}" for kind in data.get("templates", ())]
    names += [f"behavior.{key}" for key in data.get("behavior", ()) if key in _FOR_THE_RUNTIME]
    checks = (key for policy in data.get("policies", ()) for key in policy if key != "directive")
    names += [f"policies.{key}" for key in dict.fromkeys(checks)]
    names += [key for key in ("prefix", "locked", "enforce") if key in data]
    names += [
        key for key in ("say_instead", "serious_when") if key in data.get("communication", ())
    ]
    return [name for name in names if not (to == "card" and name == "templates.greeting")]


def export(outgoing: Outgoing, to: str) -> Exported:
    if to not in WRITERS:
        message = tr("{to} is not a format that can be exported", to=quoted(to))
        raise problem("unknown-format", message, suggest(to, WRITERS))
    if not outgoing.prompt.strip():
        message = tr("this persona states nothing for the model, so there is nothing to export")
        raise problem("invalid-export", message)
    written, persona = WRITERS[to](outgoing), outgoing.persona
    notes = list(written.notes)
    if behind := _left_behind(persona, to):
        notes.insert(0, tr("the other tool has no place for: {names}", names=", ".join(behind)))
    guards = {
        "only_known": persona.only_known,
        "behavior.disclose_ai": persona.behavior.disclose_ai,
    }
    if asked := ", ".join(name for name, value in guards.items() if value):
        note = tr(
            "the prompt asks for these, but the other tool will not check them: {names}",
            names=asked,
        )
        notes.append(note)
    if outgoing.model and to not in _WITH_A_MODEL:
        notes.append(tr("this format does not name a model, so the one given was not used"))
    return Exported(written.text, tuple(notes))


def export_personality(personality: Personality, to: str, *, model: str | None = None) -> str:
    """Convert a persona for another tool. `to` is `card`, `eliza`, `crewai` or `modelfile`.

    `model` names the model: a Modelfile needs one, and CrewAI takes one.

    Returns the file's text. Raises `ConfigError` for an unknown format, an empty persona, or text
    that the other tool would interpret.
    """
    expect(personality, Personality, "personality")
    expect(to, str, "to")
    if model is not None:
        expect(model, str, "model")
    return export(Outgoing(personality, model=model), to).text
