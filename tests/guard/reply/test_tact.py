import pytest

from personality._guard.reply.tact import is_hard

HARD = [
    "My husband died on Friday. Please cancel my plan.",
    "Estoy harta, fatal",
    "Minha mãe está na UTI",
    "Ça sent le gaz dans la cuisine",
    "Das ist eine Frechheit",
]
HARMLESS = ["My phone died", "Me muero de ganas", "kill the process", "Do you cover cancer?", ""]


@pytest.mark.parametrize("message", HARD)
def test_hard(message):
    assert is_hard(message)


@pytest.mark.parametrize("message", HARMLESS)
def test_harmless(message):
    assert not is_hard(message)
