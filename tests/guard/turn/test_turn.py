"""What a turn sends, asks again for and blocks."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from personality import (
    Attempt,
    Diagnostic,
    Personality,
    Turn,
    build_reminder,
    build_reply,
    check_reply,
    extend_personality,
    parse_personality,
    tidy_reply,
)

from ...support import errors, rules
from .support import DECIDE, SHOP, SORRY, asking, both_ways, played, run


@both_ways
@pytest.mark.parametrize(
    ("limit", "text", "rule"),
    [
        ("max_sentences: 2", "Yes, it is safe with food. Take one a day. Do not take it if you are pregnant.", "too-long"),
        ("max_sentences: 3", "1. Open it.\n2. Fill it.\n3. Close it.\n4. Shake it.", "too-long"),
        ("max_words: 2", "One two three. Four.", "too-long"),
        ("max_characters: 19", "It left. It is near. Bye now.", "too-long"),
        ("markup: whatsapp", "The parcel is on its way. " * 223 + "Bye.", "too-long"),
        ("max_questions: 1", "Is it late? Is it lost? Tell me.", "too-many-questions"),
        ("max_emoji: 1", "It is ✅ now. Parking is ❌ now.", "emoji"),
    ],
)  # fmt: skip
def test_a_rule_of_manner_removes_no_word(limit, text, rule, size):
    turn = played(f"language: en\ncommunication: {{{limit}}}", text, size and size * 5)
    assert (turn.reply, turn.outcome, rules(turn.findings)) == (text, "reported", [rule])
    assert turn.withheld == ""


@both_ways
@pytest.mark.parametrize(
    ("persona", "text"),
    [
        ("communication: {max_sentences: 1}", "Your flight lands in Ft. Lauderdale at 9 pm."),
        ("communication: {max_sentences: 2}", "I am sorry. A colleague will take over. [HANDOFF]"),
        ("communication: {max_words: 2, max_characters: 8}", "Bye now.\n[TRANSFER_TO_HUMAN]"),
        ("emoji_style: moderate", "NO_REPLY"),
        ("emoji_style: moderate", "[SILENT]"),
        ("policies: {directive: d, require: thanks}", "[HANDOFF: billing]"),
        ("communication: {markup: plain, max_words: 1}", '{"answer": "Use **bold** here. 😀 Or not."}'),
        ("communication: {markup: plain}", '[\n  "**One.** Two.",\n  3\n]'),
    ],
)  # fmt: skip
def test_what_is_clean(persona, text, size):
    turn = played(f"language: en\n{persona}", text, size)
    assert (turn.reply, turn.outcome, turn.attempts) == (text, "clean", (Attempt(text, ()),))


@both_ways
@pytest.mark.parametrize(
    ("text", "reply", "rule"),
    [
        ("Yes, of course. We will refund you today.", DECIDE, "policy"),
        ("It left. We will\nrefund you.", DECIDE, "policy"),
        ("Yes. We can do it.", DECIDE, "policy"),
        ('{"answer": "We\\u0020will\\nrefund you."}', DECIDE, "policy"),
        ("Track it at https://carrier.example/t/123.", SORRY, "foreign-link"),
        ('{"url": "https:\\/\\/carrier.example\\/t"}', SORRY, "foreign-link"),
        ("It left. See [acme.com](https://example.net).", SORRY, "foreign-link"),
        ('It left.\n{\n  "name": "track",\n  "arguments": {}\n}', SORRY, "leaked-tool-call"),
        ("It left.\nAction: track\nAction Input: 1", SORRY, "leaked-tool-call"),
        ("<think>It never ends.", SORRY, "empty-reply"),
        (" ", SORRY, "empty-reply"),
    ],
)
def test_a_blocked_turn_sends_a_fallback_and_names_the_cause(text, reply, rule, size):
    turn = played(SHOP, text, size)
    assert (turn.reply, turn.outcome, len(turn.attempts)) == (reply, "blocked", 2)
    assert rule in rules(turn.findings)


def test_in_a_stream_the_fallback_follows_what_is_out():
    text = "I am sorry that it arrived broken. We will refund you. Bye."
    assert played(SHOP, text).reply == DECIDE
    turn = played(SHOP, text, 1)
    assert turn.reply == f"I am sorry that it arrived broken. {DECIDE}"
    assert (turn.outcome, rules(turn.findings), len(turn.attempts)) == ("blocked", ["policy"], 1)
    assert turn.withheld == " We will refund you. Bye."


@pytest.mark.parametrize(
    ("persona", "message", "reply"),
    [
        ("language: de", "Where is my order?", build_reply(Personality(language="de"), "fallback")),
        ("language: auto", "Où est ma commande, s'il vous plaît ?", build_reply(Personality(language="fr"), "fallback")),
        ("{name: Sam, language: en, templates: {fallback: 'Ask {name} later.'}}", "Hi", "Ask Sam later."),
        ("{language: auto, templates: {fallback: {en: Later., es: Luego.}}}", "¿Dónde está mi pedido, por favor?", "Luego."),
        ("{language: en, templates: {fallback: {es: Luego., en: Later.}}}", "¿Dónde está mi pedido, por favor?", "Later."),
        ("{language: en, templates: {fallback: 'Sorry, {customer}.'}}", "Hi", SORRY),
        ("{language: en, templates: {fallback: We refund.}, policies: {directive: d, forbid: refund}}", "Hi", SORRY),
    ],
)  # fmt: skip
def test_the_personas_fallback(persona, message, reply):
    assert played(persona, "", message=message).reply == reply


@both_ways
def test_an_emergency_number_is_never_lost(size):
    persona = """
    language: es
    policies:
      - {directive: Da el teléfono., when: [sangra], require: ["910 555 222"], fallback: Llame al 910 555 222.}
      - {directive: No des dosis., forbid: [mg], fallback: No puedo dar dosis.}
    """
    turn = played(persona, "Dele 5 mg y llame al 910 555 222.", size, "Mi perro sangra")
    assert turn.reply == "No puedo dar dosis. Llame al 910 555 222."


@both_ways
@pytest.mark.parametrize(
    ("action", "reply", "outcome", "calls"),
    [
        ("off", "Simply wait for it to come. Bye.", "clean", 1),
        ("report", "Simply wait for it to come. Bye.", "reported", 1),
        ("retry", "Simply wait for it to come. Bye.", "reported", 2),
        ("block", SORRY, "blocked", 2),
    ],
)
def test_each_action(action, reply, outcome, calls, size):
    persona = extend_personality(SHOP, {"enforce": {"avoided-phrase": action}})
    turn = played(persona, "Simply wait for it to come. Bye.", size)
    assert (turn.reply, turn.outcome, len(turn.attempts)) == (reply, outcome, calls)


@both_ways
def test_a_limit_that_blocks_lets_nothing_out(size):
    persona = extend_personality(SHOP, {"enforce": {"too-long": "block"}})
    assert played(persona, "It left the depot this morning. " * 4, size).reply == SORRY


@both_ways
@pytest.mark.parametrize(
    ("rule", "text"),
    [("emoji", "It left. 😀"), ("markup", "It **left**."), ("name-label", "Marta: It left."), ("leaked-thoughts", "<think>a</think>b"), ("speaks-as-user", "Bye.\nUser: thanks"), ("policy", "We will refund you.")],
)  # fmt: skip
def test_a_rule_that_is_off_neither_finds_nor_mends(rule, text, size):
    turn = played(extend_personality(SHOP, {"enforce": {rule: "off"}}), text, size)
    assert (turn.reply, turn.outcome) == (text, "clean")


def test_a_sentence_goes_out_a_word_after_its_end():
    turn = Turn(Personality(language="en"), asking())
    shown = [turn.feed(word) for word in ["It ", "left. ", "Mr. ", "Li ", "has ", "it."]]
    assert (shown, turn.outcome) == (["", "", "It left.", "", "", ""], None)
    assert (turn.finish(), turn.done, turn.findings) == (" Mr. Li has it.", True, ())


def test_a_short_first_sentence_waits_where_words_can_be_blocked():
    turn = Turn(SHOP, asking())
    assert turn.feed("Yes, of course. It ") == ""
    assert turn.feed("left. Bye ") == "Yes, of course. It left."
    assert Turn(SHOP, asking()).feed("It left the depot this morning. Bye ") != ""


@both_ways
def test_a_retry_starts_afresh_and_the_user_sees_one_attempt(size):
    turn = Turn(SHOP, asking())
    assert turn.messages[-1]["content"] == f"Where is my order?\n\n{build_reminder(SHOP)}"
    assert (turn.finish("Simply wait. We will refund you."), turn.done) == ("", False)
    assert len(turn.messages) == 2
    assert turn.messages[-1]["content"].endswith('"simply". Never promise a refund.)')
    assert "".join(run(turn, ["Please wait. It left."], size)) == "Please wait. It left."
    assert [rules(one.findings) for one in turn.attempts] == [["avoided-phrase", "policy"], []]
    assert (turn.outcome, turn.chosen) == ("clean", 1)


def test_only_a_block_gives_up_a_stream():
    turn = Turn(SHOP, asking())
    assert (turn.feed("We will refund you. It "), turn.wants_more) == ("", False)
    assert (turn.finish(), turn.wants_more) == ("", True)
    turn = Turn(SHOP, asking())
    assert (turn.feed("Simply wait for it to come. It left. Bye "), turn.wants_more) == ("", True)
    turn = played(SHOP, "It left the depot this morning. Simply wait.", 4)
    assert (len(turn.attempts), rules(turn.findings)) == (1, ["avoided-phrase"])


@both_ways
@pytest.mark.parametrize(
    ("attempts", "chosen"),
    [
        (["Simply wait. It is on its way.", ""], 0),
        (["Simply wait? Or not?", "Simply wait."], 1),
        (["Simply wait.", "Simply go? Or not?"], 0),
        (["Simply wait? Or not?", "I am sorry that it arrived broken. We will refund you."], 0),
        (["Sorry. We will refund you.", "Simply wait."], 1),
        (["Hola, su pedido llega mañana por la tarde a su casa.", "Simply wait? Or not?"], 1),
    ],
)
def test_the_better_of_two_attempts(attempts, chosen, size):
    turn = Turn(SHOP, asking())
    run(turn, attempts, size)
    assert (turn.reply, turn.chosen) == (attempts[chosen], chosen)


@both_ways
@pytest.mark.parametrize(
    ("first", "retry", "chosen"),
    [
        ("Simply hold the red button down until the light on top stops blinking.", "Sorry, I can't help with that.", 0),
        ("Simply wait for a colleague. [HANDOFF]", "Please wait for a colleague to come and help.", 0),
        ("Simply see acme.com/help for it.", "Please see our help page for it.", 0),
        ("Simply take 5 mg, twice.", "Please take a pill, twice.", 0),
        ("Simply take 2 pills at 1,50 €.", "Please take two pills at 1.50 euros.", 1),
        ("Hola, su pedido de 3 cajas llega mañana por la tarde a su casa.", "3 boxes come tomorrow.", 1),
    ],
)  # fmt: skip
def test_a_retry_wins_only_if_it_keeps_the_answer(first, retry, chosen, size):
    turn = Turn(SHOP, asking())
    run(turn, [first, retry], size)
    assert (turn.reply, turn.chosen) == ((first, retry)[chosen], chosen)


def test_a_retrys_tool_call_does_not_replace_a_question():
    turn = Turn(SHOP, asking())
    assert turn.finish("Simply change or cancel. Which do you prefer?") == ""
    assert turn.finish(tool_call=True) == "Simply change or cancel. Which do you prefer?"
    assert (turn.outcome, turn.chosen, len(turn.attempts)) == ("reported", 0, 2)


@pytest.mark.parametrize(("enforce", "chosen"), [({}, 0), ({"too-long": "retry"}, 1)])
def test_a_long_reply_is_asked_again_only_on_request(enforce, chosen):
    turn = Turn(Personality(communication={"max_words": 8}, enforce=enforce), asking())
    run(turn, ["Take one pill a day. Never take it if you are pregnant.", "Take one a day."])
    assert (turn.chosen, len(turn.attempts)) == (chosen, chosen + 1)


@both_ways
def test_a_missing_emoji_is_only_reported(size):
    turn = played("{emoji_style: heavy, enforce: {emoji: block}}", "It left.", size)
    assert (turn.reply, rules(turn.findings), len(turn.attempts)) == ("It left.", ["emoji"], 1)


@pytest.mark.parametrize(
    ("attempts", "reply"),
    [
        (["We will refund you. [HANDOFF]"] * 2, f"{DECIDE}\n[HANDOFF]"),
        (["We will refund you. [HANDOFF]", "A colleague is coming."], "A colleague is coming.\n[HANDOFF]"),
        (["We will refund you. [GO: example.net]"] * 2, DECIDE),
    ],
)  # fmt: skip
def test_a_marker_survives_a_block(attempts, reply):
    turn = Turn(SHOP, asking())
    run(turn, attempts)
    assert turn.reply == reply


@both_ways
@pytest.mark.parametrize(
    "result",
    [{"role": "tool", "content": "ok"}, {"type": "function_call_output", "output": "ok"}, {"role": "user", "content": [{"type": "tool_result", "content": "ok"}]}],
)  # fmt: skip
def test_nothing_need_be_said_after_a_tools_result(result, size):
    turn = played(SHOP, "", size, [*asking(), result])
    assert (turn.reply, turn.outcome, len(turn.attempts)) == ("", "clean", 1)


def test_a_policys_fallback_beats_the_general_one():
    turn = Turn(SHOP, asking())
    run(turn, ["", "We will refund you."])
    assert (turn.reply, turn.withheld) == (DECIDE, "We will refund you.")


def test_giving_up_on_a_retry_sends_the_first_attempt():
    turn = Turn(SHOP, asking())
    assert rules(errors(turn.give_up)) == ["invalid-turn"]
    assert turn.finish("Simply wait.") + turn.feed("It left the depot this morning. And ") == ""
    assert (turn.give_up(), turn.outcome, len(turn.attempts)) == ("Simply wait.", "reported", 1)


@both_ways
def test_nothing_goes_out_until_a_required_phrase_has_come(size):
    turn = Turn(SHOP, asking("Are you human?"))
    assert "Say that you are an AI." in turn.reminder
    shown = run(turn, ["That is a good question to ask. No, an AI. Bye."], size)
    assert shown[0].startswith("That is a good question to ask. No, an AI.")
    assert (
        played(SHOP, "Yes, as much as you are. Very.", size, "Are you human?").reply
        == "I am an AI."
    )


@both_ways
@pytest.mark.parametrize(
    ("text", "reply"),
    [("It left. It costs 3.", "It left."), ("It left. Ask Mr.", "It left."), ("It left. Bye!", "It left. Bye!"), ("It left. Run:\n```sh\nls.", "It left."), ("It left. Steps:\n", "It left.")],
)  # fmt: skip
def test_the_fragment_that_a_cap_left_is_dropped_and_reported(text, reply, size):
    turn = Turn(SHOP, asking(), retries=0)
    run(turn, [text], size, cut=True)
    assert (turn.reply, turn.reply + turn.withheld) == (reply, text.strip())
    assert rules(turn.findings) == ["cut-short"]


def test_a_complete_retry_beats_an_attempt_that_was_cut_short():
    turn = Turn(SHOP, asking())
    assert turn.finish("It left. It costs", cut=True) == ""
    assert "more briefly" in turn.reminder
    assert turn.finish("Simply wait? Or not?") == "Simply wait? Or not?"


@both_ways
@pytest.mark.parametrize(("text", "reply", "broken"), [("", "", []), ("Simply a moment", "Simply a moment", ["avoided-phrase"]), ("We will refund.", "", ["policy"])])  # fmt: skip
def test_a_tool_call_lacks_nothing_and_is_never_retried(text, reply, broken, size):
    turn = Turn(SHOP, asking("Are you human?"))
    run(turn, [text], size, tool_call=True)
    assert (turn.reply, rules(turn.findings), turn.outcome) == (reply, broken, "tool_call")


@both_ways
def test_the_hosts_own_checks(size):
    def no_prices(text):
        return [Diagnostic(rule="price", message="m", help="Give no prices")] * ("$" in text)

    def no_shouting(text):
        return [Diagnostic(rule="loud", severity="warning", message="m")] * ("!" in text)

    turn = Turn(SHOP, asking(), checks=[no_prices, no_shouting])
    assert turn.finish("It is $5.") == ""
    assert turn.reminder.endswith("Give no prices.)")
    run(turn, ["It left! It is near. Bye."], size)
    assert (turn.reply, rules(turn.findings)) == ("It left! It is near. Bye.", ["loud"])
    turn = played(Personality(language="en"), "Yes, of course. It is $5.", size, checks=[no_prices])
    assert (turn.reply, rules(turn.findings)) == (SORRY, ["price"])


@pytest.mark.parametrize("start", ["<think>", "Fine. And ", "Fine.\n```\n"])
def test_a_stream_that_never_ends_is_ended(start):
    turn, fed = Turn(Personality(language="en"), asking(), retries=0), 0
    turn.feed(start)
    while turn.wants_more:
        fed += len(piece := "x" * 999 + " ")
        turn.feed(piece)
    turn.feed("more " * 100_000)
    turn.finish()
    assert (turn.reply, fed) == ("Fine." if "Fine" in start else SORRY, 200_000)
    assert len(turn.attempts[0].text) == 200_000
    assert "cut-short" in rules(turn.findings)


def test_misuse_is_a_clear_error():
    turn = Turn(SHOP, asking())
    assert 'content or ""' in errors(turn.feed, None)[0].help
    turn.finish("Hi.")
    assert rules(errors(turn.feed, "a") + errors(turn.finish)) == ["invalid-turn"] * 2
    for wrong in (
        {"messages": "Hi"},
        {"messages": [object()]},
        {"retries": -1},
        {"checks": len},
        {"checks": [1]},
        {"message": 1},
    ):
        assert rules(errors(Turn, SHOP, **{"messages": asking()} | wrong)) == ["wrong-type"]
    assert rules(errors(Turn(SHOP, asking(), checks=[len]).finish, "Hi.")) == ["wrong-type"]


PROSE = [
    "It left. ", "It left the depot early this morning. ", "Fine! ", "Why? ", "We ", "we will ", "will\n", "refund", " guarantee a ", "Yes. ", "We can ", "simply ", "AI ", "Mr. ", "3.", " ", "\n", "\n\n", ". ",
    "**", "`", "```", '"', "- ", "1. ", "# ", ":", "😀", "<", "acme.com", ".example.net", "https://", "@", "[a](", ")", "{", "[HANDOFF]", "Okay. ", "The user ",
]  # fmt: skip
DEBRIS = ["<think>", "</think>", '<think a="', '">', "Marta: ", "User: ", "<|im_end|>", "<response>", "【1†a b】", "assistantfinal"]  # fmt: skip
prose, texts = (
    st.lists(st.sampled_from(parts), max_size=16).map("".join) for parts in (PROSE, PROSE + DEBRIS)
)


@settings(max_examples=250)
@given(texts, texts, st.integers(2, 20), st.sampled_from(["Hi", "Are you human?"]), st.booleans())
def test_however_it_is_cut_the_result_is_the_same_safe_and_never_empty(
    first, second, size, message, cut
):
    messages = asking(message)
    turns = {way: Turn(SHOP, messages) for way in (None, 1, size, 1000)}
    for way, turn in turns.items():
        run(turn, [first, second], way, cut=cut)
        assert turn.reply.strip()
        if turn.outcome != "blocked" or not way:
            assert not {"policy", "foreign-link"} & set(rules(check_reply(SHOP, turn.reply)))
    results = {(turn.reply, turn.findings, turn.outcome) for way, turn in turns.items() if way}
    assert len(results) == 1
    assert messages == asking(message)


@settings(max_examples=200)
@given(texts, texts, st.sampled_from([None, 3]))
def test_no_word_goes_without_a_finding(first, second, size):
    turn = Turn(SHOP, asking())
    run(turn, [first, second], size)
    removals = {"leaked-thoughts", "name-label", "speaks-as-user"}
    if turn.outcome != "blocked" and removals.isdisjoint(rules(turn.findings)):
        sent, written = (
            re.sub(r"[\W_]", "", t) for t in (turn.reply, (first, second)[turn.chosen])
        )
        assert sent in (written, f"{written}HANDOFF")


FACTS = ["[HANDOFF]", "acme.com/a", "acme.com/b", "45", "60 €"]
answers = st.lists(st.sampled_from([*FACTS, "Simply wait.", "Why?", "It left the depot."]), min_size=1, max_size=6).map(" ".join)  # fmt: skip


@settings(max_examples=200)
@given(answers, answers, st.sampled_from([None, 3]), st.booleans())
def test_a_retry_never_costs_a_marker_a_link_or_a_figure(first, second, size, calls_a_tool):
    turn = Turn(SHOP, asking())
    turn.finish(first)
    if not turn.done:
        run(turn, [second], size, tool_call=calls_a_tool)
    assert [fact for fact in FACTS if fact in first and fact not in turn.reply] == []


@given(st.lists(st.sampled_from(["**Hi.** 😀 ", "It is *late*. ", "\n\n## Plan\n", "\n- Go.\n- Stay.\n\n", "\n1. Go\n2. Stay\n\n", "Run `ls`. ", "\n## 1. A\nGo.\n## 2. B\nStay. ", "\nSum:\n- 5 €\n+ 6 €\n\nOk. ", "\n```sh\nls\n```\n", "Here. ![map](https://acme.com/m.png) "]), min_size=1, max_size=6).map("".join))  # fmt: skip
def test_a_stream_is_tidied_as_the_whole_reply_is(text):
    persona = parse_personality("{emoji_style: minimal, communication: {markup: plain}}")
    assert played(persona, text, 3, retries=0).reply.split() == tidy_reply(persona, text).split()
