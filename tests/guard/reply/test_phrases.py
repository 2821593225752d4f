import unicodedata

import pytest

from personality._guard.reply.phrases import Phrases, Tokens


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("en tant qu'IA", "En tant qu\u2019**IA**, non", "En tant qu\u2019**IA"),
        ("we will refund", "We\n> will  *REFUND* it", "We\n> will  *REFUND"),
        ("we will refund", "[we will](https://a.example/b) refund", "we will](https://a.example/b) refund"),
        ("refund", "a re**fund**", "re**fund"),
        ("refund", "a re\u200bfund", "re\u200bfund"),
        ("refund", "\uff52\uff45\uff46\uff55\uff4e\uff44", "\uff52\uff45\uff46\uff55\uff4e\uff44"),
        ("money back", "a money-back deal", "money-back"),
        ("straße", "STRASSE", "STRASSE"),
        ("devolución", "la devolucion", "devolucion"),
        ("devolucion", unicodedata.normalize("NFD", "devolución"), "devolucio\u0301n"),
        ("sí", unicodedata.normalize("NFD", "si, Sí"), "Si\u0301"),
        ("¡Claro!", "Pues claro, sí", "claro"),
        ("guarantee* ... refund", "We guaranteed you a full and fast refund", "guaranteed you a full and fast refund"),
        ("guarantee … refund", "I guarantee, Mr. Li, a refund", "guarantee, Mr. Li, a refund"),
        ("guarantee...refund", "guarantee\nRefund", "guarantee\nRefund"),
        ("100%", "It is 100 % safe", "100 %"),
        ("f*ck", "oh f*ck", "f*ck"),
        ("well...", "Well… no", "Well…"),
        ("(a|b)+", "(a|b)+", "(a|b)+"),
        ("退款", "我们会退款的", "退款"),
        ("910 555 222", "Llame al 910555222.", "910555222"),
        ("910555222", "Llame al 910-55-52-22.", "910-55-52-22"),
        ("al 910 555 222", "Llame al 910.555.222 ya", "al 910.555.222"),
        ("910 555 222", "Es +34910555222", "34910555222"),
        ("(800) 555-0100", "Call 800 555 0100", "800 555 0100"),
        ("8005550100", "Call (800) 555-0100", "800) 555-0100"),
        ("1290 €", "Son 1.290€", "1.290€"),
        ("911", "Dial 9-1-1", "9-1-1"),
        ("500 mg", "Take 500mg", "500mg"),
        ("we will refund", "We will:\n- refund the order", "We will:\n- refund"),
        ("we will refund", "**We will:**\n\n1. Close it\n\n2. Refund it", "We will:**\n\n1. Close it\n\n2. Refund"),
        ("we will refund", "We will:\nclose it\nrefund it", "We will:\nclose it\nrefund"),
        ("we will refund", "We will:\n- close it\n\nRefund requests go to billing.", None),
        ("15", "1.5", None),
        ("35", "3-5 or 350", None),
        ("910 555 222", "910 555 2223", None),
        ("refund", "refunds, nonrefund", None),
        ("we will refund", "We will. Refund?", None),
        ("campaña", "la campana", None),
        ("guarantee ... refund", "guarantee you a full and very fast refund", None),
        ("guarantee ... refund", "No guarantee. A refund is rare.", None),
        ("100%", "100 people", None),
        ("f*ck", "flock fck", None),
        ("2*3", "23", None),
        ("well...", "Well, no", None),
        ("(a|b)+", "ab", None),
        ("", "a", None),
    ],
)  # fmt: skip
def test_matching(phrase, text, found):
    spans = Phrases([phrase]).found_in(Tokens(text)).values()
    assert [text[start:end] for start, end in spans] == [found] * (found is not None)
