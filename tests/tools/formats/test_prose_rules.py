import pytest

from personality import Personality, import_personality
from personality._core.model.conversion import stated

from ...support import errors, rules
from .support import card, imported, persona

SHORT = {"max_sentences": "sentences", "max_words": "words", "max_characters": "characters"}
SHORT |= {"max_emoji": "emoji", "emoji_style": "emoji", "max_questions": "questions"}


def found(prompt, name="prompt.md"):
    """The fields that the flag adds, as `emoji=none words=40`."""
    before, after = stated(persona(prompt, name)), stated(persona(prompt, name, find_rules=True))
    added = {key: after[key] for key in after.keys() - before.keys() - {"communication"}}
    added |= after.get("communication", {})
    assert {key: after[key] for key in before} == before
    return " ".join(sorted(f"{SHORT.get(key, key)}={value}" for key, value in added.items()))


STATED = [
    ("Contesta siempre en castellano, máximo 4 oraciones.", "sentences=4"),
    ("Máx. 1\u20132 frases por mensaje.", "sentences=2"),
    ("Tus mensajes no deben superar las 70 palabras.", "words=70"),
    ("Mantén mensajes breves: entre 2 y 4 frases.", "sentences=4"),
    ("Tope de 1.200 caracteres por respuesta.", "characters=1200"),
    ("Dos oraciones como mucho y una sola pregunta, trato de usted.", "address=polite questions=1 sentences=2"),
    ("Escreva respostas breves (no máximo 25 palavras).", "words=25"),
    ("Nunca ultrapasse três frases.", "sentences=3"),
    ("Keep every reply under 45 words, 1-2 sentences.", "sentences=2 words=45"),
    ("Your answers are short and warm—never longer than three sentences.", "sentences=3"),
    ("Reply in a sentence or two.", "sentences=2"),
    ("Use fewer than 4 sentences.", "sentences=3"),
    ("Max words: 90", "words=90"),
    ("If you are stuck, say so. Keep replies under 60 words.", "words=60"),
    ("Nunca le hagas más de UNA pregunta por turno.", "questions=1"),
    ("**Preguntas**: máximo dos por mensaje.", "questions=2"),
    ("Faça só uma pergunta de cada vez.", "questions=1"),
    ("Ask your questions one at a time.", "questions=1"),
    ("No hagas varias preguntas a la vez.", "questions=1"),
    ("Do not ask the customer any questions.", "questions=0"),
    ("Pon emojis con mesura (máximo 1 o 2 por mensaje).", "emoji=2"),
    ("Até 1 emoji por resposta, e só quando fizer sentido.", "emoji=1"),
    ("Emojis: no", "emoji=none"),
    ("Emojis are not allowed.", "emoji=none"),
    ("Escribe texto plano en vez de markdown.", "markup=plain"),
    ("Una pregunta por mensaje.\nSi el cliente hace dos preguntas a la vez, contesta ambas.", "questions=1"),
    ("# SMS assistant\n## Tone and empathy\n- No emoji.", "emoji=none"),
    ("Cero emojis.", "emoji=none"),
    ("Habla con calma, sin tecnicismos ni emojis.", "emoji=none"),
    ("No utilices viñetas, markdown ni emoticonos.", "emoji=none markup=plain"),
    ("Nunca:\n- Usar emojis\n- Hacer más de una pregunta por mensaje", "emoji=none questions=1"),
    ("Don\u2019t use emoji, even if the user does.", "emoji=none"),
    ("Só texto puro: nada de negrito ou tabelas.", "markup=plain"),
    ("Format your replies in Markdown.", "markup=markdown"),
    ("No Markdown (use WhatsApp formatting: *bold*).", "markup=whatsapp"),
    ("Atiendes por WhatsApp.\n- Resalta con *negrita*, con un solo asterisco.", "markup=whatsapp"),
    ("Todo lo que escribas se leerá en voz alta, así que nada de markdown.", "markup=speech"),
    ("You are a voice assistant. Never output Markdown.", "markup=speech"),
    ("Trata a los pacientes de «usted», jamás de «tú».", "address=polite"),
    ("Sé cercana y tutea a la clienta.", "address=familiar"),
    ("Hablás en rioplatense, con voseo (querés, sabés).", "address=vos"),
    ('Chame o paciente de **"você"**, evite "tu".', "address=voce"),
    ("Trate os hóspedes por senhor(a).", "address=polite"),
    ('Always address the customer as "usted".', "address=polite"),
    ("Tratamiento: tú", "address=familiar"),
    ("Responde en ma\u0301ximo 3 frases.", "sentences=3"),
    ("<style>\nKeep your replies to\ntwo sentences at most.\n</style>", "sentences=2"),
    ("# Luna\n## Precios\n- Corte: 9 €\n## Tono y estilo\n- Sin emojis.", "emoji=none"),
    ("Máximo 3 frases.\n\nEl saludo, en 1 frase.", "sentences=3"),
    ("## Reglas\nSin emojis.\n## Ejemplos\nUsa 2 emojis por mensaje.", "emoji=none"),
]  # fmt: skip
CONDITIONAL = [
    "Máximo 3 frases, salvo que pidan detalle.",
    "Si el cliente está molesto, no uses emojis.",
    "- Si hay una urgencia, deriva. Nunca uses emojis.",
    "El cliente puede enfadarse. Cuando pase, discúlpate. Sin emojis.",
    "Se o cliente estiver com pressa, responda em 1 frase.",
    "Keep replies under 50 words when you can.",
    "Keep replies under 50 words\nunless they ask for a recipe.",
    "Keep replies under 50 words. Unless it is a recipe.",
    "Replies are usually 2-3 sentences.",
    "Aim for about 40 words.",
    "Cuando pidan precios:\n- Máximo 2 frases.\n- Sin emojis.",
    "Tutea, a menos que te hablen de usted.",
    "Use Markdown where it helps.",
    "Should the user be upset, use no emojis.",
    "If they are angry about a delay,\n- No emojis.",
    "Máximo 2 frases, casi siempre.",
]
NEGATED = [
    "No te limites a 2 frases.",
    "No hace falta tratar de usted.",
    "Nunca tutees.",
    "There is no limit of 100 words.",
    "Write at least 3 sentences.",
    "You don't have to keep replies under 50 words.",
    "Respond in 3+ sentences.",
    "Reply in 100 words (minimum).",
    "Termina cada mensaje con una pregunta.",
    "Responde con más de 50 palabras.",
    "No abuses de los emojis.",
    "No uses emojis en todos los mensajes.",
    "No hagas preguntas en cada mensaje.",
    "Avoid too many lists or emojis.",
    "Don't forget greetings or emojis.",
    "Do not swear, use Markdown, or lie.",
    "Não use texto puro.",
    "Evita:\n- Responder en una frase\n- Tratar de usted",
]
ABOUT_SOME_REPLIES = [
    "El saludo tiene máximo 2 frases.",
    "Despedida: máximo 20 palabras. Sin emojis.",
    "Para precios, máximo 2 frases.",
    "Máximo 2 frases (en las reservas).",
    "No uses bromas ni emojis en temas de salud.",
    "Frases cortas (máximo 12 palabras).",
    "Máximo 2 frases por párrafo.",
    "Write a summary of the call, no emojis.",
    "## Garantías\n### Formato\n- Máximo 2 frases.",
    "FASE 2\n- Una pregunta por mensaje.",
    "- Reservas\n  - Una pregunta por mensaje",
    "<refunds>No emojis.</refunds>",
    "Haz máximo 3 preguntas.",
    "Answer one question at a time.",
    "El cliente habla de usted.",
    "Users write at most 200 characters.",
    "No Markdown tables.",
    "Responde solo en JSON, sin markdown.",
    "No hagas preguntas personales.",
    "Usa tu tono.",
    "Never use emojis like 🍆.",
    "Keep paragraphs short. 2-3 sentences max.",
    "Answer in one sentence, then explain.",
    "A los mayores, trátalos de usted.",
    "Los enlaces van completos, sin markdown.",
    "No agendamento, uma pergunta por vez.",
    "Simple questions: 1-2 sentences.",
    "| Precios | sin emojis |",
    "### WhatsApp\nMáximo 2 frases.\n### Web\nA tu criterio.",
    "Garantías:\nFormato:\n- Sin emojis.",
    "Usa emojis con moderación.",
]
IN_CONFLICT = [
    "Máximo 2 frases.\nResponde en máximo 4 frases.",
    "Máximo 2 frases.\n\nPara explicar un trámite, hasta 6 frases.",
    "Keep replies under 50 words.\n\nYou may go longer for recipes.",
    "Sin emojis.\n\nEn el saludo pon un emoji.",
    "Trata de usted.\n\nSi te tutean, puedes tutear.",
    "Trata de tú o de usted.",
    "Max 2 sentences. Use more if needed.",
    "Máximo 2 frases.\nUna receta puede llegar a 200 palabras.",
    "Sin emojis.\nDespídete con 😊.",
    "Una pregunta por mensaje.\nEn el alta puedes agrupar varias preguntas.",
    "Texto plano.\nUsa negritas para los precios.",
    "No Markdown.\nUse Markdown for code.",
    "Never ask questions.\nAsk for the order number.",
]
IN_AN_EXAMPLE = [
    "Ejemplo:\nMáximo 2 frases.\n\nSin emojis.",
    "## Examples\n### Style\nNo emojis.",
    "<example>\n## Rules\nNo emojis.\n</example>",
    "Usuario: responde en máximo 10 palabras. Sin emojis.",
    "Assistant: One question at a time.",
    'They may write "Be brief. No emojis. Thanks" to you.',
    "```\nNo emojis.\n```",
    "> Máximo 2 frases.",
    "<!-- Máximo 2 frases. -->",
    "Follow their wishes (e.g. no emojis).",
    "¿Máximo 2 frases?",
]


@pytest.mark.parametrize(("prompt", "expected"), STATED)
def test_a_rule_for_every_reply_sets_its_field(prompt, expected):
    assert found(f"Eres Luna.\n\n{prompt}") == expected


@pytest.mark.parametrize(
    "prompt", [*CONDITIONAL, *NEGATED, *ABOUT_SOME_REPLIES, *IN_CONFLICT, *IN_AN_EXAMPLE]
)
def test_any_other_rule_is_left_alone(prompt):
    assert found(f"Eres Luna.\n\n{prompt}") == ""


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.md", "---\nname: Io\n---\n\nBe warm and\nuse no emoji.", 6),
        ("a.txt", "Rol: guía\r\n\r\nSin emojis.", 3),
        ("a.yaml", "name: Io\nprompt: |\n  Be a guide.\n  Use no emoji.", 4),
        ("a.yaml", "name: Io\nrules:\n  - Be a guide.\n  - Use no emoji.", 4),
        ("Modelfile", 'FROM m\nSYSTEM """Be a guide.\nUse no emoji."""', 3),
    ],
)
def test_the_line_is_the_files(name, content, line):
    notes = imported(content, name, find_rules=True).notes
    assert notes == (f"line {line}: found `emoji_style: none`",)


def test_a_stated_field_wins():
    text = "---\nmax_words: 30\nemoji_style: heavy\n---\nMax 80 words. No emoji."
    assert persona(text, "a.md", find_rules=True) == persona(text, "a.md")


def test_a_greeting_and_samples_are_no_rules():
    nube = card(first_mes="No emojis.", mes_example="{{char}}: Max 2 sentences.")
    assert imported(nube, find_rules=True).notes == ("no countable rule was found",)


def test_the_command_says_what_it_found_and_what_it_left(cli):
    text = "Eres Luna.\nMáximo 2 frases.\nSi hay quejas, sin emojis.\nTutea.\nTrata de usted."
    result = cli("import", "-", "--find-rules", "--language", "es", stdin=text)
    assert "max_sentences: 2" in result.out
    assert result.err.splitlines()[1:] == [
        "note: line 2: found `communication.max_sentences: 2`",
        "note: `max_emoji` was left alone, as it may not hold for every reply (line 3)",
        "note: `address` was left alone, as the text says more than one thing (lines 4, 5)",
    ]


def test_in_python_it_is_off_unless_asked_for(write):
    path = write("a.md", "Use no emoji.")
    assert import_personality(path).personality == Personality(backstory="Use no emoji.")
    assert import_personality(path, find_rules=True).personality.emoji_style == "none"
    assert rules(errors(import_personality, path, find_rules="yes")) == ["wrong-type"]
