import pytest

from personality import Personality

from ...support import errors, rules
from .support import imported, persona, samples

CREW = "scout:\n  role: >\n    {topic} scout\n  goal: Find\n  backstory: Quick.\n  llm: m\n"
SCOUT = Personality(role="{topic} scout", goal="Find", backstory="Quick.")


def eliza(*conversations):
    examples = [
        [{"name": who, "content": {"text": text}} for who, text in turns] for turns in conversations
    ]
    return imported({"name": "Eve", "messageExamples": examples})


@pytest.mark.parametrize(
    ("speaker", "other", "bio"),
    [("user", "{{user1}}", ["A.", "B."]), ("name", "{{name1}}", "A.\nB.")],
)
def test_eliza_old_and_new(speaker, other, bio):
    turns = [(other, "Hi {{agentName}}"), ("Ada", "Hello"), ("Ada", f"Bye {other}")]
    result = imported(
        {
            "name": "Ada",
            "bio": bio,
            "lore": ["C."],
            "system": "Help.",
            "topics": ["maths"],
            "adjectives": ["exact", "Exact"],
            "knowledge": [
                "It shuts at six.",
                {"id": "1", "content": "No pets."},
                {"path": "a"},
                "b.md",
            ],
            "style": {"all": ["be brief"], "chat": ["be brief", "be kind"], "post": ["no tags"]},
            "messageExamples": [[{speaker: who, "content": {"text": text}} for who, text in turns]],
            "settings": {"secrets": {"KEY": "a b c"}},
            "secrets": {"KEY": "s3cr3t"},
        }
    )
    assert result.personality == Personality(
        name="Ada",
        backstory="A.\nB.\n\nC.",
        expertise=["maths"],
        knowledge=["It shuts at six.", "No pets."],
        communication={"traits": ["exact"], "quirks": ["be brief", "be kind"]},
        sample_exchanges=[{"user": "Hi Ada", "reply": "Hello\nBye {user}"}],
        custom_directives=["Help."],
        variables={"user": "User"},
    )
    assert (result.format, result.lost) == ("ElizaOS character", ("knowledge", "style.post"))
    assert result.dropped == (*result.lost, "settings", "secrets")


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ([("{{name1}}", "hi"), ("{{name2}}", "Eve is awful")], []),
        ([("{{name1}}", "hi"), ("Bob", "Eve is awful")], []),
        ([("{{name1}}", "a"), ("Eve", ""), ("{{name1}}", "b"), ("Eve", "c")], [("b", "c")]),
        ([("{{name1}}", "a"), ("{{name2}}", "b"), ("Eve", "c")], [("b", "c")]),
    ],
)
def test_eliza_makes_no_wrong_pair(turns, expected):
    result = eliza(turns)
    assert (samples(result), result.lost) == (expected, ("messageExamples",))


@pytest.mark.parametrize("speakers", [("Bo", "agent"), ("{{user1}}", "Old"), ("a", "{{agent}}")])
def test_eliza_knows_its_character_by_other_names_and_drops_repeats(speakers):
    turns = list(zip(speakers, "ab", strict=True))
    result = eliza(turns, turns)
    assert (samples(result), result.dropped) == ([("a", "b")], ())


@pytest.mark.parametrize(
    "text",
    [
        CREW,
        "agents:\n" + "".join(f"  {line}\n" for line in CREW.splitlines()),
        "agents:\n- {role: '{topic} scout', goal: Find, backstory: Quick., llm: m}",
        '{\n  // Who\n  "role": "{topic} scout", /* why */ "goal": "Find",\n "backstory": "Quick.", "llm": "a//b",\n}',
    ],
)
def test_crewai_in_each_layout(text):
    result = imported(text)
    assert (result.format, result.personality, result.dropped) == ("CrewAI agent", SCOUT, ("llm",))
    assert "`{topic}`" in result.notes[0]


@pytest.mark.parametrize("role", ["007", "1.50", "true", "{topic}", "2024-01-02"])
def test_crewai_text_stays_as_typed(role):
    assert persona(f"role: {role}\ngoal: g").role == role


def test_crewai_text_is_never_cut():
    assert rules(errors(imported, "a:\n  role: r\n  goal: Be #1")) == ["text-cut"]


def test_crewai_needs_a_key_only_among_several():
    two = CREW + "cook: {role: cook, goal: Cook}"
    assert imported(two, key="scout") == imported(CREW)
    assert "scout, cook" in errors(imported, two)[0].message
    assert "`cook`" in errors(imported, two, key="cok")[0].help
    assert rules(errors(imported, "You are a cook.", key="cook")) == ["unknown-key"]


@pytest.mark.parametrize(
    ("content", "title"),
    [
        (
            {"char_name": "Io", "char_persona": "{{char}} sails.", "char_greeting": "Ahoy", "example_dialogue": "You: a\nIo: b"},
            "Pygmalion character",
        ),
        (
            "name: Io\ncontext: <BOT> sails.\ngreeting: Ahoy\nexample_dialogue: |\n  {{user}}: a\n  {{char}}: b",
            "text-generation-webui character",
        ),
    ],
)  # fmt: skip
def test_pygmalion_and_webui(content, title):
    result = imported(content)
    assert (result.format, result.dropped) == (title, ())
    assert result.personality == Personality(
        name="Io",
        backstory="Io sails.",
        sample_exchanges=[{"user": "a", "reply": "b"}],
        templates={"greeting": "Ahoy"},
    )


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ("SYSTEM You are #1: a cook.", "You are #1: a cook."),
        ('system "You\ncook."', "You\ncook."),
        ('SYSTEM """\r\nSay """hi""" {{ .x }}\r\nFROM me\r\n"""', 'Say """hi""" {{ .x }}\nFROM me'),
    ],
)
def test_a_modelfile(system, expected):
    messages = 'MESSAGE user Soup?\nMESSAGE assistant """Yes."""\nMESSAGE system Be brief.'
    template = 'TEMPLATE """{{ .System }}\nSYSTEM no\n"""'
    result = imported(f"# Mine\nFROM m:7b\nPARAMETER top_k 1\n{system}\n{template}\n{messages}")
    assert result.personality == Personality(
        backstory=expected,
        sample_exchanges=[{"user": "Soup?", "reply": "Yes."}],
        custom_directives=["Be brief."],
    )
    assert (result.format, result.dropped) == (
        "Ollama Modelfile",
        ("FROM", "PARAMETER", "TEMPLATE"),
    )


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('FROM m\nSYSTEM """a\nb', 2),
        ("FROM m\nSYSTEM a\nand b", 3),
        ("FROM m\nPARAMETER a 1", None),
    ],
)
def test_a_modelfile_that_ollama_refuses_or_that_has_no_persona(text, line):
    assert [(found.rule, found.line) for found in errors(imported, text)] == [
        ("invalid-import", line)
    ]


@pytest.mark.parametrize("name", ["SOUL.md", "prompt.txt", "<stdin>"])
@pytest.mark.parametrize(
    "text",
    [
        "# SOUL.md\n\nYou are Io.\n\n## Rules\n- Be brief: no filler\n\n---\n\nStay kind.",
        "From now on you are a pirate.\nSystem errors are your enemy.",
        "Name: Io the sailor\nJob: a guide #1",
        "[Io is a sailor]\nAnswer inside <user> tags.",
        "あなたは船乗りです。",
    ],
)
def test_a_prompt_is_kept_as_prose(text, name):
    result = imported("\ufeff" + text.replace("\n", "\r\n"), name)
    assert (result.personality, result.dropped) == (Personality(backstory=text), ())


@pytest.mark.parametrize("name", ["io.md", "<stdin>"])
def test_front_matter_goes_to_fields(name):
    result = imported("---\nname: Io\nmodel: opus\ntitle: A file\n---\n{{char}} sails a lot.", name)
    assert result.personality == Personality(name="Io", backstory="Io sails a lot.")
    assert set(result.dropped) == {"model", "title"}
