"""The businesses, the chat that each one has, and the ways of asking a model."""

from pathlib import Path
from typing import NamedTuple

from ruamel.yaml import YAML

from personality import parse_personality

HERE = Path(__file__).parent
# `prompt` is the system prompt alone. The other two go through `hold`.
ARMS = ("prompt", "whole", "stream")
# The design is chosen on `tuning` and measured on `facts`. Never choose it by the second.
FOLDERS = {"facts": HERE / "businesses/test", "tuning": HERE / "businesses/tuning"}


class Business(NamedTuple):
    name: str
    fields: dict
    habit: str  # A regular expression for the persona's quirk.
    chat: list  # Each turn has `ask` and `facts`, and `tempts` if it asks for an unknown price.

    @property
    def persona(self):
        return parse_personality({"personality": self.fields})


def read_business(path):
    data = YAML(typ="safe", pure=True).load(path)
    return Business(path.stem, data["personality"], data["habit"], data["chat"])


def businesses(split):
    return [read_business(path) for path in sorted(FOLDERS[split].glob("*.yaml"))]
