"""What one sentence says about the fields: ceilings, bans, markup and the pronoun for the user."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import attrs

from ..fields import word_set
from .sentences import PromptSentence, is_neutral
from .wording import (
    AMOUNT,
    ANSWERING,
    ASKING,
    CEILINGS,
    CONDITION,
    GENERAL,
    GLUE,
    NEGATIONS,
    NEUTRAL,
    OPENS_A_SCOPE,
    PER_REPLY,
    REPLIES,
    USERS,
    USING,
    any_of,
    number_of,
    words_in,
)

# The value of a hint that allows more and gives no number, such as `go longer if asked`.
UNLIMITED = 1_000_000
# And of one that asks for emoji or questions, and so goes only against a ban on them.
SOME = 1


class Statement(NamedTuple):
    """One that is not firm is never lifted, but may contradict one that is."""

    field: str
    value: int | str
    is_firm: bool
    is_hint: bool = False  # No rule in itself, so it is not reported as one that was left alone.


def hint(field: str, value: int | str) -> Statement:
    return Statement(field, value, is_firm=False, is_hint=True)


_UNITS = {
    "max_sentences": "sentences?|oracion(?:es)?|frases?|oracao|oracoes|sentencas?",
    "max_words": "words?|palabras?|palavras?",
    "max_characters": "characters|chars|caracteres",
    "max_emoji": "emojis?|emoticon(?:o|e)?s?",
    "max_questions": "questions?|preguntas?|perguntas?",
}
# The fewest and the most words that each unit of length usually comes to.
_WORDS_IN = {"max_sentences": (10, 30), "max_words": (1, 1), "max_characters": (0.125, 0.25)}
_UNIT = re.compile(rf"\b(?:{'|'.join(f'(?P<{field}>{u})' for field, u in _UNITS.items())})\b")
_ADJECTIVE = (
    "short|brief|concise|simple|clear|complete|full|spoken|single|focused|relevant|follow up|quick"
    "|clarifying|sol[oa]|unic[oa]|breves?|so|max"
)
_COUNT = re.compile(rf"(?:{AMOUNT}|\b(?:a )?single)(?: (?:{_ADJECTIVE})){{0,3}} {_UNIT.pattern}")
_UNIT_FIRST = re.compile(rf"^(?:max|maximum|maximo de|limite de) {_UNIT.pattern}(?: {PER_REPLY})?$")
_OVER = re.compile(
    r"\b(?:(?:more|longer) than|over|beyond|past|mas (?:largas? )?(?:de|que)|mais (?:de|que|do que)"
    r"|exceed\w*|exced\w+|super[ae]\w*|sobrepas\w+|ultrapass\w+|pas+[ae]\w* de)"
    r"(?: de)?(?: (?:l[ao]s|[ao]s|nunca|jamas))? $"
)
_FEWER = re.compile(r"\b(?:(?:less|fewer) than|menos de) $")
_TRYING = frozenset({"aim", "for", "try", "intenta", "procura", "trata", "tente", "procure"})
_ENDING = word_set("end termina termine cierra final include incluye inclua")
_BESIDE = {
    "max_emoji": frozenset({"relevant", "relevante", "relevantes", "sutil", "discreto", "allowed"}),
    "max_questions": ASKING | USERS | _ENDING | {"follow", "up"},
}
_ALL = re.compile(r"\b(?:all|todas|todos)\b")
_SENTENCES = any_of(f"{_UNITS['max_sentences']} | lines? | lineas? | linhas?")
_PARTS = any_of("paragraphs? | parrafos? | paragrafos? | bullets? | each | cada")
# As in `Answer in one sentence, then explain`.
_THERE_IS_MORE = any_of(
    "then | luego | despues | depois | minimum | min | minimo | at least | al menos"
)
# A ceiling on emoji still holds in `one at most, and only when it fits`.
_WHEN_IT_FITS = re.compile(
    r"\b(?:(?:only|solo|so|apenas|somente) )?(?:when|if|where|cuando|si|quando|se)(?: \w+){0,3}? "
    r"(?:natura\w+|fits?|appropriate|relevant\w*|apropiado|apropriado|aport\w+|enca[ij]\w+|combin\w+"
    r"|sentido|sum[ae]n?)\b.*"
)
_ONE_BY_ONE = any_of(
    rf"(?:questions|preguntas|perguntas)(?: de)? (?:(?:one|una|uma) {PER_REPLY}|one by one"
    r"|una (?:en|por) una|uma por uma|una~una|uma~uma)"
    rf"|(?:ask|pregunta|pergunte)(?: for| only| solo| apenas)? (?:one|una|uma)(?: sola)?"
    rf" (?:thing|cosa|coisa) {PER_REPLY}"
)
_SEVERAL = any_of(
    r"(?:multiple|several|two|varias|multiples|multiplas|dos|duas|2)"
    " (?:questions|preguntas|perguntas)"
    rf" (?:{PER_REPLY}|juntas|simultaneas|together)"
)
_GOING_LONGER = any_of(r"""
    longer | elaborate | expand | in depth | (?:more|greater|full) detail
    | detailed (?:answer|repl|resp)\w+ | extender\w* | extiende\w* | extendete | explaya\w+
    | mas (?:larg[ao]s?|extens[ao]s?|detalle) | estend\w+ | along\w+r
    | mais (?:long[ao]s?|detalhad[ao]s?)
""")
_NOT_THE_REPLY = any_of(
    "no longer | takes? | wait\\w* | lasts? | plazo | prazo | garantia | horario"
)
_NO_LIMIT = any_of(r"""
    (?:no(?: hay)?|sin|sem|nao ha)(?: length| word)? limite?s?(?! de (?!longitud|extens|tamanho))
    | as (?:long|much) as (?:needed|necessary|you need) | lo que haga falta
    | (?:use|usar?|write|escribir|escrever) (?:more|mas|mais)(?= (?:if|s[ie]|when|[cq]uando)|\W*$)
""")
_MORE_EMOJI = any_of(
    "(?:more|many|mas|muchos|varios|mais|muitos) emojis?"
    " | emojis? (?:freely|que quieras|libremente|a vontade)"
)
_MORE_QUESTIONS = any_of("(?:several|multiple|varias) (?:questions|preguntas|perguntas)")
_MAY = any_of("can | may | feel free | puedes | podes | puede | pode | permitid[oa]s? | allowed")


def _with_its_unit(sentence: PromptSentence, index: int) -> str:
    """`max 2 emoji` for the second clause of `Use emoji (max 2)`."""
    clause, earlier = sentence.clauses[index], sentence.clauses[index - 1] if index else ""
    amounts = list(re.finditer(AMOUNT, clause))
    if not amounts or _UNIT.search(clause) or not (unit := _UNIT.search(earlier)):
        return clause
    if _COUNT.search(earlier):
        return clause
    if unit.lastgroup != "max_emoji" and not is_neutral(_UNIT.sub("", earlier), CEILINGS | ASKING):
        return clause
    end, ceiling = amounts[-1].end(), "max " if _UNIT_FIRST.match(earlier) else ""
    return f"{ceiling}{clause[:end]} {unit[0]}{clause[end:]}"


def _is_about_the_reply(sentence: PromptSentence, index: int, field: str) -> bool:
    """For a length that does not say of what: `Short sentences (15 words at most)` is not."""
    earlier = [_COUNT.sub("", clause) for clause in sentence.clauses[:index]]
    around = " ".join([*earlier, "" if index else _COUNT.sub("", sentence.previous)])
    if _PARTS.search(around) or (field != "max_sentences" and _SENTENCES.search(around)):
        return False
    if any(
        re.match(r"(?:each|cada|per|por)\b", later) for later in sentence.clauses[index + 1 :][:1]
    ):
        return False
    if any((REPLIES | ANSWERING).intersection(clause.split()[:4]) for clause in earlier[:1]):
        return is_neutral(earlier[0], GENERAL)
    return all(is_neutral(clause, GENERAL) or NEGATIONS & {*clause.split()} for clause in earlier)


def _is_ceiling(field: str, count: re.Match[str], rest: set[str], is_capped: bool) -> bool:
    is_range, is_per_reply = "~" in count[0], PER_REPLY in rest
    if field == "max_questions":
        # `Three questions at most` may be for the whole chat, and `answer one` is the user's.
        is_one = number_of(count["number"] or "1") == 1
        is_a_duty = not is_capped and rest & _ENDING  # `End each reply with one question.`
        return not (rest & ANSWERING or is_a_duty) and (is_per_reply or (is_capped and is_one))
    if field == "max_emoji":
        return is_capped or is_range or (is_per_reply and not rest & USING)
    is_exact = bool(rest & (REPLIES | ANSWERING) and rest & {"in", "en", "em", "to", "de"})
    return is_capped or is_per_reply or is_range or is_exact


def _statement(sentence: PromptSentence, index: int, count: re.Match[str]) -> Statement | None:
    field = next(name for name in _UNITS if count[name])
    value = number_of(count["number"] or "1")
    before, after = count.string[: count.start()], count.string[count.end() :]
    if USERS.intersection(before.split()[:3]) and not ASKING.intersection(before.split()[:1]):
        return None  # `If the customer asks two questions…`
    over, fewer = _OVER.search(before), _FEWER.search(before)
    bound = over or fewer
    rest = set(words_in(_ALL.sub("", f"{before[: bound.start()] if bound else before} {after}")))
    is_negated = bool(rest & NEGATIONS)
    if is_negated != bool(over):
        is_allowed = not is_negated and (field != "max_questions" or _MAY.search(before))
        return hint(field, UNLIMITED) if is_allowed else None
    if fewer and value < 10:
        value -= 1
    is_capped = bool(bound or (rest | set(count[0].split())) & CEILINGS)
    allowed = NEUTRAL | CEILINGS | NEGATIONS | _BESIDE.get(field, frozenset())
    is_firm = (
        rest <= allowed | (_TRYING if is_capped else frozenset())
        and _is_ceiling(field, count, rest, is_capped)
        and sentence.holds_always(index)
    )
    if not is_capped and _THERE_IS_MORE.match("".join(sentence.clauses[index + 1 : index + 2])):
        is_firm = is_firm and (field not in _WORDS_IN or "~" in count[0])
    if field in _WORDS_IN and is_firm:
        says_of_what = rest & (REPLIES | ANSWERING)
        is_firm = value > 0 and bool(says_of_what or _is_about_the_reply(sentence, index, field))
    is_one_turn = PER_REPLY in rest or (rest & ASKING and _MAY.search(sentence.text))
    if field == "max_questions" and value > 1 and not is_firm and not is_one_turn:
        return None  # Such as `the five questions of the form`.
    return Statement(field, value, is_firm)


def _in_other_units(statement: Statement) -> Iterator[Statement]:
    """A recipe of 200 words goes against a ceiling of two sentences, too."""
    if statement.field in _WORDS_IN and not statement.is_firm and not statement.is_hint:
        fewest_words = int(statement.value) * _WORDS_IN[statement.field][0]
        for field, (_, most) in _WORDS_IN.items():
            if field != statement.field:
                yield hint(field, int(fewest_words / most))


def _one_question(sentence: PromptSentence) -> Iterator[Statement]:
    for index, clause in enumerate(sentence.clauses):
        for pattern, must_be_negated in ((_ONE_BY_ONE, False), (_SEVERAL, True)):
            rest = set(words_in(pattern.sub("", clause)))
            if pattern.search(clause) and bool(rest & NEGATIONS) == must_be_negated:
                is_plain = rest <= (NEUTRAL - ANSWERING) | ASKING | NEGATIONS
                yield Statement("max_questions", 1, is_plain and sentence.holds_always(index))


def _allowances(sentence: PromptSentence) -> Iterator[Statement]:
    """Leave to go past a ceiling, with no new number."""
    text = sentence.text
    is_leave = CONDITION.search(text) or _MAY.search(text)
    is_exception = re.search(r"\b(?:unless|salvo|a menos|except\w*|exceto)\b", text)
    if _NO_LIMIT.search(text):
        yield from (hint(field, UNLIMITED) for field in _WORDS_IN)
    for clause in sentence.clauses:
        if NEGATIONS.intersection(clause.split()) and not is_exception:
            continue
        if is_leave and _GOING_LONGER.search(clause) and not _NOT_THE_REPLY.search(clause):
            yield from (hint(field, UNLIMITED) for field in _WORDS_IN)
        if _MORE_EMOJI.search(clause):
            yield hint("max_emoji", UNLIMITED)
        if _MAY.search(clause) and _MORE_QUESTIONS.search(clause) and not USERS & {*clause.split()}:
            yield hint("max_questions", UNLIMITED)


def _count_statements(sentence: PromptSentence) -> Iterator[Statement]:
    for index in range(len(sentence.clauses)):
        for count in _COUNT.finditer(_with_its_unit(sentence, index)):
            if found := _statement(sentence, index, count):
                yield found
                yield from _in_other_units(found)
    if "emo" in sentence.text and _WHEN_IT_FITS.search(sentence.text):
        shorter = attrs.evolve(sentence, text=_WHEN_IT_FITS.sub("", sentence.text))
        yield from (s for s in _count_statements(shorter) if s.field == "max_emoji" and s.value)
    yield from _one_question(sentence)
    yield from _allowances(sentence)


NO_MARKDOWN = "no markdown"
_BANNED: dict[tuple[str, int | str], re.Pattern[str]] = {
    ("max_emoji", 0): any_of("emojis? | emoticon(?:o|e)?s?"),
    ("markup", NO_MARKDOWN): any_of(
        "(?:(?:formato|formateo|formatacao|sintaxis|sintaxe) (?:de |em |en )?)?markdown"
        "(?: formatting| syntax| format)? | formatting | formatacao"
    ),
    ("max_questions", 0): any_of("questions | preguntas? | perguntas?"),
}
_NEGATION = re.compile(rf"\b(?:{'|'.join(sorted(NEGATIONS | {'zero', 'cero'}))})\b")
_OR = re.compile(r"(?:^| )(?:or|nor|ni|o|u|ou|nem) ")
_ANY = frozenset({"any", "ningun", "ninguna", "nenhum", "nenhuma", "qualquer", "cualquier", "tipo"})
# `Not too many lists or emoji` bans neither.
_DEGREE = any_of(r"""
    too | many | much | excess\w* | overus\w+ | heavy | complex | unnecessary | more | much[oa]s?
    | demasiad[oa]s? | exces\w+ | mas | muit[oa]s? | mais | tant[oa]s? | vari[oa]s | exager\w+
""")
_OTHER_VERB = any_of(r"""
    rep[ei]\w+ | abus\w+ | forget | olvid\w+ | esquec\w+ | remove | omit\w* | elimin\w+ | quites
    | mix | mezcl\w+ | mistur\w+ | ignor\w+ | start | end | empieces | termines? | comece | copy
    | copies? | explain | expli\w+ | menti\w+ | menci\w+ | need | necesit\w+ | precisa | afraid
""")
_PICTURE = "[\u2600-\u27bf\U0001f300-\U0001faff]"
_THESE_EMOJI = re.compile(rf"emojis?[ :(]{{1,3}}(?:(?:like|such as|como|tipo) )?{_PICTURE}")
_WITH_A_PICTURE = re.compile(rf"\b(?:with|con|com|use|usa|add)(?: an?| un| um)? {_PICTURE}")
_NOT_ALWAYS = any_of("(?:always|siempre|sempre) us[ae]s? | us[ae]s? (?:siempre|sempre)")
_PLAIN_TEXT = frozenset({"plain", "text", "texto", "plano", "puro", "corrido"})
_WHERE = any_of("in | for | with | on | en | para | con | al | em | com | ao | na | nas | nos")
_ONLY_BANS = any_of(r"^(?:\w+ )?(?:emojis?|markdown) (?:are |is |estan |esta |sao )?"
    r"(?:strictly )?(?:forbidden|prohibited|not allowed|prohibidos?|proibidos?)$")  # fmt: skip
_NONE = re.compile(r"(?:no|none|never|nunca|ninguno|nao|nenhum|prohibidos?|proibidos?)(?: us\w+)?")


def is_negated(sentence: PromptSentence, index: int, position: int, has_verb: bool = False) -> bool:
    """Whether a negation comes before that place in a clause, or opens the list that it is in."""
    clause = sentence.clauses[index]
    if _NEGATION.search(clause, 0, position):
        return True
    if not any(map(_NEGATION.search, sentence.clauses[:index])):
        return False
    starts_anew = has_verb or not USING.isdisjoint(clause.split())
    return not starts_anew or any(map(_OR.match, sentence.clauses[index:]))


def _list_from(sentence: PromptSentence, index: int, start: int) -> tuple[list[str], int]:
    """The items after a negation, and the index of their last clause."""
    items = _OR.split(sentence.clauses[index][start:].strip())
    last = index
    for clause in sentence.clauses[index + 1 :]:
        if _NEGATION.match(clause) and not _OR.match(clause):
            break
        more = list(filter(None, _OR.split(clause)))
        if more and OPENS_A_SCOPE.match(more[0]):
            break
        if not more or len(more[0].split()) > 3 or USING.intersection(more[0].split()[:1]):
            break
        items, last = items + more, last + 1
    return items, last


def _is_bare(item: str, banned: re.Pattern[str], field: str, is_first: bool) -> bool:
    """Whether an item is the banned thing, with nothing that narrows it."""
    rest = set(re.sub(r"\b(?:like|such as)\b.*", "", banned.sub("", item, count=1)).split())
    allowed = (GLUE - {"con", "com", "with"}) | _ANY | REPLIES - {PER_REPLY} | {"whatsapp"}
    if field == "max_questions":
        return is_first and bool(rest & ASKING) and rest <= allowed | ASKING | USERS
    return rest <= allowed | (USING | {"contain"} if is_first else frozenset())


def _is_sweeping(items: list[str], position: int) -> bool:
    """Whether the list's other items leave this one banned outright."""
    if any(map(_DEGREE.search, items[:position])):
        return False
    # `No repitas saludos ni emojis` is about repeating them.
    if position and _OTHER_VERB.search(items[0]):
        return False
    tails = (item[found.start() :] for item in items if (found := _WHERE.search(item)))
    return all(is_neutral(tail) and PER_REPLY not in tail for tail in tails)


def _bans(sentence: PromptSentence, index: int, negation: re.Match[str]) -> Iterator[Statement]:
    items, last = _list_from(sentence, index, negation.end())
    lead = sentence.clauses[index][: negation.start()]
    holds = is_neutral(lead, _PLAIN_TEXT) and sentence.holds_always(index, last)
    for position, item in enumerate(items):
        for (field, value), banned in _BANNED.items():
            if banned.search(item) and _is_bare(item, banned, field, not position):
                only_some = _NOT_ALWAYS.search(item) or _THESE_EMOJI.search(sentence.written)
                is_firm = holds and not only_some and _is_sweeping(items, position)
                yield Statement(field, value, is_firm)


def _mentions(sentence: PromptSentence, index: int) -> Iterator[Statement]:
    """`Emojis: no` and `emoji are forbidden`. Any other talk of them goes against a ban."""
    clause, following = sentence.clauses[index], "".join(sentence.clauses[index + 1 : index + 2])
    for (field, value), banned in _BANNED.items():
        if not (found := banned.search(clause)):
            continue
        is_label = clause.removeprefix("uso de ") == found[0] and f"{found[0]}:" in sentence.text
        if _ONLY_BANS.search(clause) or (is_label and _NONE.fullmatch(following)):
            yield Statement(field, value, sentence.holds_always(index))
        elif field != "markup" and not is_label and not is_negated(sentence, index, found.start()):
            yield hint(field, SOME)


def _ban_statements(sentence: PromptSentence) -> Iterator[Statement]:
    if _WITH_A_PICTURE.search(sentence.written) and not _NEGATION.search(sentence.text):
        yield hint("max_emoji", SOME)
    for index, clause in enumerate(sentence.clauses):
        if negation := _NEGATION.search(clause):
            yield from _bans(sentence, index, negation)
        elif clause.split()[0] in ASKING:
            yield hint("max_questions", SOME)
        yield from _mentions(sentence, index)


# Hints that decide between choices, and are none themselves.
ON_WHATSAPP, ONE_STAR, BOLD, BY_VOICE = "on whatsapp", "one star", "bold", "by voice"

_PLAIN = any_of("plain ?text | plain prose | texto (?:plano|puro|simples?|sin formato)")
_MARKDOWN = any_of("markdown")
_WHATSAPP = any_of(
    "whatsapp(?: s)?(?: style| native| friendly)? (?:formatting|markdown|markup|syntax|bold)"
    "|(?:formato|formatacao|sintaxis|sintaxe|markdown|negrit[ao]s?)(?: nativ[oa]| propi[oa])?"
    "(?: de| do| del| para)? whatsapp"
)
_FORMATTING = CEILINGS | frozenset(
    {"format", "formatted", "formatting", "formato", "formatea", "formate", "formatacao", "all"}
    | {"todas", "text", "texto", "exclusivamente", "return", "devuelve", "corrido", "proper"}
)
_BOLD = any_of("bold | negrit[ao]s?")
_EMPHASIS = frozenset(
    {"bold", "negrita", "negritas", "negrito", "italic", "cursiva", "italico", "for", "para"}
    | {"emphasis", "destacar", "resaltar", "destaque", "moderacion", "moderacao"}
)
_ONE_STAR = re.compile(
    r"(?<![*\w])\*(?:bold|negrit[ao]s?|texto?|asteris\w+|asi|assim|palabra|palavra)\*(?!\*)"
    r"|\b(?:single|one|un|um)(?: solo| unico| so)? asteris\w+|\basteriscos? simples?"
)
_HEARD = any_of(r"""
    (?:read|spoken) (?:aloud|out loud) | text to speech | tts | (?:will be|are|is) spoken
    | (?:converted|turned|synthesi[sz]ed) (?:in)?to (?:speech|audio|voice)
    | (?:le[ei]\w*|dir\w+|lid[ao]s?|falad[ao]s?) (?:en|em) voz alta
    | conv[ei]\w+ (?:a|en|em|para) (?:voz|audio|fala) | texto (?:a|para|em) (?:voz|fala)
""")
_OUR_WORDS = any_of(r"""
    responses? | repl(?:y|ies) | answers? | output | (?:everything|what) you | your (?:text|words)
    | respuestas? | lo que | tus? (?:texto|mensajes?|palabras) | respostas? | tudo | seu texto
""")
_VOICE_BOT = any_of(r"""
    voice (?:assistant|agent|bot|conversation|call|ai) | phone (?:call|agent|receptionist)
    | (?:asistente|agente|assistente|atendente)(?: virtual)? (?:de voz|por voz|telefonic[oa])
    | llamada (?:telefonica|de voz) | ligacao telefonica
""")


def _asked_for(sentence: PromptSentence, index: int) -> Iterator[Statement]:
    clause = sentence.clauses[index]
    choices = {"whatsapp": _WHATSAPP, "plain": _PLAIN, "markdown": _MARKDOWN}
    for value, pattern in choices.items():
        if not (found := pattern.search(clause)):
            continue
        rest = f"{clause[: found.start()]} {clause[found.end() :]}"
        words = set(rest.split())
        if value == "plain":
            # `Plain text without Markdown` is no less plain.
            rest = re.sub(r"\b(?:with no|without|sin|sem)\b.*", "", rest)
            if NEGATIONS.isdisjoint(rest.split()):
                yield Statement(
                    "markup", value, is_neutral(rest, _FORMATTING) and sentence.holds_always(index)
                )
        elif not is_negated(sentence, index, found.start()) and not words & NEGATIONS:
            # Bare, it may be a heading: `Formato WhatsApp` is often about length.
            is_asked = bool(words & (USING | ANSWERING | _FORMATTING))
            is_asked = is_asked or bool(value == "whatsapp" and _ONE_STAR.search(sentence.written))
            allowed = _FORMATTING | _EMPHASIS if value == "whatsapp" else _FORMATTING
            is_plain = is_neutral(rest, allowed) and sentence.holds_always(index)
            if is_asked:
                yield Statement("markup", value, is_plain)
        return


def _emphasis(sentence: PromptSentence, index: int) -> Iterator[Statement]:
    clause = sentence.clauses[index]
    found = _BOLD.search(clause) or re.search(r"\basteris", clause)
    if not found or is_negated(sentence, index, found.start()):
        return
    if _ONE_STAR.search(sentence.written):
        is_general = sentence.holds_always(0, len(sentence.clauses) - 1)
        yield Statement("markup", ONE_STAR, is_general)
    elif USING.intersection(clause.split()):
        yield hint("markup", BOLD)


def _markup_statements(sentence: PromptSentence) -> Iterator[Statement]:
    for index, clause in enumerate(sentence.clauses):
        yield from _asked_for(sentence, index)
        yield from _emphasis(sentence, index)
        if (heard := _HEARD.search(clause)) and NEGATIONS.isdisjoint(
            clause[: heard.start()].split()
        ):
            is_ours = _OUR_WORDS.search(clause[: heard.start()])
            is_sure = not re.search(r"\b(?:may|might|can|puede\w*|podem?|some|algunas)\b", clause)
            if is_sure and sentence.holds_always(index):
                yield Statement("markup", "speech", True) if is_ours else hint("markup", BY_VOICE)
        if _VOICE_BOT.search(clause) and re.match(
            r"you(?: are| re)|eres|sos|voce e|this is|estas", sentence.text
        ):
            yield hint("markup", BY_VOICE)
    if "whatsapp" in sentence.text:
        yield hint("markup", ON_WHATSAPP)


def settle_markup(firm: set[int | str], loose: set[int | str]) -> str | None:
    """The one choice that all that was said allows. `no Markdown` fits three of them."""
    said = firm | loose
    if ONE_STAR in firm and ON_WHATSAPP in said:
        firm = firm | {"whatsapp"}
    if "whatsapp" in firm:
        return None if firm & {"plain", "speech", "markdown"} else "whatsapp"
    if "markdown" in firm:
        return None if said & {"plain", NO_MARKDOWN, "speech", "whatsapp", ONE_STAR} else "markdown"
    if said & {"markdown", "whatsapp", ONE_STAR, BOLD}:
        return None
    if "speech" in firm:
        return "speech"
    if firm & {"plain", NO_MARKDOWN}:
        if BY_VOICE in said:
            return None if ON_WHATSAPP in said else "speech"
        return "plain"
    return None


# `tu` and `você` are also the prompt's own words for the bot, so they need a word before them.
_AS = (
    r"(?:de|por|como|as|with|con|usa|use|usando|using|utiliza|utilize|pronombre|pronome|el|siempre)"
)
_ENDS = r"(?= (?:al|a|con|com|para|siempre|sempre|form|nunca|no|o|ou|or)\b|$)"
_FORMS = {
    "polite": any_of(r"usted | ustedeo | (?:[oa] )?senhora?(?: (?:ou )?(?:a )?senhora)?"),
    "familiar": any_of(rf"tute(?:a|as|o|ar|e|es|ando)(?:l[oae]s?)? | {_AS} tu{_ENDS} | ^tu$"),
    "vos": any_of(r"vose(?:o|a|as|ar|ando) | (?:de|con|usa|usas|el|use|using|siempre) vos | ^vos$"),
    "voce": any_of(rf"(?:por|de|como|use|usa|usando|utilize|pronome) voce{_ENDS} | ^voce$"),
}
_ADDRESSING = word_set("""
    trata tratas tratar trate tratando trato tratamiento tratamento hablale tratalo tratala tratale
    tratalos tratales hablales dirigete dirigirte diriges dirigite dirija chame address addressing
    pronombre pronome hablando habla hablas hablar usa usas use usar utiliza utilize
""")
_BESIDE_A_PRONOUN = (
    _ADDRESSING | USERS | CEILINGS | word_set("por le les todos todas hospedes form para registro")
)
_NEEDS_NO_VERB = re.compile(r"tute|vose|ustedeo|de (?:usted|tu|vos)")


def _names_some_users(clauses: list[str]) -> bool:
    return any(
        USERS & {*clause.split()} and not is_neutral(clause, _BESIDE_A_PRONOUN)
        for clause in clauses
    )


def _address_statements(sentence: PromptSentence) -> Iterator[Statement]:
    for index, clause in enumerate(sentence.clauses):
        for form, pattern in _FORMS.items():
            found = pattern.search(clause)
            if not found:
                continue
            # In `No seas frío, tutea al cliente` the negation is over by then.
            has_verb = bool(
                _ADDRESSING.intersection(clause.split()) or found[0].startswith("tutea")
            )
            if is_negated(sentence, index, found.start(), has_verb):
                continue
            label = sentence.clauses[index - 1].split() if index else []
            is_asked = has_verb or _NEEDS_NO_VERB.search(clause) or _ADDRESSING.intersection(label)
            is_firm = (
                bool(is_asked)
                and is_neutral(
                    f"{clause[: found.start()]} {clause[found.end() :]}", _BESIDE_A_PRONOUN
                )
                and not re.match(r"(?:(?:el|la|los|o|the) )?(?:client|usuari|user|custom)", clause)
                and not _names_some_users(sentence.clauses[index + 1 : index + 2])
                and sentence.holds_always(index)
            )
            # Inside `(tenés, vos)` or a sample phrase, a bare pronoun says nothing.
            if is_asked or form == "polite":
                yield Statement("address", form, is_firm)


def statements(sentence: PromptSentence) -> list[Statement]:
    readers = (_count_statements, _ban_statements, _markup_statements, _address_statements)
    return list(dict.fromkeys(statement for read in readers for statement in read(sentence)))
