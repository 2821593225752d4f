"""Everything that is wrong or doubtful in a persona file or an agent's config."""

from .._errors import Diagnostic, in_file_order
from .._read.agent import is_agent_config, read_sections
from .._read.persona import PersonaReader
from .._yaml.editing.document import Document
from .._yaml.parsed import Parsed
from .agent import AGENT_RULES
from .persona import PERSONA_RULES

# After these errors part of the persona is unknown, so nothing can be called missing.
_HIDES_FIELDS = {"missing-parent", "extends-cycle", "too-deep", "needs-quotes"}


def inspect(parsed: Parsed) -> PersonaReader:
    """Read a file and run every rule on it. The reader holds the findings."""
    reader = PersonaReader(parsed)
    blind = not reader.top.keys or any(found.rule in _HIDES_FIELDS for found in reader.findings)
    for persona_rule in PERSONA_RULES:
        persona_rule(reader.persona, reader.place)
    if is_agent_config(reader.top):
        config = read_sections(reader)
        for agent_rule in AGENT_RULES:
            agent_rule(config, reader.top)
    if blind:
        kept = [f for f in reader.findings if f.severity == "error" or "missing-" not in f.rule]
        reader.findings[:] = kept
    return reader


def check(document: Document) -> tuple[Diagnostic, ...]:
    """Every error and warning of a persona file or an agent's config, in file order."""
    return in_file_order(inspect(document._parsed).findings)
