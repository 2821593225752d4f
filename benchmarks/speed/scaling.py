"""Each command and public function once, on a small input and on one ten times as large.

A ratio near 1 is work in proportion to the input. Arguments pick rows by how their names start.
"""

import contextlib
import gc
import io
import json
import os
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import personality as p
from personality._tools.cli.main import main
from tests.model_server import ModelServer, serving

SENTENCE = "Order {} leaves the shop on Monday, and you can follow it from your account. "
ASKED = {"role": "user", "content": "Where is my order?"}
TONES = list(p.Tone)


def prose(characters):
    sentences = (SENTENCE.format(n) + "\n\n" * (n % 5 == 4) for n in range(characters // 70 + 1))
    return "".join(sentences)[:characters]


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def facts(count):
    lines = (f"  - Item {n} costs ${n + 5} at shop.example/{n}.\n" for n in range(count))
    head = "extends: support\nonly_known: prices\ncommunication: {allowed_links: shop.example}\n"
    write("bot.yaml", text := f"{head}knowledge:\n{''.join(lines)}")
    write("other.yaml", text.replace("support", "coach"))
    write("agents/bot/config.yaml", "personality: {extends: bot.yaml}")
    write("agents/bot/bot.yaml", text)
    write("typos.yaml", f"rol: clerk\ntone: frendly\n{text}")
    return {"text": text, "bot": p.parse_personality(text), "agent": p.load_agent("agents/bot")}


def fleet(count):
    config = p.create_agent(".", "seed", persona="support").directory / "config.yaml"
    for n in range(count):
        write(f"agents/a{n}/config.yaml", config.read_text("utf-8").replace('"seed"', f'"a{n}"'))


def clients(count):
    write("clients/house.yaml", p.dump_personality(p.load_example("support")))
    for n in range(count):
        own = f"name: Bot{n}\ntone: {TONES[n % len(TONES)]}\ncommunication: {{quirks: Says {n}}}"
        write(f"clients/c{n}/bot.yaml", f"extends: ../house.yaml\n{own}")
        write(f"bots/b{n}.yaml", own)


def log(count):
    rows = [(n // 5, f"Where is order {n}?", SENTENCE.format(n)) for n in range(count)]
    keys = ("conversation_id", "message", "reply")
    write("log.jsonl", "\n".join(json.dumps(dict(zip(keys, row, strict=True))) for row in rows))
    write("log.csv", "\n".join(";".join(map(str, row)) for row in [keys, *rows]))
    chat = "1/2/25, 10:00 - Ana: {1}\n1/2/25, 10:00 - Shop: {2}\n"
    write("chat.txt", "".join(chat.format(*row) for row in rows))


def document(characters):
    write("prompt.md", text := prose(characters))
    write("card.json", json.dumps({"name": "Ana", "first_mes": "Hi", "description": text}))


def guide(characters):
    write("guide.md", prose(100) + "\nBe:" + "\n- kind" * (characters // 7))


def cases(count):
    case = "- message: Where is order {0}?\n  good: It is on its way.\n  bad: '<think>{0}'\n"
    write("cases.yaml", "".join(map(case.format, range(count))))


def reply(characters):
    return {"text": prose(characters), "bot": p.load_example("support")}


def streamed(given):
    turn = p.Turn(given.bot, [ASKED], retries=0)
    for start in range(0, len(given.text), 16):
        turn.feed(given.text[start : start + 16])
    turn.finish()


def chat(count):
    sys.stdin = io.TextIOWrapper(io.BytesIO(b"Where is my order?\n" * count))


# By the maker of an input and its large size: the commands, and then the functions, that take it.
WORK = {
    (facts, 2000): [
        *("preview bot.yaml", "preview bot.yaml --all --html page.html", "info agents/bot"),
        *("check bot.yaml", "check --fix typos.yaml", "set bot.yaml knowledge Free --append"),
        *("export bot.yaml --to card", "new copy --from bot.yaml", "compare bot.yaml other.yaml"),
        ("load_personality", lambda given: p.load_personality("bot.yaml")),
        ("parse_agent_config", lambda given: p.parse_agent_config("agent: {}\n" + given.text)),
        ("extend_personality", lambda given: p.extend_personality(given.bot, given.text)),
        ("dump_personality", lambda given: p.dump_personality(given.bot)),
        ("build_system_prompt", lambda given: p.build_system_prompt("", given.bot, locale="de")),
        ("build_reminder", lambda given: p.build_reminder(given.bot)),
        ("build_reply", lambda given: p.build_reply(given.bot, "fallback")),
        ("check_reply", lambda given: p.check_reply(given.bot, "Item 3 costs $8.")),
        ("reload_agent", lambda given: p.reload_agent(given.agent)),
        ("save_document", lambda _: p.save_document(p.load_document("bot.yaml"), "saved.yaml")),
    ],
    (fleet, 300): ["check agents", "compare agents --html page.html"],
    (clients, 300): ["check clients", "check bots", "compare clients --html page.html"],
    (clients, 100): ["compare clients --model"],
    (log, 10_000): [
        *("audit support log.jsonl --html page.html", "audit support log.csv"),
        *("audit support chat.txt --bot Shop", "import chat.txt --bot Shop --model"),
    ],
    (document, 1_000_000): ["import prompt.md", "import card.json"],
    (guide, 29_000): ["import guide.md --model"],
    (cases, 500): [
        *("test support cases.yaml --html page.html", "test support cases.yaml --model"),
        "compare support coach --cases cases.yaml --model",
    ],
    (chat, 100): ["chat support --model"],
    (reply, 190_000): [
        ("audit --reply", lambda given: main(["audit", "support", "--reply", given.text])),
        ("check_reply", lambda given: p.check_reply(given.bot, given.text)),
        ("tidy_reply", lambda given: p.tidy_reply(given.bot, given.text)),
        ("split_reply", lambda given: p.split_reply(given.bot, given.text, max_characters=500)),
        ("Turn", streamed),
    ],
}


def scripted(request):
    if "response_format" in request:
        return json.dumps({"knowledge": [SENTENCE.format(1)], "tone": "friendly"})
    return SENTENCE.format(len(json.dumps(request)))


def seconds(work, given, server):
    """This thread's CPU time, which leaves out the server's."""
    server.replies[:] = [scripted] * 10_000
    model, err = f"--model m --base-url {server.url}", io.StringIO()
    line = work.replace("--model", model) if type(work) is str else ""
    gc.collect()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(err):
        start = time.thread_time()
        status = main(line.split()) if line else work[1](given)
        took = time.thread_time() - start
    assert not (line and status), err.getvalue()[-1000:]
    return took


def table(server):
    print("| Work | Large input | Small | Large | Ratio per unit |\n" + "| --- " * 5 + "|")
    for (make, size), works in WORK.items():
        named = {work if type(work) is str else work[0]: work for work in works}
        times = {name: [] for name in named if name.startswith((*sys.argv[1:],) or "")}
        for count in (size // 20, size // 10, size) if times else ():  # The first pays for imports.
            with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
                given = SimpleNamespace(**make(count) or {})
                for name in times:
                    times[name].append(seconds(named[name], given, server))
        for name, (_, small, large) in times.items():
            figures = f"{small * 1e3:,.1f} ms | {large * 1e3:,.1f} ms | {large / small / 10:.2f}"
            print(f"| `{name}` | {make.__name__}: {size:,} | {figures} |", flush=True)


if __name__ == "__main__":
    os.environ["NO_PROXY"] = "127.0.0.1"
    with serving(ModelServer()) as model_server:
        table(model_server)
