"""The measurements. Contenders take turns within each round; figures are medians of CPU time."""

import gc
import itertools
import json
import platform
import shutil
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from statistics import median

import attrs
import banks
import langdetect
import yaml
from langchain_core.prompts import PromptTemplate
from personanexus.compiler import compile_identity
from personanexus.parser import parse_identity_file
from ruamel.yaml import YAML

from personality import (
    Turn,
    build_personality_prompt,
    build_reminder,
    check_reply,
    create_agent,
    discover_agents,
    extend_personality,
    load_agent,
    load_example,
    load_personality,
    reload_agent,
    tidy_reply,
)

OURS = Path(__file__).parents[2] / "examples/devops.yaml"
NEXUS = Path(__file__).with_name("nexus.yaml")
PERSONA = load_personality(OURS)
TEXT = build_personality_prompt(PERSONA)
LISTS = {
    "limitations": (PERSONA.limitations, "\n- "),
    "expertise": (PERSONA.expertise, ", "),
    "quirks": (PERSONA.communication.quirks, "\n  - "),
    "catchphrases": (PERSONA.communication.catchphrases, "\n  - "),
    "directives": (PERSONA.custom_directives, "\n- "),
}
SERIAL = itertools.count()
SHOP = load_example("tienda")
# Its limits are counted, and are too high to end the reply early.
UNLIMITED = extend_personality(
    SHOP, {"communication": {"max_words": 9999, "max_characters": 99999}}
)
REPLY = (
    "Dale, te cuento cómo hacer el cambio. Tenés treinta días desde la compra, y alcanza con que "
    "traigas la campera con la etiqueta puesta y el ticket. Si la compraste por la web, mostranos "
    "el correo de confirmación y listo. Podés elegir otro talle, otro color o una prenda distinta; "
    "si sale más cara, pagás solamente la diferencia.\n\nEl local abre de lunes a sábado, de diez "
    "a veinte, y a la mañana suele haber menos gente. Si querés, decime qué talle buscás y le pido "
    "a una compañera que te lo separe hasta mañana, así no venís en vano."
)
# Other kinds of reply, of about 100 words too.
SHORT_SENTENCES = " ".join(
    f"El pedido {n} sale del local mañana a las {n + 8}." for n in range(1, 11)
)
A_LIST = "Tenés estas opciones:\n" + "\n".join(
    f"- La campera del estante {letter} viene en negro y azul" for letter in "abcdefghij"
)


def race(contenders, rounds, calls=1):
    """Seconds per call. A contender is a function and an untimed maker of its argument."""
    times = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, (function, make) in contenders.items():
            arguments = [make() for _ in range(calls)]
            gc.collect()
            start = time.process_time()
            for argument in arguments:
                function(argument)
            times[name].append((time.process_time() - start) / calls)
    return {name: median(samples) for name, samples in times.items()}


def row(work, peer, ours, theirs, unit):
    scale = {"s": 1, "ms": 1e3, "µs": 1e6, "MB": 1e-6, "kB": 1e-3}[unit]
    figures = (f"{value * scale:.3g} {unit}" for value in (ours, theirs))
    print("|", " | ".join([work, peer, *figures, f"{ours / theirs:.3g}"]), "|", flush=True)


def template(field, joined):
    """Our prompt's text with the author's values taken out, in a peer's syntax."""
    text = TEXT.replace(PERSONA.role, field("role")).replace(PERSONA.backstory, field("backstory"))
    for name, (items, separator) in LISTS.items():
        text = text.replace(separator.join(items), joined(name, separator))
    return text


def f_string(persona):
    """What people write by hand: their text in a frame, with the trait sentences fixed."""
    style, item, subitem = persona.communication, "\n- ", "\n  - "
    return (
        f"{FRAME[0]}{persona.backstory}{FRAME[1]}{persona.role}"
        f"{FRAME[2]}{', '.join(persona.expertise)}{FRAME[3]}{item.join(persona.limitations)}"
        f"{FRAME[4]}{subitem.join(style.quirks)}{FRAME[5]}{subitem.join(style.catchphrases)}"
        f"{FRAME[6]}{item.join(persona.custom_directives)}"
    )


FRAME = template(lambda name: "\0", lambda name, separator: "\0").split("\0")


def seen_persona():
    build_personality_prompt(PERSONA)  # The unseen ones push it out of the cache.
    return PERSONA


def unseen_persona():
    return attrs.evolve(PERSONA, role=f"{PERSONA.role} {next(SERIAL)}")


def in_new_process(code):
    """The CPU seconds and the peak memory of a program."""
    # Not getrusage's peak, which on Linux starts from that of the parent.
    report = "\nimport time\nprint('CPU:', time.process_time(), open('/proc/self/status').read())"
    words = subprocess.check_output([sys.executable, "-c", code + report], text=True).split()
    return float(words[words.index("CPU:") + 1]), 1024 * int(words[words.index("VmHWM:") + 1])


def new_process():
    programs = {
        "ours": "from personality import build_personality_prompt, load_personality\n"
        f"build_personality_prompt(load_personality({str(OURS)!r}))",
        "nexus": "from personanexus.compiler import compile_identity\n"
        "from personanexus.parser import parse_identity_file\n"
        f"compile_identity(parse_identity_file({str(NEXUS)!r}))",
        "imports": "import attrs, cattrs, jinja2, ruamel.yaml",
    }
    samples = {name: [] for name in programs}
    for _, (name, code) in itertools.product(range(21), programs.items()):
        samples[name].append(in_new_process(code))
    ours, nexus, floor = ([*map(median, zip(*samples[name], strict=True))] for name in programs)
    row("New process: import, load, render", "PersonaNexus", ours[0], nexus[0], "ms")
    row(
        "New process: only importing attrs, cattrs, Jinja2 and ruamel.yaml",
        "PersonaNexus",
        floor[0],
        nexus[0],
        "ms",
    )
    row("New process: peak memory", "PersonaNexus", ours[1], nexus[1], "MB")


def rendering():
    identity = parse_identity_file(NEXUS)
    jinja = template(
        lambda name: f"{{{{ {name} }}}}", lambda name, by: f"{{{{ {name} | join({by!r}) }}}}"
    )
    prompt = banks.Prompt(jinja)
    chain = PromptTemplate.from_template(template("{{{}}}".format, lambda name, _: f"{{{name}}}"))
    values = {"role": PERSONA.role, "backstory": PERSONA.backstory}
    values |= {name: list(items) for name, (items, _) in LISTS.items()}

    def langchain(given):
        return chain.format(
            **given | {name: by.join(given[name]) for name, (_, by) in LISTS.items()}
        )

    def unseen_values():
        return values | {"role": f"{PERSONA.role} {next(SERIAL)}"}

    assert prompt.text(values).strip() == langchain(values) == f_string(PERSONA) == TEXT
    contenders = {
        "first": (build_personality_prompt, unseen_persona),
        "banks": (prompt.text, unseen_values),
        "nexus": (compile_identity, lambda: identity),
        "langchain": (langchain, unseen_values),
        "again": (build_personality_prompt, seen_persona),
        "banks again": (prompt.text, lambda: values),
        "f-string": (f_string, lambda: PERSONA),
    }
    took = race(contenders, rounds=15, calls=300)
    row("First render", "banks", took["first"], took["banks"], "µs")
    row("First render", "PersonaNexus", took["first"], took["nexus"], "µs")
    row("First render", "LangChain", took["first"], took["langchain"], "µs")
    row("Repeated render", "f-string", took["again"], took["f-string"], "µs")
    row("Repeated render", "banks, cached", took["again"], took["banks again"], "µs")


def loading():
    def compose(path):
        return YAML(typ="safe", pure=True).compose(path.read_text(encoding="utf-8"))

    contenders = {
        "ours": (load_personality, lambda: OURS),
        "compose": (compose, lambda: OURS),
        "nexus": (parse_identity_file, lambda: NEXUS),
        "libyaml": (lambda path: yaml.load(path.read_bytes(), yaml.CSafeLoader), lambda: OURS),
    }
    took = race(contenders, rounds=15, calls=10)
    row("Load and validate", "ruamel `compose`", took["ours"], took["compose"], "ms")
    row("Load and validate", "PersonaNexus", took["ours"], took["nexus"], "ms")
    row("Load and validate", "PyYAML's C parser alone", took["ours"], took["libyaml"], "ms")


def discovery():
    with tempfile.TemporaryDirectory() as folder:
        seed = create_agent(folder, "seed", persona=PERSONA).directory
        config = (seed / "config.yaml").read_text(encoding="utf-8")
        for size in (100, 1000):
            for number in range(size):
                (home := Path(folder, str(size), f"bot{number}")).mkdir(parents=True)
                own = config.replace('"seed"', f'"bot{number}"').replace("sénior", str(number))
                (home / "config.yaml").write_text(own, encoding="utf-8")
        fleets = {n: (discover_agents, lambda n=n: Path(folder, str(n))) for n in (100, 1000)}
        took = race(fleets, rounds=3)
    row("Discover 1,000 agents", "100 agents", took[1000], took[100], "s")


def reloading():
    with tempfile.TemporaryDirectory() as folder:
        parents = [OURS, OURS.parent / "team/house-rules.yaml"]
        agent = create_agent(folder, "bot", extends=[shutil.copy(one, folder) for one in parents])
        contenders = {
            "reload": (reload_agent, lambda: agent),
            "load": (load_agent, lambda: agent.directory),
        }
        took = race(contenders, rounds=15, calls=10)
    row("Reload an unchanged agent", "loading it", took["reload"], took["load"], "ms")


def hold(reply):
    build_reminder(SHOP)
    check_reply(SHOP, tidy_reply(SHOP, reply), message="¿Cómo hago para cambiar una campera?")


def holding():
    def unseen(reply):
        return lambda: f"{reply} {next(SERIAL)}"

    marked_up = REPLY.replace("el ticket", "**el ticket**") + " 😀 🎉"
    contenders = {
        "clean": (hold, unseen(REPLY)),
        "marked up": (hold, unseen(marked_up)),
        "langdetect": (langdetect.detect, unseen(REPLY)),
    }
    took = race(contenders, rounds=15, calls=20)
    work = "Remind, tidy and check 100 words"
    row(work, "`langdetect.detect`", took["clean"], took["langdetect"], "ms")
    row(
        f"{work} with Markdown and emoji",
        "`langdetect.detect`",
        took["marked up"],
        took["langdetect"],
        "ms",
    )


def stream(reply, persona=UNLIMITED):
    turn = Turn(persona, [{"role": "user", "content": "¿Cómo hago para cambiar una campera?"}])
    assert turn.messages
    for start in range(0, len(reply), 4):
        turn.feed(reply[start : start + 4])
    turn.finish()
    assert turn.reply.split()[-5:] == reply.split()[-5:]


def streaming():
    def unseen(times):
        return lambda: " ".join([REPLY] * times + [str(next(SERIAL))])

    words = REPLY.lower().split()
    # Each starts with a word of the reply, and a fifth have a gap or any ending.
    phrases = [
        f"{words[n % len(words)]}{('* ...', '', '', '', '')[n % 5]} reembolso{n}"
        for n in range(500)
    ]
    guarded = extend_personality(UNLIMITED, {"policies": {"directive": "d", "forbid": phrases}})
    contenders = {
        "stream": (stream, unseen(1)),
        "ten times": (stream, unseen(10)),
        "phrases": (lambda reply: check_reply(guarded, reply), unseen(1)),
        "langdetect": (langdetect.detect, unseen(1)),
    }
    took = race(contenders, rounds=15, calls=10)
    peer = "`langdetect.detect`"
    row("Check 100 words against 500 phrases", peer, took["phrases"], took["langdetect"], "ms")
    row("Stream 100 words, 4 characters at a time", peer, took["stream"], took["langdetect"], "ms")
    row("Stream 1,000 words", "100 words", took["ten times"], took["stream"], "ms")
    for kind, text in {"ten short sentences": SHORT_SENTENCES, "a list": A_LIST}.items():
        ways = {"stream": stream, "langdetect": langdetect.detect}
        contenders = {n: (f, lambda text=text: f"{text} {next(SERIAL)}") for n, f in ways.items()}
        took = race(contenders, rounds=15, calls=10)
        row(f"Stream 100 words: {kind}", peer, took["stream"], took["langdetect"], "ms")


def long_replies():
    for name, piece in {
        "prose": f"{REPLY}\n\n",
        "`*a `": "*a ",
        "`[`": "[",
        "`> `": "> ",
        "a table": "|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "x\n" * 260,
        "emoji": "👨‍👩‍👧🎉",
    }.items():
        replies = {n: (piece * n)[:n] for n in (19_000, 190_000)}
        took = race(
            {n: (hold, lambda reply=reply: reply) for n, reply in replies.items()}, rounds=3
        )
        row(f"A reply of 190,000 characters: {name}", "a tenth", took[190_000], took[19_000], "ms")


def auditing():
    with tempfile.TemporaryDirectory() as folder:
        log, results = Path(folder, "log.jsonl"), []
        for count in (10_000, 1000):
            lines = (json.dumps({"reply": f"{REPLY} {number}"}) for number in range(count))
            log.write_text("\n".join(lines), encoding="utf-8")
            code = "from personality._tools.cli.main import main\n"
            results.append(in_new_process(f"{code}main(['audit', 'tienda', {str(log)!r}])"))
    (seconds, peak), (tenth_seconds, tenth_peak) = results
    row("Audit 10,000 replies", "1,000", seconds, tenth_seconds, "s")
    row("Audit 10,000 replies: peak memory", "1,000", peak, tenth_peak, "MB")


def memory():
    tracemalloc.start()
    held = []
    for count in (1000, 9000):
        for _ in range(count):
            build_personality_prompt(unseen_persona())
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    row("Memory held after 10,000 personas", "after 1,000", held[1], held[0], "kB")


MEASUREMENTS = (
    new_process,
    rendering,
    loading,
    discovery,
    reloading,
    holding,
    streaming,
    long_replies,
    auditing,
    memory,
)

if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
    print("| Work | Against | Ours | Theirs | Ratio |\n" + "| --- " * 5 + "|")
    for measurement in MEASUREMENTS:
        if measurement.__name__ in sys.argv[1:] or not sys.argv[1:]:
            # Or whoever sets off a full collection pays for walking the peers' modules and data.
            gc.collect()
            gc.freeze()
            measurement()
