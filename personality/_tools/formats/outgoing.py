"""What goes into a format's `write`, and what comes out of it."""

import json

import attrs

from ..._core.model.persona import Personality
from ..._core.model.texts import display_name, placeholder_values
from ..._core.model.variables import fill
from ..._core.render.prompt import build_system_prompt


@attrs.frozen
class Outgoing:
    """A persona on its way to another tool, with an agent's base prompt if it has one."""

    persona: Personality
    base: str = ""
    model: str | None = None

    @property
    def prompt(self) -> str:
        return build_system_prompt(self.base, self.persona)

    def filled(self, text: str | None) -> str:
        return fill(text or "", placeholder_values(self.persona)).strip()

    @property
    def role(self) -> str:
        return " ".join(self.filled(self.persona.role).split())

    @property
    def name(self) -> str:
        """What to list it as, in a tool that needs a name."""
        return display_name(self.persona) or self.role[:60].strip() or "Assistant"


@attrs.frozen
class Exported:
    text: str
    notes: tuple[str, ...] = ()


def as_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"
