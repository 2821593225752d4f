import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.detection.report import CASES
from personality._core.text.language import language_of
from personality._core.text.words import lexicon_languages
from personality._guard.reply.other_language import is_in_other_language

REPLIES = CASES["replies"]
OTHERS = {
    "it": "Il tuo ordine è partito questa mattina e dovrebbe arrivare giovedì, ma non è sicuro.",
    "ca": "La teva comanda ha sortit aquest matí del magatzem i hauria d'arribar dijous.",
    "gl": "O teu pedido saíu esta mañá do almacén e debería chegar o xoves, pero non é seguro.",
    "nl": "Je bestelling is vanochtend verzonden en wordt donderdag bij je bezorgd.",
    "pl": "To zamówienie zostało wysłane dziś rano i na pewno dotrze do ciebie w czwartek.",
    "fi": "Tilauksesi lähti tänä aamuna ja sen pitäisi olla perillä viimeistään torstaina.",
    "ru": "Ваш заказ отправлен сегодня утром и должен прибыть в четверг.",
    "ja": "ご注文の商品は今朝発送され、木曜日に届く予定です。",
    "zh": "您的订单今天早上已经发货预计星期四送达。",
    "ar": "تم شحن طلبك هذا الصباح ومن المتوقع أن يصل يوم الخميس.",
}


@pytest.mark.parametrize("written", REPLIES)
@pytest.mark.parametrize("typed", [str, str.upper, lambda text: unicodedata.normalize("NFD", text)])
def test_a_reply_is_in_its_own_language_and_no_other(written, typed):
    reply = typed(REPLIES[written])
    assert language_of(reply) == written
    assert [code for code in REPLIES if not is_in_other_language(reply, [code])] == [written]
    assert not is_in_other_language(reply, ["ru", *REPLIES])


@pytest.mark.parametrize(
    ("message", "language"),
    [
        ("¿Dónde está mi pedido?", "es"),
        ("hola, no puedo entrar a mi cuenta", "es"),
        ("Onde está o meu pedido?", "pt"),
        ("oi, nao consigo entrar na minha conta", "pt"),
        ("Où est ma commande ?", "fr"),
        ("Wo ist meine Bestellung?", "de"),
        ("Where is my order?", "en"),
        ("how do I reset my password", "en"),
        ("ok", None),
        ("", None),
        ("kubectl get pods", None),
        ("iPhone 15 Pro Max", None),
        ("Dove si trova il mio ordine?", None),
    ],
)
def test_a_short_message(message, language):
    assert language_of(message) == language


@pytest.mark.parametrize("written", OTHERS)
def test_a_language_without_marks_is_right_for_itself_and_english_is_not(written):
    assert language_of(OTHERS[written]) is None
    assert not is_in_other_language(OTHERS[written], [written])
    assert not is_in_other_language(OTHERS[written], ["en", written])
    assert is_in_other_language(REPLIES["en"], [written])


@pytest.mark.parametrize(
    ("written", "allowed"),
    [("ru", "es"), ("ja", "en"), ("ar", "it"), ("ru", "ja"), ("ja", "ko"), ("it", "es")],
)
def test_another_script_or_a_clear_neighbour_is_wrong(written, allowed):
    assert is_in_other_language(OTHERS[written], [allowed])


@pytest.mark.parametrize(
    ("prose", "allowed"),
    [
        ("Haz un rollback del deployment y revisa el load balancer, el health check y los logs.", ["es"]),
        ("Te recomiendo The Lord of the Rings y Gone with the Wind.", ["es"]),
        ("Logging, caching, monitoring, testing, debugging, staging", ["es"]),
        ("En ruso, gracias se dice спасибо большое.", ["es"]),
        ("Thank you!", ["es"]),
        ("Kubernetes Ingress Controller を restart してください。", ["ja"]),
        ("Запустите kubectl rollout restart deployment web.", ["ru"]),
        ("OK", ["ru"]),
        ("👍 42 €", ["ja"]),
        (REPLIES["en"], ["es", "tlh"]),
        (REPLIES["en"], []),
    ],
)  # fmt: skip
def test_when_unsure_it_says_nothing(prose, allowed):
    assert not is_in_other_language(prose, allowed)


def test_a_reply_in_two_languages_is_right_for_either():
    both = f"{REPLIES['es']}\n\n{REPLIES['en']}"
    assert language_of(both) is None
    assert [code for code in ("es", "en", "de") if is_in_other_language(both, [code])] == ["de"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.text(max_size=4) | st.sampled_from(" ".join(REPLIES.values()).split())))
def test_no_text_is_both_in_a_language_and_out_of_it(words):
    prose = " ".join(words)
    wrong = [code for code in lexicon_languages() if is_in_other_language(prose, [code])]
    assert language_of(prose) not in wrong
