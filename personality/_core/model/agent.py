# ruff: noqa: RUF009 (`doc` makes an attrs field, not a shared default)
"""An agent's config as frozen values: the part that this library reads."""

import copy
import re
from typing import Any

from attrs import field, frozen

from ..errors import KeyPath
from .conversion import doc
from .fields import HostShaped, lookup
from .persona import Personality
from .traits import ActionKind

_MAX_NAME = 1000
# Where options or a key begin: at a separator, at `word=`, or at something shaped like a key.
_NOT_THE_NAME = re.compile(
    r"[?#;,&|{]|\s\S*[:=]|[^\w/\\]?[\w-]*="
    r"|\W?\b(?i:bearer |(?:api[ _-]?)?key\W|token\W|secret\W|password\W)"
    r"|\W?\b(?:sk|gsk|hf|xai|pplx|r8)[-_][\w-]{12}|\W?\bAIza"
)


def without_location(name: str | None) -> str | None:
    """A model's or provider's name, less its folder and options; None if it is an address."""
    if name is None:
        return None
    name = _NOT_THE_NAME.split(name.strip()[:_MAX_NAME])[0].strip()
    is_file = re.search(r"\.(gguf|ggml|bin|safetensors|onnx|pt|pth|ckpt|llamafile)$", name, re.I)
    if re.fullmatch(r"\w[\w-]*/\w[\w.:-]*", name) and not is_file:
        return name  # A hub's `owner/model`.
    if not is_file and re.search(r"://|:\d{2,5}(/|$)|.@(?!\d{3,}$|latest$)", name):
        return None  # A server's address.
    return re.split(r"[/\\]", name.rstrip("/\\"))[-1] or None


def _safe_repr(name: str | None) -> str:
    return repr(without_location(name))


@frozen(kw_only=True)
class Identity:
    id: str | None = doc("Unique in the fleet. The folder's name if left out.")
    name: str | None = doc("The name that people see. If left out, the persona's name or the id.")
    version: str | None = doc("A semantic version, such as `1.0.0`.")
    enabled: bool = doc("Discovery skips the agent when false.", default=True)
    template: bool = doc("Discovery skips the agent when true.", default=False)
    description: str | None = doc("What the agent is for.")
    tags: tuple[str, ...] = doc("Labels for grouping agents.", default=())


@frozen(kw_only=True)
class Llm(HostShaped):
    provider: str | None = doc("Who serves the model.", repr=_safe_repr)
    model: str | None = doc("The model's name.", repr=_safe_repr)


@frozen(kw_only=True)
class Memory(HostShaped):
    enabled: bool = doc("Whether the bot remembers the conversation.", default=False)
    window_size: int | None = doc("How many recent messages it keeps.")


@frozen(kw_only=True)
class Skills:
    enabled: bool = doc("Whether the runtime loads skills.", default=False)
    path: str = doc("The folder that holds the skills.", default="skills/")
    categories: tuple[str, ...] = doc("The categories to load. Empty means all.", default=())


@frozen(kw_only=True)
class SharedKnowledge:
    enabled: bool = doc("Whether the bot uses the fleet's knowledge.", default=False)
    dir: str = doc("The shared folder.", default="knowledges")
    db_path: str = doc("The shared index.", default="knowledges/data/knowledge.db")


@frozen(kw_only=True)
class Tool(HostShaped):
    enabled: bool = doc("Whether the bot may use this tool.", default=False)


@frozen(kw_only=True)
class Tools(HostShaped):
    shared_knowledge: SharedKnowledge = doc(
        "Knowledge that all the agents share.", default=SharedKnowledge()
    )
    # Not a key: the names of the tools whose `tools.<name>.enabled` is true.
    enabled: tuple[str, ...] = ()


@frozen(kw_only=True)
class ScheduledAction:
    # Here and in a schedule, targets and rooms stay out of the repr: a webhook's URL is a secret.
    kind: ActionKind | None = doc("What the runtime does.")
    target: str | None = doc("The message, the tool's name or the prompt.", repr=False)


@frozen(kw_only=True)
class OnFailure:
    notify_room: str | None = doc("The room that hears of a failure.", repr=False)
    escalate_to: str | None = doc("Who takes over after a failure.", repr=False)


@frozen(kw_only=True)
class Schedule:
    name: str | None = doc("The job's name.")
    cron: str | None = doc("When it runs: cron, `@daily` or `@every 1h30m`.")
    action: ScheduledAction = doc("What the job does.", default=ScheduledAction())
    output_room: str | None = doc("The room that gets the result.", repr=False)
    on_failure: OnFailure = doc("What happens when the job fails.", default=OnFailure())


@frozen(kw_only=True)
class AgentConfig:
    """The typed part of an agent's config.yaml. `get` reaches the rest."""

    agent: Identity = doc("Who the agent is.", default=Identity())
    personality: Personality = doc("How the agent speaks.", default=Personality())
    llm: Llm = doc("The language model.", default=Llm())
    memory: Memory = doc("Conversation memory.", default=Memory())
    skills: Skills = doc("Packaged abilities.", default=Skills())
    tools: Tools = doc("The tools, each under its name.", default=Tools())
    schedules: tuple[Schedule, ...] = doc("Jobs that run at set times.", default=())
    # Holds the host's secrets, so it stays out of the repr.
    _data: object = field(default=None, repr=False, eq=False)

    def get(self, path: str | KeyPath, default: Any = None) -> Any:
        """Plain data at a path of the file as it was written, the host's sections included."""
        return copy.deepcopy(lookup(self._data, path, default))
