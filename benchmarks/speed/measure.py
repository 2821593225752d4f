"""The measurements. Contenders take turns within each round; figures are medians of CPU time."""

import gc
import itertools
import json
import platform
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from statistics import median

import attrs
import banks
import yaml
from langchain_core.prompts import PromptTemplate
from personanexus.compiler import compile_identity
from personanexus.parser import parse_identity_file
from ruamel.yaml import YAML

from personality import build_personality_prompt, create_agent, discover_agents, load_personality
from personality._render.fragments import _BUNDLED, joined_source
from personality._render.prompt import variables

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


def row(work, peer, ours, theirs, unit, target=None):
    scale = {"s": 1, "ms": 1e3, "µs": 1e6, "ns": 1e9, "MB": 1e-6, "kB": 1e-3}[unit]
    verdict = (
        "" if target is None else f"≤ {target}: {'met' if ours / theirs <= target else 'missed'}"
    )
    figures = (f"{value * scale:.3g} {unit}" for value in (ours, theirs))
    print("|", " | ".join([work, peer, *figures, f"{ours / theirs:.2f}", verdict]), "|", flush=True)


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


def unseen_persona():
    return attrs.evolve(PERSONA, role=f"{PERSONA.role} {next(SERIAL)}")


def new_process():
    programs = {
        "ours": "from personality import build_personality_prompt, load_personality\n"
        f"build_personality_prompt(load_personality({str(OURS)!r}))",
        "nexus": "from personanexus.compiler import compile_identity\n"
        "from personanexus.parser import parse_identity_file\n"
        f"compile_identity(parse_identity_file({str(NEXUS)!r}))",
        "imports": "import attrs, cattrs, jinja2, ruamel.yaml",
    }
    # Not getrusage's peak, which on Linux starts from that of the parent.
    report = "\nimport time\nprint(time.process_time(), open('/proc/self/status').read())"
    samples = {name: [] for name in programs}
    for _, (name, code) in itertools.product(range(31), programs.items()):
        words = subprocess.check_output([sys.executable, "-c", code + report], text=True).split()
        samples[name].append((float(words[0]), 1024 * int(words[words.index("VmHWM:") + 1])))
    ours, nexus, floor = ([*map(median, zip(*samples[name], strict=True))] for name in programs)
    row("New process: import, load, render", "PersonaNexus", ours[0], nexus[0], "ms", 0.45)
    row(
        "New process: only our four dependencies' imports", "PersonaNexus", floor[0], nexus[0], "ms"
    )
    row("New process: peak memory", "PersonaNexus", ours[1], nexus[1], "MB", 1)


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
    # To do our whole job, choosing each trait's sentence too, banks gets our own template.
    banks.env.filters.update(_BUNDLED.filters)
    whole_job = banks.Prompt(joined_source("es"))
    all_values = json.loads(json.dumps(variables(PERSONA, "es")))
    assert whole_job.text(all_values).strip() == TEXT
    contenders = {
        "banks, whole job": (
            whole_job.text,
            lambda: all_values | {"role": unseen_values()["role"]},
        ),
        "first": (build_personality_prompt, unseen_persona),
        "banks": (prompt.text, unseen_values),
        "nexus": (compile_identity, lambda: identity),
        "langchain": (langchain, unseen_values),
        "again": (build_personality_prompt, lambda: PERSONA),
        "banks again": (prompt.text, lambda: values),
        "f-string": (f_string, lambda: PERSONA),
    }
    took = race(contenders, rounds=31, calls=1000)
    per_character = took["first"] / len(TEXT), took["nexus"] / len(compile_identity(identity))
    row("First render", "banks, same template", took["first"], took["banks, whole job"], "µs", 0.5)
    row("First render", "banks, trait text fixed", took["first"], took["banks"], "µs", 0.5)
    row("First render, per character", "PersonaNexus", *per_character, "ns", 1)
    row("First render", "LangChain", took["first"], took["langchain"], "µs")
    row("First render", "f-string", took["first"], took["f-string"], "µs")
    row("Repeated render", "f-string", took["again"], took["f-string"], "µs", 1)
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
    took = race(contenders, rounds=31, calls=20)
    row("Load and validate", "ruamel `compose`", took["ours"], took["compose"], "ms", 1.25)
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
        took = race(fleets, rounds=5)
    row("Discover 1,000 agents", "100 agents", took[1000], took[100], "s", 11)


def memory():
    tracemalloc.start()
    held = []
    for count in (10_000, 90_000):
        for _ in range(count):
            build_personality_prompt(unseen_persona())
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    row("Memory held after 100,000 personas", "after 10,000", held[1], held[0], "kB", 1.05)


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
    print("| Work | Against | Ours | Theirs | Ratio | Target |\n" + "| --- " * 6 + "|")
    for measurement in (new_process, rendering, loading, discovery, memory):
        if measurement.__name__ in sys.argv[1:] or not sys.argv[1:]:
            measurement()
