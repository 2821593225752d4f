import re
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
from hypothesis import given

from personality import (
    Personality,
    PersonalityError,
    build_personality_prompt,
    build_system_prompt,
    dump_personality,
    example_names,
    load_example,
    load_personality,
)
from personality._bundled import locales, words
from personality._model.fields import is_choice, item_type, leaves, plain_type
from personality._render.fragments import SECTIONS

from ..support import ROOT, author_text, errors, persona_with, personas, rules

FOR_RUNTIME = {"prefix", "templates", "thread_replies", "typing_indicator", "acknowledge_receipt"}
FIELDS = {p: plain_type(f.type) for p, f in leaves(Personality).items() if not FOR_RUNTIME & set(p)}
CHOICES = {path: kind for path, kind in FIELDS.items() if is_choice(kind)}
PROSE = [p for p, kind in FIELDS.items() if str in (kind, item_type(kind)) and "lang" not in p[0]]
each_locale = pytest.mark.parametrize("locale", locales())


@each_locale
@pytest.mark.parametrize("name", example_names())
def test_examples_match_their_goldens(golden_prompt, name, locale):
    prompt = build_personality_prompt(load_example(name), locale=locale)
    golden_prompt(prompt, f"examples/{name}.{locale}")


def test_no_golden_is_orphaned():
    found = {path.name for path in (ROOT / "tests/render/golden/examples").iterdir()}
    assert found == {f"{name}.{locale}.md" for name in example_names() for locale in locales()}


def test_the_examples_use_every_trait_value():
    examples = [load_example(name) for name in example_names()]
    for path, kind in CHOICES.items():
        used = {getattr(p.communication if len(path) > 1 else p, path[-1]) for p in examples}
        assert used >= set(kind)


@each_locale
@given(text=author_text)
def test_author_text_arrives_as_typed(locale, text):
    cases = [persona_with(path, text) for path in PROSE]
    cases += [Personality(sample_exchanges=[{"user": text, "reply": "x"}])]
    cases += [Personality(sample_exchanges=[{"user": "x", "reply": text}])]
    # Later lines of a list item are indented, and that is the only change.
    pattern = " *".join(map(re.escape, text.strip().splitlines(keepends=True)))
    for persona in cases:
        assert re.search(pattern, build_personality_prompt(persona, locale=locale))


@each_locale
@given(base=personas)
def test_each_value_of_each_field_changes_the_prompt(locale, base):
    def prompt(path, value):
        if len(path) > 1:
            value = attrs.evolve(getattr(base, path[0]), **{path[1]: value})
        return build_personality_prompt(attrs.evolve(base, **{path[0]: value}), locale=locale)

    for path, kind in FIELDS.items():
        if path == ("sample_exchanges",):
            values = [None, {"user": "a", "reply": "b"}, {"user": "b", "reply": "a"}]
        else:
            values = [
                None,
                *(kind if is_choice(kind) else [True] if kind is bool else ["fr", "de"]),
            ]
        assert len({prompt(path, value) for value in values}) == len(values), path


@each_locale
def test_the_frame_adds_at_most_200_words(locale):
    def size(persona):
        return len(re.findall(r"\w[\w']*", build_personality_prompt(persona, locale=locale)))

    fields = {"language": "es", "languages_supported": ["es", "en"]}
    fields |= {"communication": {}, "behavior": {}, "sample_exchanges": {"user": "…", "reply": "…"}}
    for path, kind in FIELDS.items():
        section = fields[path[0]] if len(path) > 1 else fields
        if path in CHOICES:
            section[path[-1]] = max(kind, key=lambda value: size(persona_with(path, value)))
        else:
            section.setdefault(path[-1], True if kind is bool else "…")
    assert size(Personality(**fields)) <= 200


def test_only_stated_prompt_fields_render():
    for_runtime = Personality(
        prefix=">",
        templates={"busy": "wait"},
        behavior={"thread_replies": True, "proactive": False},
    )
    assert build_personality_prompt(Personality()) == build_personality_prompt(for_runtime) == ""
    assert build_personality_prompt(Personality(role="x")) == "## Tu personalidad\n\n**Rol**: x"


def test_a_multi_line_item_stays_in_its_item():
    persona = Personality(custom_directives=["one\n## two\n"], communication={"quirks": "a\nb"})
    prompt = build_personality_prompt(persona)
    assert prompt.endswith("- one\n  ## two")
    assert "  - a\n    b" in prompt


def test_expertise_with_punctuation_gets_bullets():
    assert build_personality_prompt(Personality(expertise=["a", "Node.js"])).endswith(
        ": a, Node.js"
    )
    assert build_personality_prompt(Personality(expertise=["a, b", "c."])).endswith(
        "\n- a, b\n- c."
    )


@pytest.mark.parametrize(
    ("language", "heading", "named"),
    [
        ("es-MX", "Tu personalidad", "español (es-MX)"),
        ("Espanol (México)", "Tu personalidad", "español (México)"),
        ("inglés", "Your personality", "only English."),
        ("EN_gb", "Your personality", "English (EN_gb)"),
        ("no", "Your personality", "Norwegian"),
        ("tlh", "Your personality", "the language with the code tlh"),
    ],
)
def test_wording_follows_the_language(language, heading, named):
    prompt = build_personality_prompt(Personality(language=language))
    assert prompt.startswith(f"## {heading}")
    assert named in prompt


def test_supported_languages_fall_back_to_the_language():
    prompt = build_personality_prompt(
        Personality(language="en", languages_supported=["en", "it", "fr"])
    )
    assert prompt.endswith("if it is English, Italian or French; otherwise, in English.")


def test_an_unbundled_locale_is_an_error():
    assert rules(errors(build_personality_prompt, Personality(), locale="fr")) == ["unknown-locale"]


@each_locale
def test_every_locale_is_complete(locale):
    folder = ROOT / "templates/prompt" / locale
    assert {path.stem for path in folder.glob("*.j2")} == set(SECTIONS)
    for key, entry in words("en").items():
        assert isinstance(entry, str) or words(locale)[key].keys() == entry.keys()


@pytest.mark.parametrize("formality", CHOICES["communication", "formality"])
def test_spanish_formality_names_the_form_of_address(formality):
    prompt = build_personality_prompt(Personality(communication={"formality": formality}))
    assert ("usted" if formality == "formal" else "tú") in prompt


def test_the_system_prompt_is_base_blank_line_block():
    persona = Personality(role="x")
    block = build_personality_prompt(persona)
    assert build_system_prompt("Base.\n", persona) == f"Base.\n\n{block}"
    assert build_system_prompt("", persona) == block
    assert build_system_prompt("Base.\n", Personality()) == "Base.\n"


def test_a_fragment_replaces_its_section_alone():
    persona = Personality(role="{{7*7}}", backstory="Old.", language="en")
    fragments = {"role": "You are {{ role }}.\n", "heading": "", "expertise": "unstated"}
    prompt = build_personality_prompt(persona, fragments=fragments)
    assert prompt.startswith("Old.\n\nYou are {{7*7}}.\n\n**How you communicate**")


@each_locale
def test_the_bundled_fragments_work_as_own_ones(locale):
    files = (ROOT / "templates/prompt" / locale).glob("*.j2")
    fragments = {path.stem: path.read_text(encoding="utf-8") for path in files}
    for persona in map(load_example, example_names()):
        own = build_personality_prompt(persona, locale=locale, fragments=fragments)
        assert own == build_personality_prompt(persona, locale=locale)


@pytest.mark.parametrize(
    ("fragments", "expected"),
    [
        ({"rol": ""}, "(?s)`rol`.*did you mean `role`"),
        ({"role": "\n{% if %}"}, "`role`, line 2"),
        ({"expertise": "\n\n{{ rolle }}"}, "`expertise`, line 3: `rolle` is undefined"),
        ({"role": "\n{{ role.nope }}"}, "`role`, line 2"),
        ({"role": "{{ role | nope }}"}, "`role`, line 1"),
        ({"role": "{{ role.__class__.__mro__ }}"}, "line 1: .*unsafe"),
        ({"role": "{% include 'other' %}"}, "`role`, line 1"),
        ({"role": "{{ role.upper }}"}, "line 1: this is not text"),
        ({"role": "{{ role | random }}"}, "line 1: No filter named 'random'"),
        ({"role": "{{ lipsum() }}"}, "`lipsum` is undefined"),
        ({"role": "{{ 1 / 0 }}"}, "line 1: division by zero"),
    ],
)
def test_a_bad_fragment_is_named_with_its_line(fragments, expected):
    with pytest.raises(PersonalityError, match=expected):
        build_personality_prompt(Personality(role="x"), fragments=fragments)


def test_eight_threads_get_the_single_threaded_results(write):
    examples = [load_example(name) for name in example_names()]
    # More personas than the prompt cache holds, so that the threads really render.
    variants = [attrs.evolve(examples[n % len(examples)], role=f"bot {n}") for n in range(270)]
    paths = [write(f"{n}.yaml", dump_personality(p)) for n, p in enumerate(variants)]
    with ThreadPoolExecutor(8) as pool:
        threaded = list(pool.map(lambda p: build_personality_prompt(load_personality(p)), paths))
    assert threaded == [build_personality_prompt(persona) for persona in variants]
