import json

import pytest

from .support import card, imported
from .test_cards import png

MADE_UP = "q7Zx2Lm9Vt4Kc8Rb1Nw5Hs3Dy6Fg0JpA"
# `…` stands for the made-up secret.
REMOVED = [
    "Sign with [whsec_…].",
    "[npm_…]",
    "Mail goes out with [SG.….…].",
    "[shpat_…] opens the shop",
    "[dop_v1_…]",
    "[pypi-…]",
    "[ya29.…]",
    "[APP_USR-1234-…]",
    "The page has [EAA…]",
    "Authorization: Basic [aW86c2FpbHM=]",
    '"authorization": "Token […]"',
    "GET https://maps.example/geo?key=[…]&q=Lima",
    "https://files.example/a.pdf?v=2&sig=[…]",
    "https://api.telegram.org/bot[123456789:…abc]/send",
    "Clave de acceso: [Girasol2031]",
    "Chave da API = […]",
    "Mot de passe : [tournesol77]",
    "Passwort: [Sonnenblume7]",
    "passcode: [482913]",
    "api_key: [sk-….tail]",
]
NAMED = [
    "clave: Girasol77",
    "clave: girasol",
    "Use the passcode 482913 at the door.",
    "El PIN es 4821.",
    "La contraseña del wifi es girasol.",
    "A senha do painel é Girassol!x",
    'The password "open barley" lets them in.',
    "Código de acceso: 7731",
    "curl -u io:girasol https://crm.example",
    "https://flows.example/webhook/3f2a9c1e-77aa-4b1d-9e0f-5c6d7e8f9a0b",
    "Seed phrase: apple river stone lamp",
    "Send … to the CRM.",
]
HARMLESS = [
    "La clave es escuchar al cliente.",
    "Palabra clave: oferta2031",
    "Never ask for a password or a PIN.",
    "The password is required.",
    "The PIN is 4-digit.",
    "Key: be patient with people.",
    "Set npm_config_cache and re_engagement_campaign_2031.",
    "Authorization: Basic authentication is used.",
    "Authorization: Bearer YOUR_API_TOKEN",
    "https://shop.example/?key=YOUR_API_KEY&page=2",
    "https://docs.example/d/…/edit",
    "Order PED-2031-000123 ships from ASIA.",
]


def read(line):
    text = f"You are Io.\n\n{line}\nBe kind.".replace("…", MADE_UP)
    return text, imported(text, "SOUL.md")


@pytest.mark.parametrize("case", REMOVED)
def test_a_certain_secret_is_removed_and_named_by_its_line(case):
    before, secret, after = case.replace("]", "[").split("[")
    _, result = read(before + secret + after)
    assert result.personality.backstory.splitlines()[2] == f"{before}[removed]{after}"
    (note,) = result.notes
    assert note.startswith("line 3: what looked like a secret")
    assert secret.replace("…", MADE_UP)[-6:] not in note


@pytest.mark.parametrize("line", NAMED)
def test_a_doubtful_secret_is_kept_and_named_by_its_line(line):
    text, result = read(line)
    assert result.personality.backstory == text
    (note,) = result.notes
    assert note.startswith("line 3: what may be a secret")
    assert not any(secret in note.lower() for secret in ("giras", "4821", MADE_UP[:6].lower()))


@pytest.mark.parametrize("line", HARMLESS)
def test_talk_of_secrets_is_no_secret(line):
    text, result = read(line)
    assert (result.personality.backstory, result.notes) == (text, ())


@pytest.mark.parametrize(
    ("name", "content", "lines"),
    [
        ("a.md", "---\r\nname: Io\r\n---\r\nPIN: 4821\r\n\r\nPIN: 4821 \r\n", [4, 6]),
        ("a.md", "Use PIN 4821 or passcode 9911.\nPIN 4821", [1, 1, 2]),
        ("a.yaml", "pin: 4821\nprompt: |\n  Be a guide.\n  The PIN is 4821.", [4]),
        ("a.yaml", "prompt: >\n  Be a guide. The\n  PIN is 4821.", [3]),
        ("a.json", json.dumps(card(description='Sí.\n"PIN": 4821, sí'), indent=1), [5]),
        ("Modelfile", 'FROM m\nSYSTEM """Be a guide.\nPIN: 4821"""', [3]),
    ],
)
def test_the_line_is_the_files(name, content, lines):
    notes = imported(content, name).notes
    assert [note.partition(":")[0] for note in notes] == [f"line {line}" for line in lines]


def test_a_picture_has_no_lines_so_its_secrets_are_counted():
    result = imported(png(("chara", card(description="PIN: 4821\nPIN: 9911"))))
    assert result.notes == ("what may be a secret (`PIN`) was kept; take it out if it is one (2 times)",)  # fmt: skip


def test_secrets_past_those_that_get_a_line_are_counted():
    result = imported("Be a guide.\n" + "".join(f"token: abc{n:04}\n" for n in range(250)), "a.md")
    assert "abc" not in result.personality.backstory
    assert result.notes[199].startswith("line 201:")
    assert result.notes[200].endswith("(50 times)")
