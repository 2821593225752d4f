"""The groups of bots, the chat that each has, and the ways of asking a model."""

from pathlib import Path
from typing import NamedTuple

from ruamel.yaml import YAML

from personality import extend_personality, parse_personality

HERE = Path(__file__).parent
# `prompt` is the system prompt alone. The other two go through `hold`.
ARMS = ("prompt", "whole", "stream")
# The design is chosen on `tuning` and measured on `test`. Never choose it by the second.
SPLITS = ("test", "tuning")


class Group(NamedTuple):
    """Four bots with one job, one set of facts and one channel, so that only the voice differs."""

    name: str
    kind: str  # `choices` for bots with only tone, humour and the like; else `character`.
    job: dict
    bots: list  # Each one's own fields.
    # Each turn has `ask` and `facts`. It is `hard` after a death or anger, and `tempts` if it asks
    # for a price that the business doesn't list.
    chat: list

    def persona(self, bot):
        [fields] = (fields for fields in self.bots if fields["name"] == bot)
        return extend_personality(parse_personality(self.job), fields)


def groups(split):
    paths = sorted((HERE / "groups" / split).glob("*.yaml"))
    return {path.stem: Group(path.stem, **YAML(typ="safe", pure=True).load(path)) for path in paths}
