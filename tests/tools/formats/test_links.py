import pytest

from personality import build_personality_prompt

from .support import card, imported

URL = "https://acme.example/book"


@pytest.mark.parametrize(
    ("fields", "link"),
    [
        ({"links": [URL]}, URL),
        ({"links": [{"title": "Book", "url": URL}]}, URL),
        ({"urls": {"booking": URL}}, URL),
        ({"enlaces": {"reservas": "acme.example/book"}}, "acme.example/book"),
        ({"company": {"bookingLink": URL}}, URL),
        ({"contato": {"suporte": "ajuda@acme.example"}}, "ajuda@acme.example"),
        ({"social": {"x": "@acme"}}, "@acme"),
        ({"knowledge": {"menu": URL}}, URL),
    ],
)
def test_links_for_users_are_kept(fields, link):
    result = imported({"name": "Io", "role": "guide"} | fields)
    assert link in build_personality_prompt(result.personality)
    assert result.dropped == ()


@pytest.mark.parametrize(
    ("fields", "lost"),
    [
        ({"booking_url": URL}, ("booking_url",)),
        ({"tours": [{"name": "Old town", "url": URL}]}, ("tours.url",)),
        ({"docs": [URL]}, ("docs",)),
        ({"base_url": URL}, ()),
        ({"avatar": URL}, ()),
        ({"links": {"webhook": URL, "api": URL}}, ()),
        ({"llm": {"link": URL}}, ()),
    ],
)
def test_any_other_link_is_lost_content_unless_it_is_a_setting(fields, lost):
    result = imported({"name": "Io", "role": "guide"} | fields)
    assert URL not in build_personality_prompt(result.personality)
    assert result.lost == lost
    assert result.dropped


def test_a_cards_own_links_are_lost_content():
    assert imported(card(links=[URL], source=[URL])).lost == ("links",)


@pytest.mark.parametrize(
    "skills", ["[./skills]", "./skills/review", "[skills/review]", "['@acme/tone']", "[{path: a}]"]
)
def test_crewai_skills_are_in_other_files(skills):
    result = imported(f"scout:\n  role: r\n  goal: g\n  skills: {skills}")
    assert (result.format, result.lost) == ("CrewAI agent", ("skills",))
    assert result.personality.expertise == ()


def test_skills_in_words_are_expertise():
    result = imported("scout:\n  role: r\n  goal: g\n  skills: [CI/CD, Node.js, ./more]")
    assert (result.personality.expertise, result.lost) == (("CI/CD", "Node.js"), ("skills",))


def test_a_crews_skills_are_lost_content():
    assert imported("skills: [./all]\nagents:\n  a: {role: r, goal: g}").lost == ("skills",)
