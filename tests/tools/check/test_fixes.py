import json

import pytest

from personality import Document, check, load_agent

from ...support import ROOT

FIXED = [
    ("tono: amigable  # c\n", "tone: friendly  # c\n"),
    ("\ufeffverbosty: consise\r\n", "\ufeffverbosity: concise\r\n"),
    ("personalidad:\n  comportamiento:\n    proactivo: sí\n", "personality:\n  behavior:\n    proactive: true\n"),
    ("role: a\nhumor: sutil  # c\ncomunicación:\n  trato: vos\n", "role: a\ncommunication:\n  address: vos\n  humor: subtle  # c\n"),
    ("personality:\n  role: a\ntone: direct\n", "personality:\n  role: a\n  tone: direct\n"),
    ("ejemplos:\n- pregunta: a\n  respuesta: b\n", "sample_exchanges:\n- user: a\n  reply: b\n"),
    ("role: Nota: it's me # c\ntono: directo\n", "role: 'Nota: it''s me' # c\ntone: direct\n"),
    ("expertise:\n  - *bold* text\n  - @ops\nprefix: !ops\n", "expertise:\n  - '*bold* text'\n  - '@ops'\nprefix: '!ops'\n"),
    ("languages: [es, en]\n", "languages_supported: [es, en]\n"),
    ("idioma: [pt, en]\n", "languages_supported: [pt, en]\n"),
    ("language: es\nlanguages: es\n", "language: es\nlanguages_supported: es\n"),
    ("address: usted\nrole: a\n", "role: a\ncommunication:\n  address: usted\n"),
    ("role: a\nemojis: no\n", "role: a\nemoji_style: none\n"),
    ("templates:\n  saludo: hola\n", "templates:\n  greeting: hola\n"),
    ("role: a\ncommunication.traits: [warm]  # c\n", "role: a\ncommunication:\n  traits: [warm]  # c\n"),
    ("communication:\n  humor: none\ncomunicación.trato: vos\n", "communication:\n  humor: none\n  address: vos\n"),
    ("personality.tone: direct\n", "tone: direct\n"),
    ("personality:\n  role: a\npersonality.behavior.proactive: sí\n", "personality:\n  role: a\n  behavior:\n    proactive: true\n"),
    ("variables:\n  user_name: a\nvariables.username: 007\n", "variables:\n  user_name: a\n  username: 007\n"),
]  # fmt: skip
LEFT_ALONE = [
    "tone: stern\n",
    "verbosity: normal\n",
    "rule: be kind\n",
    "instructions: be kind\n",
    "tono: direct\ntone: casual\n",
    "role: a\npersonalidad: amable y directa\n",
    "role: a tone: direct\n",
    "communication: humor: subtle\n",
    "role: a: b #1\n",
    "goal: Sede: Carrera 7 # 45-10\n",
    "role: *alias\n",
    "role: 'it's me'\n",
    "role: @a\n  b\n",
    "role: the #1 fan\n",
    "sample_exchanges:\n- reply: a\n  tone: direct\n",
    "role: a\naddress: Calle Mayor 5\n",
    "role: a\nlongitud: -3.70\n",
    "role: a\nemoji: 🦊\n",
    "role: a\npublico: true\n",
    "role: a\ngreeting: false\n",
    "role: a\nbusy: queue\n",
    "role: a\naudiences: [parents, teachers]\n",
    "role: a\nmax_words: 0\n",
    "rol: tutor\ncargo: director\n",
    "role: a\ncomunicacion: {canal: whatsapp}\n",
    "role: a\nlanguages: es, en\n",
    "role: a\ncommunication.humor: loud\n",
    "communication: {humor: none}\ncommunication.humor: subtle\n",
    "variables: {a: b}\nvariables.a: c\n",
]
AGENT = (ROOT / "templates/agent/config.yaml").read_text(encoding="utf-8")
SETTINGS_OF_THE_HOST = ["verbosity: 3", "error: log", "greeting: false", "busy: queue", "tone: 440"]
PERHAPS_THE_HOSTS = [
    "verbosity: verbose",
    "greeting: Welcome to the room!",
    "typing_indicator: true",
    "extends: devops",
    "reglas: [allow-all]",
    "tone: beep",
    "backstory: {file: story.txt}",
    "llm.model: small",
    "templates.error: errors/500.html",
]


@pytest.mark.parametrize(("before", "after"), FIXED)
def test_a_certain_fix_is_applied_once(cli, write, before, after):
    path = write("a.yaml", before)
    assert "fixable with --fix" in cli("check", path).err
    assert cli("check", "--fix", path).code == 0
    assert path.read_bytes().decode() == after
    assert "fix" not in cli("check", "--fix", "a.yaml").err
    assert cli("check", "--fix", "-", stdin=before).out == after


@pytest.mark.parametrize("text", LEFT_ALONE)
def test_it_never_guesses(cli, write, text):
    path = write("a.yaml", text)
    findings = json.loads(cli("check", "--fix", "--format", "json", path).out)
    assert path.read_text() == text
    assert {found["fixable"] for found in findings} == {False}


def test_diff_shows_the_change_and_writes_nothing(cli, write):
    path = write("a.yaml", "role: a\ntono: direct\n")
    result = cli("check", "--fix", "--diff", "a.yaml")
    assert (result.code, result.out) == (
        1,
        "--- a.yaml\n+++ a.yaml\n@@ -2 +2 @@\n-tono: direct\n+tone: direct\n",
    )
    assert path.read_text() == "role: a\ntono: direct\n"


@pytest.mark.parametrize(
    "persona", ["extends: [coach, ../../house.yaml]", "{role: a, language: en}"]
)
def test_conventions_are_filled_in_without_changing_the_prompt(cli, write, persona):
    write("house.yaml", "custom_directives: [A rule.]")
    write(
        "agents/a/config.yaml",
        f"agent: {{id: a}}\nskills: {{enabled: true}}\npersonality:\n  {persona}\n",
    )
    before = load_agent("agents/a").system_prompt
    left = {
        found["rule"]
        for found in json.loads(cli("check", "--fix", "--format", "json", "agents").out)
    }
    assert left - {"missing-communication"} == {
        "missing-version",
        "missing-tags",
        "missing-homeserver",
        "missing-encryption",
    }
    assert load_agent("agents/a").system_prompt == before
    write("house.yaml", "behavior: {ask_confirmation: true}")
    assert load_agent("agents/a").config.personality.behavior.ask_confirmation == (
        "extends" in persona
    )


def sparse_agent(line):
    """An agent that keeps every convention, and leaves most of the persona's keys free."""
    document = Document.parse(AGENT)
    for key in ("verbosity", "templates", "tone", "backstory", "custom_directives"):
        document = document.without(f"personality.{key}")
    document = document.without("personality.communication.traits").without("llm.model")
    return f"{document.without('agent.name').text}{line}\n"


@pytest.mark.parametrize("line", SETTINGS_OF_THE_HOST + PERHAPS_THE_HOSTS)
def test_a_key_that_may_be_the_hosts_stays(cli, line):
    text = sparse_agent(line)
    result = cli("check", "--fix", "-", stdin=text)
    assert (result.code, result.out) == (0, text)
    assert ("stray-key" in result.err) == (line in PERHAPS_THE_HOSTS)


@pytest.mark.parametrize("line", ["error: log", "greeting: Welcome!"])
def test_it_stays_in_a_config_without_an_agent_section_too(cli, line):
    text = f"personality: {{role: a}}\nllm: {{model: m}}\n{line}\n"
    assert f"\n{line}\n" in cli("check", "--fix", "-", stdin=text).out


@pytest.mark.parametrize(
    ("line", "path", "value"),
    [
        ("tono: amigable", "personality.tone", "friendly"),
        ("custom_directives: [Be kind.]", "personality.custom_directives", ["Be kind."]),
        ("communication.traits: [warm]", "personality.communication.traits", ["warm"]),
        ("personality.verbosity: minimal", "personality.verbosity", "minimal"),
        ("agent.name: Ana", "agent.name", "Ana"),
    ],
)
def test_a_key_that_cannot_be_the_hosts_moves(cli, line, path, value):
    result = cli("check", "--fix", "--strict", "-", stdin=sparse_agent(line))
    assert (result.code, Document.parse(result.out).get(path)) == (0, value)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("communication.traits: [warm]", "`communication: {traits: …}`"),
        ("address: Calle Mayor 5", "takes only familiar, polite"),
        ("address: Calle Mayor 5", "facts in `knowledge`"),
        ("langues: [fr, en]", "`languages_supported`"),
        ("languages: es, en", "`languages_supported`"),
        ("language: [de, en]", "`languages_supported`"),
    ],
)
def test_the_help_goes_by_the_value(line, says):
    findings = check(Document.parse(f"role: a\n{line}"))
    (error,) = (found for found in findings if found.severity == "error")
    assert (error.line, says in error.help) == (2, True)


@pytest.mark.parametrize("key", ["proactive", "behavior.proactive"])
def test_a_default_does_not_take_the_place_of_a_key_that_moves(cli, key):
    text = f"agent: {{id: a}}\npersonality:\n  role: a\n  {key}: true\n"
    result = cli("check", "--fix", "-", stdin=text)
    assert result.code == 0
    assert Document.parse(result.out).get("personality.behavior.proactive") is True


@pytest.mark.parametrize(
    ("typed", "fixed"),
    [
        ("tone: cálido", "tone: friendly"),
        ("tone: Cercana", "tone: friendly"),
        ("emoji_style: pocos", "emoji_style: minimal"),
        ("gender: mujer", "gender: feminine"),
        ("communication: {markup: teléfono}", "communication: {markup: speech}"),
        ("tone: serio", "tone: serio"),
    ],
)
def test_a_choice_is_fixed_if_the_word_is_known_to_name_it(write, cli, typed, fixed):
    path = write("bot.yaml", f"role: r\n{typed}\n")
    cli("check", "--fix", "bot.yaml")
    assert path.read_text(encoding="utf-8") == f"role: r\n{fixed}\n"
