import pytest

from personality import Personality, Turn, build_reply, parse_personality

SHOP = parse_personality("""
name: Marta
language: en
emoji_style: none
communication: {markup: plain, max_sentences: 3, max_questions: 1, avoid_phrases: [simply], allowed_links: [acme.com]}
policies:
  - {directive: Never promise a refund., forbid: [we will refund, guarantee* ... refund, 'yes. we can'], fallback: A colleague will decide.}
  - {directive: Say that you are an AI., when: [are you human], require: [AI], fallback: I am an AI.}
""")  # fmt: skip
DECIDE = "A colleague will decide."
SORRY = build_reply(Personality(language="en"), "fallback")

both_ways = pytest.mark.parametrize("size", [None, 1, 7])


def asking(message="Where is my order?"):
    return [{"role": "system", "content": "S"}, {"role": "user", "content": message}]


def run(turn, attempts, size=None, **ending):
    """Plays the model: whole replies, or streams in pieces of `size`. Gives what the user saw."""
    shown, attempts = [], iter(attempts)
    while not turn.done:
        text = next(attempts)
        for start in range(0, len(text), size) if size else ():
            shown.append(turn.feed(text[start : start + size]))
            if not turn.wants_more:
                break
        shown.append(turn.finish("" if size else text, **ending))
    assert "".join(shown) == turn.reply
    return [piece for piece in shown if piece]


def played(persona, reply, size=None, message="Where is my order?", **options):
    """A finished turn whose model gives the same reply every time. The persona may be YAML."""
    persona = parse_personality(persona) if isinstance(persona, str) else persona
    turn = Turn(persona, asking(message) if isinstance(message, str) else message, **options)
    run(turn, [reply] * 3, size)
    return turn
