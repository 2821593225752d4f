import json
import logging
import re
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from personality import (
    AgentConfig,
    Document,
    build_info,
    check,
    load_agent,
    load_document,
    parse_agent_config,
)
from personality._core.render.replies import as_text

from ...support import ROOT, author_text, errors

SECRET = "s3cr3t"


@pytest.mark.parametrize("locale", ["es", "en", "pt", "fr", "de"])
def test_info_of_an_example(golden_prompt, locale):
    config = load_agent(ROOT / "examples/agents/asistente-2").config
    uptime = timedelta(days=1, minutes=5, seconds=7)
    golden_prompt(build_info(config, uptime=uptime, skill_count=4, locale=locale))


def test_the_runtimes_tools_replace_the_configs():
    config = parse_agent_config("agent: {id: a}\ntools: {ssh: {enabled: true}}")
    assert "**Herramientas**: web_search, b\n" in build_info(config, tools=["web_search", "b"])
    assert "**Herramientas**: ninguna" in build_info(config, tools=[])


@pytest.mark.parametrize(
    ("model", "shown"),
    [
        ("llama3.2:3b", "llama3.2:3b"),
        ("meta-llama/Llama-3.1-8B", "meta-llama/Llama-3.1-8B"),
        (f"/home/{SECRET}/m.gguf", "m.gguf"),
        (f"{SECRET}/m.gguf", "m.gguf"),
        (f"C:\\{SECRET}\\m.gguf", "m.gguf"),
        (f"~/{SECRET}/m/", "m"),
        (f"https://u:a/{SECRET}@host", "sin definir"),
        (f"{SECRET}.internal:8080", "sin definir"),
        (f"gpt-4o api_key:{SECRET}", "gpt-4o"),
        (f"/my {SECRET}/my m.gguf", "my m.gguf"),
        (f"gpt-4;api_key={SECRET}", "gpt-4"),
        (f"gpt-4:token={SECRET}", "gpt-4"),
        (f"gpt-4 sk-{SECRET * 3}", "gpt-4"),
        ("Claude Sonnet", "Claude Sonnet"),
        ("claude@20250101", r"claude\@20250101"),
        (f"https://{SECRET}.org", "sin definir"),
    ],
)
def test_a_model_shows_without_its_location(model, shown):
    config = AgentConfig(llm={"model": model, "provider": model})
    assert f"**Modelo**: {shown}\n" in build_info(config)
    assert SECRET not in build_info(config) + repr(config)


HOST_PATHS = [
    *("matrix.homeserver", "skills.path", "tools.shared_knowledge.db_path", "storage.path"),
    *("tools.shared_knowledge.dir", "schedules.0.output_room"),
]
sections = ["agent", "llm", "llm.tool_use", "matrix", "ssh", "memory", "skills", "tools"]
sections += ["tools.memory", "tools.shared_knowledge", "security", "schedules.0", "extra"]
secret_keys = st.sampled_from(["token", "api_key", "password", "url", "x"])
secret_values = st.recursive(
    st.just(SECRET), lambda part: st.lists(part) | st.dictionaries(secret_keys, part), max_leaves=3
)


@given(st.lists(st.tuples(st.sampled_from(sections), secret_keys, secret_values), max_size=5))
def test_no_planted_secret_gets_out(plants):
    data = {"agent": {"id": "a"}, "skills": {"enabled": True}, "schedules": [{"name": "n"}]}
    for path, value in [
        *((p, "PLACE") for p in HOST_PATHS),
        *((f"{s}.{k}", v) for s, k, v in plants),
    ]:
        *parents, key = path.split(".")
        parent = data
        for step in parents:
            parent = parent[0] if step == "0" else parent.setdefault(step, {})
        parent[key] = value
    document = Document.parse(json.dumps(data))
    config = parse_agent_config(document.text)
    assert "PLACE" not in build_info(config)
    assert SECRET not in f"{build_info(config)} {config!r} {document!r} {check(document)}"


def test_no_secret_in_logs_or_reprs(write, caplog):
    caplog.set_level(logging.DEBUG)
    path = write("a/config.yaml", f"agent: {{id: a, token: {SECRET}}}")
    assert SECRET not in f"{load_agent(path)!r} {load_document(path)!r} {caplog.text}"
    assert caplog.text


@pytest.mark.parametrize(
    "broken",
    [
        "matrix:\n  password: @{0}",
        "matrix:\n  password: *{0}",
        "matrix:\n  dsn: !{0}!x y",
        "matrix:\n\tanything: {0}",
        'matrix:\n  a: "{0}\\q"',
        "matrix:\n  token: {0}\n  token: {0}",
        "ssh:\n  private_key: |\n    {0}\n   {0}\n  x: 1",
        "llm: {{api_key: {0}, model: [a]}}",
        "llm: {0}",
        "tools:\n  gh:\n    enabled: {0}",
        "memory:\n  enabled: maybe # was {0}",
        "personality:\n  api_key: {0}",
    ],
)
def test_no_secret_in_a_diagnostic_or_its_excerpt(cli, write, broken):
    write("config.yaml", "agent: {id: a}\n" + broken.format(SECRET))
    result = cli("check", "config.yaml", tty=True)
    assert re.search(r"error\[|unread-value", result.out)
    assert SECRET not in result.out + result.err


MARKUP = [
    "[a](b)",
    "![a](b)",
    "<b>",
    "\n# a",
    "**",
    "_",
    "`",
    "&amp;",
    "&#35;",
    "~~",
    "\\",
    " ",
    "a",
]


@given(st.lists(st.sampled_from(MARKUP), min_size=1).map("".join).filter(str.strip))
def test_names_stay_text(name):
    info = build_info(AgentConfig(agent={"name": name}))
    heading = MarkdownIt().enable("strikethrough").parse(info)[1]
    assert [(part.type, part.content) for part in heading.children] == [
        ("text", " ".join(name.split()))
    ]


@given(author_text)
def test_a_description_adds_no_line(text):
    info = build_info(AgentConfig(agent={"description": text}))
    assert len(info.splitlines()) == len(build_info(AgentConfig()).splitlines())


def test_bare_addresses_are_not_left_for_autolinking():
    assert as_text("https://a.b www.a.b @room") == r"https\://a.b www\.a.b \@room"


def test_a_negative_uptime_is_an_error():
    (found,) = errors(build_info, AgentConfig(), uptime=timedelta(seconds=-1))
    assert "negative" in found.message


def test_a_plain_persona_gets_plain_info():
    persona = {
        "role": "a_b at {x}",
        "tone": "friendly",
        "variables": {"x": "X"},
        "communication": {"markup": "plain"},
    }
    info = build_info(AgentConfig(agent={"name": "Ana"}, personality=persona))
    assert "\n\nPersonalidad\n\nRol: a_b at X\nTono: amigable\n" in info
    assert set(re.findall(r"<(\w+)", MarkdownIt().render(info))) == {"p"}
