"""An agent's config as frozen values: the part that this library reads."""

import copy
import re
from typing import Any

from attrs import field, frozen

from .._errors import KeyPath
from .conversion import strict
from .fields import HostShaped, doc, lookup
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
    id: str | None = field(
        default=None,
        converter=strict,
        metadata=doc("Unique in the fleet. The folder's name if left out."),
    )
    name: str | None = field(
        default=None,
        converter=strict,
        metadata=doc("The name that people see. If left out, the persona's name or the id."),
    )
    version: str | None = field(
        default=None, converter=strict, metadata=doc("A semantic version, such as `1.0.0`.")
    )
    enabled: bool = field(
        default=True, converter=strict, metadata=doc("Discovery skips the agent when false.")
    )
    template: bool = field(
        default=False, converter=strict, metadata=doc("Discovery skips the agent when true.")
    )
    description: str | None = field(
        default=None, converter=strict, metadata=doc("What the agent is for.")
    )
    tags: tuple[str, ...] = field(
        default=(), converter=strict, metadata=doc("Labels for grouping agents.")
    )


@frozen(kw_only=True)
class Llm(HostShaped):
    provider: str | None = field(
        default=None, repr=_safe_repr, converter=strict, metadata=doc("Who serves the model.")
    )
    model: str | None = field(
        default=None, repr=_safe_repr, converter=strict, metadata=doc("The model's name.")
    )


@frozen(kw_only=True)
class Memory(HostShaped):
    enabled: bool = field(
        default=False, converter=strict, metadata=doc("Whether the bot remembers the conversation.")
    )
    window_size: int | None = field(
        default=None, converter=strict, metadata=doc("How many recent messages it keeps.")
    )


@frozen(kw_only=True)
class Skills:
    enabled: bool = field(
        default=False, converter=strict, metadata=doc("Whether the runtime loads skills.")
    )
    path: str = field(
        default="skills/", converter=strict, metadata=doc("The folder that holds the skills.")
    )
    categories: tuple[str, ...] = field(
        default=(), converter=strict, metadata=doc("The categories to load. Empty means all.")
    )


@frozen(kw_only=True)
class SharedKnowledge:
    enabled: bool = field(
        default=False, converter=strict, metadata=doc("Whether the bot uses the fleet's knowledge.")
    )
    dir: str = field(default="knowledges", converter=strict, metadata=doc("The shared folder."))
    db_path: str = field(
        default="knowledges/data/knowledge.db", converter=strict, metadata=doc("The shared index.")
    )


@frozen(kw_only=True)
class Tool(HostShaped):
    enabled: bool = field(
        default=False, converter=strict, metadata=doc("Whether the bot may use this tool.")
    )


@frozen(kw_only=True)
class Tools(HostShaped):
    shared_knowledge: SharedKnowledge = field(
        default=SharedKnowledge(),
        converter=strict,
        metadata=doc("Knowledge that all the agents share."),
    )
    # Not a key: the names of the tools whose `tools.<name>.enabled` is true.
    enabled: tuple[str, ...] = field(default=(), converter=strict)


@frozen(kw_only=True)
class Action:
    # Here and in a schedule, targets and rooms stay out of the repr: a webhook's URL is a secret.
    kind: ActionKind | None = field(
        default=None, converter=strict, metadata=doc("What the runtime does.")
    )
    target: str | None = field(
        default=None,
        repr=False,
        converter=strict,
        metadata=doc("The message, the tool's name or the prompt."),
    )


@frozen(kw_only=True)
class OnFailure:
    notify_room: str | None = field(
        default=None,
        repr=False,
        converter=strict,
        metadata=doc("The room that hears of a failure."),
    )
    escalate_to: str | None = field(
        default=None, repr=False, converter=strict, metadata=doc("Who takes over after a failure.")
    )


@frozen(kw_only=True)
class Schedule:
    name: str | None = field(default=None, converter=strict, metadata=doc("The job's name."))
    cron: str | None = field(
        default=None,
        converter=strict,
        metadata=doc("When it runs: cron, `@daily` or `@every 1h30m`."),
    )
    action: Action = field(default=Action(), converter=strict, metadata=doc("What the job does."))
    output_room: str | None = field(
        default=None, repr=False, converter=strict, metadata=doc("The room that gets the result.")
    )
    on_failure: OnFailure = field(
        default=OnFailure(), converter=strict, metadata=doc("What happens when the job fails.")
    )


@frozen(kw_only=True)
class AgentConfig:
    """The typed part of an agent's config.yaml. `get` reaches the rest."""

    agent: Identity = field(default=Identity(), converter=strict, metadata=doc("Who the agent is."))
    personality: Personality = field(
        default=Personality(), converter=strict, metadata=doc("How the agent speaks.")
    )
    llm: Llm = field(default=Llm(), converter=strict, metadata=doc("The language model."))
    memory: Memory = field(default=Memory(), converter=strict, metadata=doc("Conversation memory."))
    skills: Skills = field(default=Skills(), converter=strict, metadata=doc("Packaged abilities."))
    tools: Tools = field(
        default=Tools(), converter=strict, metadata=doc("The tools, each under its name.")
    )
    schedules: tuple[Schedule, ...] = field(
        default=(), converter=strict, metadata=doc("Jobs that run at set times.")
    )
    # Holds the host's secrets, so it stays out of the repr.
    _data: object = field(default=None, repr=False, eq=False)

    def get(self, path: str | KeyPath, default: Any = None) -> Any:
        """Plain data at a path of the file as it was written, the host's sections included."""
        return copy.deepcopy(lookup(self._data, path, default))
