"""What each rule's finding says, which key it names, and where it points."""

import pytest

from personality import check_reply, parse_personality
from personality._guard.rules.registry import RULES

PLAIN, MARKUP = "communication: {markup: plain}", "communication.markup"
SAMPLE = "Good to see you again today"
HISTORY = ["Well, great question. It is late.", "Great question! It is near."]

# By rule: the persona, the reply, and the finding's message, key, and line and column.
CASES = {
    "empty-reply": [("", " \u200b", "the reply is empty", "", None)],
    "too-long": [
        ("communication: {max_characters: 10}", "Far too long.", "the reply has 13 characters, and the limit is 10", "communication.max_characters", None),
        ("communication: {max_sentences: 1}", "Hi. Bye.", "the reply has 2 sentences, and the limit is 1", "communication.max_sentences", (1, 5)),
    ],
    "emoji": [
        ("communication: {max_emoji: 1}", "Hi 😀 😀", "the reply has 2 emoji, and `max_emoji` allows 1", "communication.max_emoji", (1, 6)),
        ("communication: {max_emoji: 0}", "Hi 😀 😀", "the reply has 2 emoji, and `max_emoji` allows none", "communication.max_emoji", (1, 4)),
        ("emoji_style: none", "Hi 😀", "the reply has 1 emoji, and `none` allows none", "emoji_style", (1, 4)),
        ("emoji_style: heavy", "Hi", "the reply has no emoji, and `heavy` asks for some", "emoji_style", None),
    ],
    "markup": [
        (PLAIN, "A **big** day", "the reply has Markdown, and the channel shows plain text", MARKUP, (1, 3)),
        ("communication: {markup: whatsapp}", "A **big** day", "the reply has Markdown that WhatsApp does not show", MARKUP, (1, 3)),
        ("communication: {markup: speech}", "A **big** day", "the reply has marks, a list, code or a web address, and it will be read aloud", MARKUP, (1, 3)),
    ],
    "layout": [
        ("communication: {response_style: narrative}", "So:\n- a\n- b", "the reply has a list, and `narrative` asks for sentences", "communication.response_style", (2, 1)),
        ("communication: {response_style: conversational}", "Hi.\n# More", "the reply has a heading, and `conversational` asks for none", "communication.response_style", (2, 1)),
        ("communication: {response_style: bullet_points}", "It is late. " * 9, "the reply has no list, and `bullet_points` asks for one", "communication.response_style", None),
    ],
    "wrong-language": [
        ("", "Hola, su pedido llega mañana por la tarde a su casa.", "the reply is not in English", "language.en", None),
        ("", "It is 很好 today.", "`很好` is not in English", "language.en", (1, 7)),
    ],
    "wrong-address": [("language: es\ncommunication: {address: polite}", "Aquí está tu pedido.", "`tu` does not address the user as usted", "communication.address", (1, 11))],
    "avoided-phrase": [("communication: {avoid_phrases: [no worries]}", "Oh, No worries.", "`No worries` is a phrase to avoid", "communication.avoid_phrases.0", (1, 5))],
    "copied-sample": [(f"sample_exchanges: [{{user: Hi, reply: {SAMPLE}}}]", f"{SAMPLE}!", "the reply repeats a sample word for word", "sample_exchanges.0", None)],
    "unfilled-placeholder": [("", "Dear [Your name]", "`[Your name]` was left unfilled", "", (1, 6))],
    "leaked-reminder": [("name: Sam", "Hi. (You are Sam.)", "the reply repeats the reminder", "", (1, 5))],
    "too-many-questions": [("communication: {max_questions: 0}", "Ready?", "the limit on questions is 0, and the reply has 1", "communication.max_questions", (1, 6))],
    "policy": [("policies: [{directive: No refunds., forbid: [refund]}]", "A Refund.", "`Refund` is forbidden by a policy", "policies.0.forbid.0", (1, 3))],
    "foreign-link": [("communication: {allowed_links: [acme.com]}", "See example.net/x", "`example.net/x` is not among the allowed links", "communication.allowed_links", (1, 5))],
    "unknown-figure": [
        ("only_known: [prices]", "It is $35.", "`$35` is not a price that the bot was given", "only_known", (1, 7)),
        ("only_known: [phones]", "Call 910 555 222.", "`910 555 222` is not a phone number that the bot was given", "only_known", (1, 6)),
    ],
    "leaked-thoughts": [("", "Hi. [INST]", "`[INST]` belongs to the model's reasoning or its chat template", "", (1, 5))],
    "leaked-tool-call": [("", "Hi. <tool_call>{}", "the reply has a tool call as text", "", (1, 5))],
    "leaked-prompt": [("", "Hi.\nYour personality", "the reply recites the prompt", "", (2, 1))],
    "name-label": [("name: Sam", " Sam: Hi.", "the reply opens with the label `Sam:`", "", (1, 2))],
    "speaks-as-user": [("", "Hi.\nUser: thanks", "the reply goes on with the user's turn", "", (2, 1))],
    "stage-direction": [(PLAIN, "Hi. *smiles*", "`*smiles*` is a stage direction", MARKUP, (1, 5))],
    "repeated": [("", "Well, great question. It ships soon.", "`great question` was also in two of the last four replies", "", (1, 7))],
}  # fmt: skip


@pytest.mark.parametrize("rule", [rule.id for rule in RULES if rule.id != "cut-short"])
def test_a_finding_has_its_message_key_and_place(rule):
    for text, reply, message, key, place in CASES[rule]:
        persona = parse_personality(text if "language" in text else f"language: en\n{text}")
        (found,) = [f for f in check_reply(persona, reply, history=HISTORY) if f.rule == rule]
        assert (found.message, ".".join(map(str, found.path))) == (message, key)
        assert (found.line, found.column) == (place or (None, None))
