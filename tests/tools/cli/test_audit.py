import json
from pathlib import Path

import pytest

from personality import build_reminder, load_personality

PERSONA = "emoji_style: none\ncommunication: {max_words: 3}"


def log(*records):
    return "\n".join(json.dumps(record) for record in records) + "\n"


@pytest.fixture
def audit(cli, write):
    write("bot.yaml", PERSONA)

    def run(content, *options, target="bot.yaml", **keywords):
        write("log.jsonl", content)
        return cli("audit", target, "log.jsonl", *options, **keywords)

    return run


def test_the_share_the_counts_and_examples(audit):
    content = log({"reply": "Fine."}, {"reply": "a b c d"}, {"reply": "a\nb 😀"})
    assert audit(content).out == (
        "bot: 1 of 3 clean (33%)\n"
        "  emoji: 1\n    line 3: the reply has 1 emoji, and `none` allows none\n      | b 😀\n"
        "  too-long: 1\n    line 2: the reply has 4 words, and the limit is 3\n      | a b c d\n"
    )
    codes = [audit(content, "--min-rate", rate).code for rate in ("0.33", "34%", "90")]
    assert codes == [0, 1, 2]
    assert audit("", "--min-rate", "0.5").code == 1


def test_a_log_as_people_save_it(audit):
    turns = [
        {"role": "system", "content": "a b c d e"},
        {"role": "user", "content": [{"type": "image_url"}, {"type": "text", "text": "Hi"}]},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "1"}]},
        {"role": "tool", "content": "a b c d e"},
        {"role": "assistant", "content": [{"type": "text", "text": "Fine."}]},
    ]
    content = "\ufeff" + log({"messages": turns}, {"reply": None}).replace("\n", "\r\n\r\n")
    result = audit(content, "--format", "json")
    (bot,) = json.loads(result.out)["bots"]
    assert (bot["replies"], bot["rules"], bot["examples"][0]["line"], result.err) == (
        2,
        {"empty-reply": 1},
        3,
        "",
    )


@pytest.mark.parametrize(
    "bad",
    [b"{", b"[]", b'{"text": "a"}', b'{"reply": 1}', b'{"messages": [1]}', b"\xf1", b"[" * 9999],
)
def test_a_bad_line_is_named_and_the_rest_are_read(audit, bad):
    result = audit(bad + b'\n{"reply": "a"}')
    assert (result.code, result.out) == (0, "bot: 1 of 1 clean (100%); unread lines left out: 1\n")
    assert result.err.startswith("log.jsonl:1: warning[")


def test_a_line_past_the_limit_is_passed_over(audit):
    result = audit(log({"reply": "a" * (16 << 20)}, {"reply": "a"}))
    assert ("1 of 1" in result.out, result.err.count("too-large")) == (True, 1)


def test_each_agent_of_a_folder_is_held_to_its_own_persona(audit, write):
    write("agents/a/config.yaml", "agent: {id: a}\npersonality: {extends: ../../bot.yaml}")
    write("agents/b/config.yaml", "agent: {id: b}")
    content = log(*({"agent": who, "reply": "a b c d"} for who in ("a", "b", "c", None)))
    result = audit(content, target="agents")
    assert [line for line in result.out.splitlines() if line[0] != " "] == [
        "a: 0 of 1 clean (0%); unread lines left out: 2",
        "b: 1 of 1 clean (100%); unread lines left out: 2",
    ]
    assert "2 lines could not be used" in result.err
    assert audit(content, target="agents/b").out == "b: 2 of 2 clean (100%)\n"


def test_a_terminal_gets_progress_and_replies_as_text(audit):
    result = audit(log(*[{"reply": "a b c d \x1b[2J\u202e"}] * 200), tty=True)
    assert "read 200 lines" in result.err
    assert result.out.count("a b c d \\x1b[2J\\u202e") == 3


def test_a_reminder_in_the_log_does_not_decide_the_users_language(audit, write):
    persona = load_personality(
        write(
            "bot.yaml",
            "{name: A, language: es, languages_supported: [es, en], emoji_style: none, verbosity: concise}",
        )
    )
    message = f"Where can I find the invoice?\n\n{build_reminder(persona)}"
    reply = "La factura está en la cuenta, y también en el correo que enviamos."
    assert "wrong-language: 1" in audit(log({"message": message, "reply": reply})).out


def test_a_folder_of_personas_goes_by_file_name_or_bots_name(audit, write):
    write("bots/house.yaml", PERSONA)
    write("bots/shop.yaml", "extends: house.yaml\nname: Sofi\nrole: r")
    write("bots/bank.yaml", "name: Marta\nrole: r\ntone: formal")
    names = [{"agent": "shop"}, {"agent": "SOFI"}, {"bot_id": "bank"}]
    result = audit(log(*(name | {"reply": "a b c d"} for name in names)), target="bots")
    assert [line for line in result.out.splitlines() if line[0] != " "] == [
        "bank: 1 of 1 clean (100%)",
        "shop: 0 of 2 clean (0%)",
    ]


def test_all_lists_every_failing_and_unread_line(audit):
    content = log(*[{"reply": "a b c d"}] * 5) + "oops\n" * 30
    some, every = audit(content), audit(content, "--all")
    assert (some.out.count("    line "), some.err.count("warning[")) == (3, 20)
    assert (every.out.count("    line "), every.err.count("warning[")) == (5, 30)
    assert "30 lines could not be used" in some.err


def test_a_log_that_is_mostly_unread_fails(audit):
    result = audit(log(*[{"reply": "a"}] * 24, *[{"said": "a b c d"}] * 25))
    assert (result.code, result.out) == (
        1,
        "bot: 24 of 24 clean (100%); unread lines left out: 25\n",
    )
    assert "too much of the log was not read" in result.err


def test_the_speakers_name_chooses_among_a_folders_bots(audit, write):
    write("bots/shop.yaml", f"name: Sofi\nrole: r\n{PERSONA}")
    write("bots/bank.yaml", "name: Marta\nrole: r")
    rows = [{"sender": name, "text": "a b c d"} for name in ("Ana", "Sofi", "Marta")]
    lines = audit(log(*rows), target="bots").out.splitlines()
    assert lines[:2] == ["bank: 1 of 1 clean (100%)", "shop: 0 of 1 clean (0%)"]


def chat(*replies):
    lines = (f"3/2/25, 10:01 - Luis: Hi\n3/2/25, 10:01 - Ana: {reply}\n" for reply in replies)
    return "".join(lines)


@pytest.mark.parametrize("logs", [["week"], ["week/a.txt", "week/b/_chat.txt", "week/./a.txt"]])
def test_a_week_of_logs_is_one_report(cli, write, logs):
    write("bot.yaml", f"name: Ana\n{PERSONA}")
    write("week/a.txt", chat("Fine.", "a b c d"))
    write("week/b/_chat.txt", chat("e f g h"))
    for junk in ("b/photo.jpg", ".DS_Store", "~$open.xlsx"):
        write(f"week/{junk}", b"\xff")
    result = cli("audit", "bot.yaml", *logs, "--format", "json")
    (bot,) = json.loads(result.out)["bots"]
    assert (result.code, bot["replies"], bot["clean"]) == (0, 3, 1)
    places = [(Path(one["file"]).name, one["line"]) for one in bot["examples"]]
    assert places == [("a.txt", 4), ("_chat.txt", 2)]
    assert "a.txt, line 4: the reply has 4 words" in cli("audit", "bot.yaml", *logs).out


def test_a_file_that_cannot_be_read_fails_the_audit_and_the_rest_are_kept(cli, write):
    write("bot.yaml", f"name: Ana\n{PERSONA}")
    write("b.txt", chat("Fine."))
    result = cli("audit", "bot.yaml", "a.txt", "b.txt")
    assert (result.code, result.out) == (1, "bot: 1 of 1 clean (100%); unread files left out: 1\n")
    assert result.err.startswith("a.txt: error[file-error]")
    write("none/photo.jpg", "")
    assert "found no log" in cli("audit", "bot.yaml", "none").err


def test_the_page_has_each_rule_in_words_and_a_reply_as_text(audit):
    content = log({"reply": "Fine."}, {"reply": "a b c <script>d</script>"})
    assert audit(content, "--html", "week.html", "--lang", "es").code == 0
    page = Path("week.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("1 de 2", "3 palabras", "&lt;script&gt;d"))
    assert "<script" not in page
    assert "not overwritten" in audit(content, "--html", "bot.yaml").err


def test_half_of_an_emoji_does_not_lose_the_page(audit):
    assert audit(r'{"reply": "a b c d \ud83d"}', "--html", "week.html").code == 0
    assert "a b c d ?" in Path("week.html").read_text(encoding="utf-8")


def test_the_log_that_could_not_be_read_is_the_one_named(cli, write):
    write("logs/a.jsonl", "")
    write("logs/b.jsonl", "nonsense")
    assert "b.jsonl: error[invalid-log] no reply could" in cli("audit", "devops", "logs").err


@pytest.mark.parametrize("form", [["log.jsonl"], ["--reply", "a"]])
def test_within_sets_how_far_extends_reaches(cli, write, form):
    write("house/rules.yaml", PERSONA)
    write("clients/bot.yaml", "extends: ../house/rules.yaml")
    write("log.jsonl", log({"reply": "a"}))
    codes = [
        cli("audit", "clients/bot.yaml", *form, *more).code for more in ([], ["--within", "."])
    ]
    assert codes == [1, 0]


@pytest.mark.parametrize(
    "arguments",
    [
        ["--reply", "a", "--bot", "b"],
        [],
        ["log", "--reply", "a"],
        ["log", "--message", "a"],
        ["--reply", "a", "--html", "a.html"],
        ["-", "-"],
        ["--reply", "a", "--min-rate", "1"],
    ],
)
def test_a_log_and_a_reply_do_not_mix(cli, arguments):
    assert cli("audit", "devops", *arguments).code == 2
