import re
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
from hypothesis import Phase, given, settings

from personality import (
    Personality,
    PersonalityError,
    build_personality_prompt,
    build_system_prompt,
    dump_personality,
    example_names,
    extend_personality,
    load_example,
    load_personality,
)
from personality._core.bundled import locales, words
from personality._core.model.conversion import stated
from personality._core.model.fields import is_choice, item_type, lookup
from personality._core.model.overlay import without
from personality._core.model.variables import Replacements
from personality._core.render.fragments import SECTIONS, bundled_fragment

from ...support import (
    FIELDS,
    ROOT,
    author_text,
    errors,
    persona_with,
    personas,
    rules,
    sample_values,
)

CHOICES = {path: kind for path, kind in FIELDS.items() if is_choice(kind)}
PROSE = [
    p
    for p, kind in FIELDS.items()
    if str in (kind, item_type(kind))
    and "lang" not in p[0]
    and p[-1] not in ("name", "allowed_links")
]
each_locale = pytest.mark.parametrize("locale", locales())


@pytest.mark.parametrize("name", example_names())
def test_examples_match_their_goldens(golden_prompt, name):
    golden_prompt(load_example(name), f"examples/{name}")


@pytest.mark.parametrize("name", ["aurora", "veloz"])
def test_one_persona_serves_two_companies(golden_prompt, name):
    golden_prompt(load_personality(ROOT / f"examples/clients/{name}.yaml"), f"clients/{name}")


@each_locale
def test_a_full_persona_in_every_locale(golden_prompt, locale):
    persona = load_personality(ROOT / "tests/core/render/full.yaml")
    assert [path for path in FIELDS if lookup(stated(persona), path) is None] == []
    golden_prompt(attrs.evolve(persona, language=locale, languages_supported=()), f"full/{locale}")


def test_no_golden_is_orphaned():
    found = {path.name for path in (ROOT / "tests/core/render/golden/examples").iterdir()}
    assert found == {f"{name}.md" for name in example_names()}


def test_the_examples_use_every_trait_value():
    examples = [load_example(name) for name in example_names()]
    examples.append(load_personality(ROOT / "examples/clinic/centro.yaml"))
    for path, kind in CHOICES.items():
        used = {getattr(p.communication if len(path) > 1 else p, path[-1]) for p in examples}
        assert used >= set(kind) - {"familiar", "masculine"}


@each_locale
@given(text=author_text)
def test_author_text_arrives_as_typed(locale, text):
    cases = [persona_with(path, text) for path in PROSE]
    cases += [Personality(sample_exchanges=[{"user": text, "reply": "x"}])]
    cases += [Personality(sample_exchanges=[{"user": "x", "reply": text}])]
    # Later lines of a list item are indented, and that is the only change.
    pattern = "[ |]*".join(map(re.escape, text.strip().splitlines(keepends=True)))
    for persona in cases:
        assert re.search(pattern, build_personality_prompt(persona, locale=locale))


@each_locale
@pytest.mark.parametrize("path", FIELDS, ids=".".join)
def test_each_value_of_each_field_has_wording_of_its_own(locale, path):
    # With an English persona, every form of address has to be spelt out.
    base = Personality() if path[0] == "language" else Personality(language="en")
    variants = [extend_personality(base, persona_with(path, v)) for v in sample_values(path)]
    prompts = [build_personality_prompt(persona, locale=locale) for persona in [base, *variants]]
    assert len(set(prompts)) == len(prompts)


@each_locale
@settings(max_examples=20, phases=[Phase.generate])  # Shrinking a whole persona takes minutes.
@given(base=personas)
def test_no_field_is_hidden_by_the_others(locale, base):
    for path in FIELDS:
        cleared, chosen = without(without(base, path), ("locked",)), sample_values(path)[0]
        cleared = (
            attrs.evolve(cleared, languages_supported=()) if path == ("language",) else cleared
        )
        changed = extend_personality(cleared, persona_with(path, chosen))
        # These can repeat another field, or be overruled by one.
        if path[-1] not in ("address", "languages_supported", "emoji_style", "max_emoji"):
            assert (
                len({build_personality_prompt(p, locale=locale) for p in (cleared, changed)}) == 2
            )


@each_locale
def test_the_frame_adds_at_most_350_words(locale):
    def size(persona):
        return len(re.findall(r"\w[\w']*", build_personality_prompt(persona, locale=locale)))

    fields = {"language": "es", "languages_supported": ["es", "en"]}
    fields |= {"communication": {}, "behavior": {}, "sample_exchanges": {"user": "…", "reply": "…"}}
    fields |= {"policies": {"directive": "…"}, "communication": {"allowed_links": "none"}}
    for path, kind in FIELDS.items():
        section = fields[path[0]] if len(path) > 1 else fields
        if path in CHOICES:
            section[path[-1]] = max(kind, key=lambda value: size(persona_with(path, value)))
        elif path == ("only_known",):
            section["only_known"] = list(item_type(kind))
        else:
            section.setdefault(
                path[-1], {bool: True, int: 50, Replacements: {"a": "b"}}.get(kind, "…")
            )
    assert size(Personality(**fields)) <= 350


def test_only_stated_prompt_fields_render():
    for_runtime = Personality(
        prefix=">",
        templates={"busy": "wait"},
        behavior={"thread_replies": True, "proactive": False},
    )
    assert build_personality_prompt(Personality()) == build_personality_prompt(for_runtime) == ""
    assert build_personality_prompt(Personality(role="Asistente de ventas")) == (
        "## Tu personalidad\n\n**Rol**: Asistente de ventas"
    )


def test_a_multi_line_item_stays_in_its_item():
    persona = Personality(custom_directives=["one\n## two\n"], communication={"quirks": "a\nb"})
    prompt = build_personality_prompt(persona)
    assert prompt.endswith("- one\n  ## two")
    assert "  - a\n    b" in prompt


def test_expertise_with_punctuation_gets_bullets():
    assert ": a, Node.js\n" in build_personality_prompt(Personality(expertise=["a", "Node.js"]))
    assert "\n- a, b\n- c.\n" in build_personality_prompt(Personality(expertise=["a, b", "c."]))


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


@pytest.mark.parametrize(
    ("languages", "listed"),
    [
        (["fr", "en", "it"], "s'il écrit en français, en anglais ou en italien ;"),
        (["fr", "en"], "s'il écrit en français ou en anglais ;"),
        (["es", "ca", "occitano"], "si es español, catalán u occitano;"),
        (["es", "holandés"], "si es español u holandés;"),
        (["es", "hu"], "si es español o húngaro;"),
        (["pt", "en", "it"], "se for português, inglês ou italiano;"),
    ],
)
def test_a_list_of_languages_is_grammatical(languages, listed):
    persona = Personality(language=languages[0], languages_supported=languages)
    assert listed in build_personality_prompt(persona)


def test_an_unbundled_locale_is_an_error():
    assert rules(errors(build_personality_prompt, Personality(), locale="it")) == ["unknown-locale"]


@each_locale
def test_every_locale_is_complete(locale):
    def keys(table, path=()):
        for key, entry in table.items():
            yield from keys(entry, (*path, key)) if isinstance(entry, dict) else [(*path, key)]

    wording = words(locale)
    assert set(keys(words("en"))) - set(keys(wording)) == set()
    assert wording["address"]["own"].keys() == wording["pronouns"].keys()
    for forms in wording["address_by_formality"].values():
        assert set(forms.values()) <= wording["pronouns"].keys()
    base = "system.md" if locale == "es" else f"system.{locale}.md"
    assert (ROOT / "templates/agent/prompts" / base).is_file()


def test_a_typo_in_a_bundled_fragment_is_an_error(monkeypatch):
    monkeypatch.setattr(
        "personality._core.render.fragments.bundled_fragment", lambda *_: "{{ rolle }}"
    )
    assert "rolle" in errors(build_personality_prompt, Personality(role="typo"))[0].message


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
    fragments = {name: bundled_fragment(name) for name in SECTIONS}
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
        ({"role": "{{ 'x' ~ expertise | map('upper') }}"}, "this is not text"),
        ({"role": "{{ '%s' | format(role.upper) | upper }}"}, "this is not text"),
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


def test_a_fragment_has_every_field_by_its_name():
    limits = {"max_sentences": 2, "max_questions": 0, "allowed_links": ["{site}"]}
    persona = Personality(language="en", communication=limits, variables={"site": "a.example"})
    source = "{{ max_sentences }}|{{ max_questions }}|{{ max_emoji }}|{{ allowed_links | join }}"
    source += "".join(f"{{% if {path[-1]} %}}{{% endif %}}" for path in FIELDS)
    fragments = {"heading": "", "communication": source}
    assert build_personality_prompt(persona, fragments=fragments) == "2|0||a.example"
