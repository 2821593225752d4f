"""python -m benchmarks.harm CHATS.jsonl [--persona FILE | --language CODE] [--show]"""

import argparse

from personality import load_personality, parse_personality

from .replay import harm, read_chats

PERSONAS = ("language: en", "{language: en, communication: {max_words: 80}}")
COLUMNS = ("retried", "blocked", "changed", "lost_a_word")

parser = argparse.ArgumentParser(description="Replay chats through Turn, and count the harm.")
parser.add_argument("chats", help="JSON Lines, each with chat-completions `messages`")
parser.add_argument("--persona", help="your own persona file, in place of the two built in")
parser.add_argument("--language", help="only records of this `language`, with only that set")
parser.add_argument("--show", action="store_true", help="print each finding, to read it")
args = parser.parse_args()

chats = read_chats(args.chats, args.language)
built_in = [f"language: {args.language}"] if args.language else PERSONAS
personas = (
    {args.persona: load_personality(args.persona)}
    if args.persona
    else {text: parse_personality(text) for text in built_in}
)
shown = []
print("| Persona | Sent | Replies | Retried | Blocked | Changed | Lost a word |")
print("| --- " * 7 + "|")
for name, persona in personas.items():
    for way in ("whole", "streamed"):
        counts, flagged = harm(persona, chats, streamed=way == "streamed")
        cells = (f"{counts[key]} ({counts[key] / counts['replies']:.1%})" for key in COLUMNS)
        print(f"| `{name}` | {way} | {counts['replies']} | {' | '.join(cells)} |")
        shown += [(name, way, *one) for one in flagged if args.show]
for name, way, turn, reply in shown:
    findings = "; ".join(found.message for found in turn.findings) or "changed"
    print(f"\n{name}, {way}: {findings}\n{reply!r}")
