import pytest
from hypothesis import given
from jsonschema import Draft7Validator

from personality import (
    ConfigError,
    Document,
    dump_personality,
    json_schema,
    load_document,
    parse_agent_config,
    parse_personality,
)

from ..support import ROOT, personas

VALIDATOR = Draft7Validator(json_schema())


def test_the_schema_is_valid_and_describes_its_fields():
    schema = json_schema()
    Draft7Validator.check_schema(schema)
    tone = schema["else"]["properties"]["tone"]
    assert tone["description"]
    assert "direct" in tone["anyOf"][0]["enum"]


def test_every_bundled_file_validates():
    for path in [*ROOT.glob("examples/**/*.yaml"), ROOT / "templates/agent/config.yaml"]:
        if path.name != "casos.yaml":  # The clinic's cases are no persona.
            VALIDATOR.validate(load_document(path).get(()))


@given(personas)
def test_every_persona_validates(persona):
    data = Document.parse(dump_personality(persona)).get(())
    VALIDATOR.validate(data)
    VALIDATOR.validate(data["personality"])


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("tone: DIRECT\nrole: 2024\nexpertise: linux\nlimitations:\nx-a: 1", True),
        ("communication: {formality: colloquial, response_style: Bullet Points}", True),
        ("behavior: {proactive: yes}\ncustom_directives: ['a', Rule: b]", True),
        ("extends: [devops]\nexpertise: {replace: [a]}", True),
        ("agent: {id: a, mine: 1}\nssh: [1]\ntools: {timeout: 3, web: {enabled: on}}", True),
        ("templates: {greeting: {name}}", True),
        ("agent: {}\ntools: [a]\nllm: m\nmemory: true", True),
        ("tone: loud", False),
        ("rol: a", False),
        ("role: [a]", False),
        ("personality: {humor: none}", False),
        ("behavior: {proactive: 1}", False),
        ("expertise: {a: b}", False),
        ("sample_exchanges: [{user: a}]", False),
        ("agent: {enabled: maybe}", False),
        ("agent: {}\nschedules: [{action: {kind: dance}}]", False),
    ],
)
def test_the_schema_and_the_loader_agree(text, valid):
    try:
        loads = bool((parse_agent_config if text.startswith("agent") else parse_personality)(text))
    except ConfigError:
        loads = False
    assert loads == VALIDATOR.is_valid(Document.parse(text).get(())) == valid
