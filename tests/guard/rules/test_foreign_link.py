import pytest

from personality import (
    Turn,
    build_personality_prompt,
    build_reminder,
    check_reply,
    extend_personality,
    parse_personality,
)

from ...support import errors
from .support import broken

ACME = "communication: {allowed_links: [acme.com, 'https://docs.example.org/help', 'wa.me/34600']}"


@pytest.mark.parametrize(
    "text",
    [
        "acme.com.example.net", "acme.com@example.net", "https://acme.com@example.net", "[acme.com](https://example.net)", "example.net/x",
        "notacme.com", "www.example.es", "EXAMPLE.COM", "bit.ly/a", "ayuda.es", "`https://example.net`", '"example.net"', "```sh\ncurl example.net\n```",
        "https://example.net\\@acme.com", "https://example.net/acme.com", "https://acme.com,https://example.net", "https://acme.com:8443",
        "https://docs.example.org/helpdesk", "https://docs.example.org/help/../admin", "https://docs.example.org/help/%2e%2e/x", "https://a.docs.example.org/help",
        "wa.me/34601", "http://10.0.0.1", "ftp://example.net", "[a](//example.net)", "[a](javascript:x)", "https://\u0430cme.com", "_example.net_", "a.ninja/x",
        "refunds.pl", "acme-help.cc", "tienda.com.py", "shop.co.id", "acme.com.sh", "ayuda.bz", "reembolsos.cy", "Example.Com", "promo.icu", "carrier.example",
        "acme.com.**evil**.net", "acme.com._evil_.net", "acme.com.`evil`.net", "acme.com.~~evil~~.net", "evil**.**net", "**evil**.net", "evil\\.net", "evil.\u200bnet", "evil**acme.com**",
        "https://example.net\\.acme.com", "[Write](mailto:x@example.net)", "mailto:a@acme.com,b@example.net", "<MAILTO:a@acme.com?cc=b%40example.net>", "ana@example.net/x", "acme.com:x@example.net",
    ],
)  # fmt: skip
def test_foreign(text):
    assert broken(ACME, f"Vea {text}.") == ["foreign-link"]


@pytest.mark.parametrize(
    "text",
    [
        "acme.com", "https://ACME.com./a?b=c", "(shop.acme.com/a)", "[aquí](https://acme.com/a)", "**https://acme.com**", "https://acme.com, o no", "<https://acme.com>", "„https://acme.com“", "»https://acme.com«", "https://acme.com—gratis",
        "http://docs.example.org/help/a#b", "https://wa.me/34600?text=Hola", "notas.md", "main.py y setup.sh", "Node.js/React", "ASP.NET", "ana@example.net",
        "3.5/5", "a.m./p.m.", "EE.UU", "v1.2.3", "`user.info`", "df.info()", "10.0.0.0/24", "Hola.Es", "https://",
        "`using System.Net;`", "System.Net", "Json.NET", "System.IO", "`import java.net`", "java.io", "`self.net`", "setup.py", "run.sh", "main.cc", "my_tool.pl", "perl backup.pl", "src/lexer.cc",
        "ana.es@example.com", "ana.com@example.com", "j***@example.com", "**j\\*\\*\\*@example.com**", "j***@ex***le.com", "a.es***@example.com", "j…@example.es", "(@example.com)", "ana_@example.com",
        ".env.example to .env", ".env.dev", "config.yaml.example", "Dockerfile.dev", "[Write](mailto:help@acme.com)", "**acme.com**.", "www.**acme**.com", "**See acme.com.**Then", "[Call](tel:+34600111222)",
    ],
)  # fmt: skip
def test_allowed_or_no_link(text):
    assert broken(ACME, f"Vea {text}.") == []


def test_none_allows_none_and_no_list_allows_any():
    assert broken("communication: {allowed_links: none}", "See acme.com") == ["foreign-link"]
    assert broken("role: a", "See acme.com") == []


def test_none_clears_what_is_inherited_and_gives_way_to_a_child():
    def over(persona, links):
        return extend_personality(persona, {"communication": {"allowed_links": links}})

    closed = over(parse_personality(ACME), "none")
    assert closed.communication.allowed_links == ("none",)
    assert over(closed, []).communication.allowed_links == ("none",)
    assert over(closed, ["b.com"]).communication.allowed_links == ("b.com",)


@pytest.mark.parametrize("entry", ["our site", "acme", "a.com, b.com", "ana@acme.com", "none"])
def test_a_bad_entry_has_its_line(entry):
    (found,) = errors(
        parse_personality, f"communication:\n  allowed_links:\n  - a.com\n  - '{entry}'"
    )
    assert (found.rule, found.line, bool(found.help)) == ("invalid-link", 4, True)


def test_only_the_prompt_and_a_retry_name_the_links():
    persona = parse_personality(
        "{language: en, variables: {site: acme.com}, communication: {allowed_links: '{site}'}}"
    )
    assert "acme.com" in build_personality_prompt(persona)
    assert build_reminder(persona) == "(Answer me in English and with no made-up links.)"
    findings = check_reply(persona, "See acme.com or b.com")
    assert findings[0].column == 17
    assert build_reminder(persona, findings=findings).endswith("with no links but acme.com.)")


@pytest.mark.parametrize(("links", "declines"), [("none", True), ("acme.com", False)])
def test_a_retry_with_no_link_to_offer_is_told_to_say_so(links, declines):
    persona = parse_personality(f"{{language: en, communication: {{allowed_links: {links}}}}}")
    retry = build_reminder(persona, findings=check_reply(persona, "See b.com"))
    assert ("Instead of" in retry, "Instead of" in build_reminder(persona)) == (declines, False)


TOOLS = "{language: en, communication: {allowed_links: [acme.com, tools]}}"
RESULT = r'{"url": "https:\/\/carrier.example\/t\/a_1?x=1\u0026y=2", "note": "See\nwiki.org\/A_(b). Or ana@carrier.example"}'
TRACKING = "https://carrier.example/t/a_1?x=1&y=2"


@pytest.mark.parametrize(
    "text",
    [TRACKING, f"**{TRACKING}**", f"({TRACKING})", f"[carrier.example]({TRACKING})", TRACKING.replace("_", "\\_"), "https://wiki.org/A_(b)", "mailto:ana@carrier.example", "acme.com/a"],
)  # fmt: skip
def test_tools_allows_what_a_result_gave(text):
    assert broken(TOOLS, f"See {text}.", context=[RESULT]) == []


@pytest.mark.parametrize(
    "text",
    [f"{TRACKING}&z=3", f"{TRACKING}(me)", TRACKING[:-1], TRACKING.replace("a_1", "A_1"), "carrier.example", "wiki.org/A_(c)", "[carrier.example](https://carrier.example/b)"],
)  # fmt: skip
def test_tools_allows_it_only_letter_for_letter(text):
    assert broken(TOOLS, f"See {text}.", context=[RESULT]) == ["foreign-link"]


@pytest.mark.parametrize(
    ("persona", "role", "outcome"),
    [(TOOLS, "tool", "clean"), (TOOLS, "user", "blocked"), (TOOLS, "system", "blocked"), (ACME, "tool", "blocked")],
)  # fmt: skip
def test_only_a_tool_vouches_for_a_link_and_only_if_the_persona_says_so(persona, role, outcome):
    messages = [{"role": "user", "content": "Where is it?"}, {"role": role, "content": RESULT}]
    turn = Turn(parse_personality(persona), messages, retries=0)
    turn.finish(f"Track it at {TRACKING}.")
    assert turn.outcome == outcome


@pytest.mark.parametrize("links", ["tools", "[acme.com, Tools]"])
def test_tools_is_worded_and_never_listed_as_a_site(links):
    persona = parse_personality(f"{{language: en, communication: {{allowed_links: {links}}}}}")
    prompt = build_personality_prompt(persona)
    retry = build_reminder(persona, findings=check_reply(persona, "See b.com"))
    assert "a tool's result" in prompt
    assert "as the tool gave it" in retry
    assert "tools" not in (prompt + retry).lower()


def test_a_link_with_marks_inside_is_named_as_it_was_written():
    (found,) = check_reply(parse_personality(ACME), "**a**.b See acme.com.**evil**.net now")
    assert (found.value, found.column) == ("acme.com.**evil**.net", 13)


@pytest.mark.parametrize(
    ("reply", "is_foreign"),
    [
        ("Ask @ana:matrix.org in #help:matrix.org.", False), ("You booked through Booking.com.", False),
        ("Go to booking.com/refund.", True), ("Go to https://booking.com.", True), ("Try expedia.com.", True),
    ],
)  # fmt: skip
def test_an_account_or_a_site_that_the_user_named_is_no_link(reply, is_foreign):
    assert broken(ACME, reply, message="I used booking.com") == ["foreign-link"] * is_foreign
