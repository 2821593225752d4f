"""The words that rules are written with, and a sentence in the few spellings that they expect."""

import re
import unicodedata
from functools import cache

from ..fields import word_set


def any_of(alternatives: str) -> re.Pattern[str]:
    """Whole words. Blanks on both sides of a `|` are layout."""
    pattern = re.sub(r"\s+\|\s+", "|", alternatives.strip())
    return re.compile(rf"\b(?:{pattern})\b")


# What `plain` writes for `por mensaje`, `in each reply`, `at a time` and the like.
PER_REPLY = "perreply"
# And for a quotation.
QUOTED = "quotation"

REPLIES = word_set(f"""
    {PER_REPLY} reply replies response responses answers message messages turn turns output outputs
    respuesta respuestas mensaje mensajes turno turnos intervenciones resposta respostas mensagem
    mensagens
""")
ANSWERING = word_set("""
    respond responds answer responde responda responder respondes respondas respondiendo respondendo
    contesta conteste contestar contestas
""")
USING = word_set("""
    use uses using include add put write send output apply employ generate usa usar usas usando usen
    utiliza utilice utilices utilizar utilizas utilize utilizando emplea emplees emplear incluye
    incluyas incluir inclua pongas poner agregues anadas escribe escribi escribas escribes escribir
    escreva escreve escrever envies envie enviar coloque adicione uso
""")
ASKING = word_set("""
    ask asks asking pose haz haga hagas hace haces hacer hacele hazle formula formules realiza
    realices faca faz fazer fazendo haciendo pregunta pergunte
""")
USERS = word_set("""
    user users customer customers client clients caller callers patient patients guest guests people
    them usuario usuarios usuaria cliente clientes clienta clientas paciente pacientes persona
    personas pessoa pessoas gente lead leads huesped huespedes hospede lector leitor visitante
    visitantes estudiante estudiantes alumno alumnos aluno prospecto interlocutor ciudadano jugador
""")
NEGATIONS = word_set("""
    no not never dont cannot avoid without nor forbidden prohibited nunca jamas ni sin evita evite
    evitar evitas evitando prohibido prohibidos prohibida nao jamais nem sem proibido proibidos nada
""")
CEILINGS = word_set("""
    max maximum under below within limit limited cap capped only just single maximo maxima hasta
    limite limita limitate limitar limitadas tope solo sola solamente unicamente unica unico ate
    apenas somente so exactly exactamente exatamente
""")
GLUE = word_set("""
    a an the your you of in to be is are must should shall will can may do it with and as always
    please strictly absolutely ever el la los las lo un una tu tus su sus de del en al con y que se
    ser es son debe debes deben puede puedes podes siempre como estrictamente absolutamente o os um
    uma seu seus sua suas da das dos em ao aos com e seja sao deve devem pode sempre voce very muy
    muito bem
""")
_MANNER = word_set("""
    short shorter brief briefly concise concisely clear clearly direct directly simple simply
    natural naturally friendly warm warmly helpful polite professional conversational casual
    conversationally focused punchy snappy crisp tight succinct sweet quick point informative
    accurate engaging actionable practical respectful formal informal extremely easy human
    corto corta cortos cortas cortitos breve breves brevemente conciso concisa concisos concisas
    claro clara claros claras directo directa directos directas sencillo sencilla sencillas simples
    naturales amable amables amigable cercano cercana cercanas calido calida profesional cordial
    conversacional util utiles preciso precisa precisas concreta concretas grano respeto respetuoso
    curto curta curtos curtas direto direta diretos diretas objetivo objetiva objetivos objetivas
    naturais amigavel simpatico simpatica acolhedor acolhedora profissional educado educada humano
    humana sucinto tone tono tom style estilo forma manera modo maneira language lenguaje linguagem
    idioma english spanish portuguese espanol castellano ingles portugues brasil brasileiro neutro
    rioplatense argentino argentina mexicano colombiano chileno peninsular espana mexico colombia
    whatsapp chat tipo super ultra kind relaxed calm empathetic complete fluida fluido empatico
    empatica calidez naturalidad criterio moderacion mesura moderacao leve leves gentil but pero
""")
_KEEPING = word_set("""
    keep keeps keeping make give provide speak talk stay stick have contain length long total hard
    strict rule manten mantene mantener mantenga mantienes mantenlas habla hablas hablar hable da
    tener tienen tenga contener longitud extension largo regla mantenha manter mantem fale fala
    falar ter conter tamanho comprimento regra le les lhe converse conversa chatea
""")
# Beside a rule, these leave it a rule for every reply.
NEUTRAL = GLUE | REPLIES | ANSWERING | USING | _MANNER | _KEEPING
# A heading made of these and of neutral words is about every reply.
GENERAL = NEUTRAL | CEILINGS | word_set("""
    rules guidelines guideline instructions instruction directives constraints restrictions limits
    requirements principles policy standards practices best important critical core key general
    global basic main mandatory golden essential additional other final extra special note notes
    remember reminder reminders follow following these this here obey adhere guide guidance how who
    what identity role persona personality character behavior behaviour conduct manner voice format
    formatting communication communicate conversation conversations interaction writing speaking
    speech text texting messaging brevity conciseness verbosity guardrails boundaries system prompt
    context goal goals objective mission purpose task overview about traits etiquette vibe soul act
    behave sound responding answering structure nonnegotiable absolute dos operating pacing ai
    assistant agent bot virtual emoji emojis markdown questions question words sentences characters
    brand marca concisao concision control when address preferences characteristics plain delivery
    demeanor presentation dialogue protocol reglas normas pautas instrucciones directrices
    lineamientos indicaciones restricciones limites principios requisitos importante importantes
    critico critica criticas clave generales basicas principales principal obligatorio obligatoria
    obligatorias estricto estricta estrictas oro absolutas absoluta inquebrantables innegociables
    fundamentales esenciales adicionales finales otras nota notas recuerda recordatorio sigue segui
    cumple seguir estas siguientes guia quien eres sos identidad rol personalidad caracter
    comportamiento conducta voz formato comunicacion comunicas comunicarte conversacion interaccion
    redaccion escritura texto brevedad sistema contexto objetivos mision tarea trato tratamiento
    registro atencion estructura asistente agente preguntas palabras frases oraciones caracteres
    canal perfil actuar caracteristicas por plano operacion funcionamiento modalidad lenguaje
    expresion hablarle conversar presentacion cumplir debes mandatorias regras diretrizes instrucoes
    orientacoes restricoes gerais obrigatorio obrigatorias ouro essenciais inegociaveis adicionais
    finais lembre lembrete siga seguintes essas quem identidade papel personalidade comportamento
    conduta formatacao comunicacao comunica conversa conversacao interacao escrita jeito postura
    missao tarefa tratamento atendimento estrutura assistente atendente perguntas palavras agir
    observacoes
""")  # fmt: skip

CONDITION = any_of(r"""
    if | unless | when(?! (?:you )?(?:answer|respond|reply)(?:ing)?(?:[,:]|$)) | whenever | except
    | exceptions? | excepting | otherwise | depending | where | in case | usually | typically
    | generally | normally | ideally | preferably | prefer | default | sometimes | mostly
    | (?<!at )most | optional(?:ly)? | as needed | however | si | cuando | salvo | excepto
    | excepcion(?:es)? | a menos | a no ser | segun | dependiendo
    | (?:siempre|sempre|hasta|ate|desde) que | caso | casos | normalmente | generalmente
    | idealmente | ideal | prefer(?:ib|iv|entem|encialm)\w+ | por defecto | (?:en|por lo) general
    | a veces | mayoria | quando | exceto | excecao | excecoes | a nao ser | conforme | dependendo
    | geralmente | porem | casi | almost | quase | orientativ[oa] | aprox\w* | approx\w* | roughly
    | guideline only | em geral | maioria | padrao | as vezes
    | se (?:o|a|os|as|ele|ela|for|houver|nao|necessario|possivel|voce|tiver|\w+(?:ar|ir|rem))
""")
# A clause that opens so says when, or where, the rest of its sentence holds.
OPENS_A_SCOPE = any_of(r"""
    but | for | in | on | at | during | after | before | once | while | until | upon | with | to
    | should | about | pero | para | en | al | a l[ao]s | ante | con | durante | tras | despues
    | antes | mientras | por | sobre | em | nas? | nos | aos? | apos | depois | com | enquanto | se
    | no (?:\w+mento|\w+ro|inicio|final|fim|contato|site|chat)
    | (?:only|solo|so|apenas|somente) (?:for|in|on|during|with|to|para|e[nm]|al?|co[nm]|por|n[ao]s?)
""")
SOME_REPLIES = any_of(r"""
    greetings? | greet | first | initial | opening | closing | farewell | summary | summaries
    | summari[sz]e | e-?mails? | sms | subject | titles? | json | descriptions? | captions?
    | tweets? | complaints? | errors? | steps? | phases? | stages? | modes? | fields? | scenarios?
    | templates? | saludos? | saluda | bienvenida | primer[oa]? | inicial | despedida | cierre
    | resumen | resume | correos? | asunto | titulos? | descripcion | quejas? | reclamos?
    | reclamacion(?:es)? | pasos? | fases? | etapas? | campos? | escenarios? | plantillas?
    | saudacao | primeir[oa] | resumo | resuma | assunto | descricao | reclamac(?:ao|oes) | erros?
    | passos? | cenarios? | (?:simple|quick|short|direct|casual) questions
    | (?:simple|quick) (?:answers|replies)
    | (?:preguntas|perguntas|respuestas|respostas) (?:simples|sencillas|rapidas)
    | (?<!de )(?<!un )(?<!tu )modo(?! de)
""")
EXAMPLE = any_of(r"""
    examples? | samples? | e\.?g | for instance | bad | wrong | incorrect | ejemplos? | ej
    | muestras | mal | malo | incorrect[oa] | exemplos? | ex | errado | ruim | incorreto
    | dialog(?:ue|o)s? | deprecated | obsolet[eoa]s?
""")
# Every rule has one of these.
TOPIC = re.compile(r"""(?x)sentence|oraci|orac[ao]|frase|word|palab|palav|char|caract|emo[jt]i
    |question|pregunt|pergunt|markdown|format|plain|texto|bold|negrit|asteris|whatsapp|usted|tute
    |vose|senhor|\b(?:tu|vos|voce|tts|voz|voice|aloud|loud|speech|spoken|audio|ask)\b""")


_NUMBER_NAMES = (
    "zero cero",
    "one un uno una um uma",
    "two dos dois duas",
    "three tres",
    "four cuatro quatro",
    "five cinco",
    "six seis",
    "seven siete sete",
    "eight ocho oito",
    "nine nueve nove",
    "ten diez dez",
)
_NUMBERS = {name: n for n, names in enumerate(_NUMBER_NAMES) for name in names.split()}
_NUMBERS |= dict.fromkeys(("fifteen", "quince", "quinze"), 15)
_NUMBERS |= dict.fromkeys(("twenty", "veinte", "vinte"), 20)
_NUMBERS |= dict.fromkeys(("thirty", "treinta", "trinta"), 30)
_NUMBERS |= dict.fromkeys(("forty", "cuarenta", "quarenta"), 40)
_NUMBERS |= dict.fromkeys(("fifty", "cincuenta", "cinquenta"), 50)
_NUMBERS |= dict.fromkeys(("cien", "cem"), 100)
NUMBER = rf"(?:\d{{1,5}}|{'|'.join(_NUMBERS)})"
# A range is written with `~`, so that no later step takes it apart.
AMOUNT = rf"\b(?:{NUMBER}~)?(?P<number>{NUMBER})\b"

_REPLY = (
    r"(?:message|reply|response|answer|turn|mensaje|respuesta|turno|intervencion|interaccion"
    r"|mensagem|resposta|interacao|msg|text)"
)
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[\u0300-\u036f*_`]|(?<=n)['\u2019](?=t\b)", ""),
        (r"\s+", " "),
        (r"\b(?:shouldnt|mustnt|cant)\b", "not"),
        (r"\b(?:non?[- ]negotiables?|no negociables?)\b", "nonnegotiable"),
        (r"(?<=\d)[.,](?=\d{3}\b)", ""),
        (r"\b(max|ej|ex)\.", r"\1"),
        (r"\be\.g\.?", "eg"),
        (r"\((?:a|s|es)\)", ""),
        (r"\b(one|two|three|uno|una|dos|tres|uma|duas) \(\d\)", r"\1"),
        (r"~ ?", "about "),
        (r"(?<=\d)\+", " or more"),
        (r"\b(twenty|thirty|forty|fifty)-", r"\1"),
        (r"\b((?:without|never use|avoid) [\w ]{1,60}?),? including ", r"\1, no "),
        (r"≤|<=|<(?= ?\d)", " max "),
        (r"\ba (sentence|question|emoji) or two\b", r"1-2 \1"),
        (
            rf"\b(?:between|entre) ({NUMBER}) (?:and|y|e) ({NUMBER})\b"
            rf"|\b({NUMBER})(?: ?[-\u2013\u2014] ?| (?:to|or|a|o|u|ou) )({NUMBER})\b",
            r"\1\3~\2\4",
        ),
        (
            r"\b(?:(?:no|como|al|a lo) (?:maximo|mucho|sumo)|at (?:the )?most|up to|tops"
            r"|or (?:less|fewer)|ou? menos)\b",
            "max",
        ),
        (r"\b(?:instead of|rather than|e[nm] (?:vez|lugar) de)\b", ", no"),
        (r"\bno (?=whatsapp(?! format| markdown| bold))", "em "),  # Portuguese for `on`.
        (
            rf"\b(?:(?:(?:in|en|em|a|per|por) )?(?:each|every|cada|a single|the same|un mismo"
            rf"|el mismo|un solo|una misma|la misma|na mesma|uma mesma)|per|por) {_REPLY}\b"
            r"|\b(?:at a time|at once|a la vez|por vez|de cada vez|cada vez|al mismo tiempo"
            r"|ao mesmo tempo|de uma vez)\b",
            PER_REPLY,
        ),
        (
            r"\b(?:at all(?: times)?|under any circumstances?|bajo ninguna circunstancia"
            r"|en todo momento|de ningun tipo|of any kind|em hipotese alguma|whatsoever"
            r"|(?:no|without|sin|sem) (?:exceptions?|excepcion(?:es)?|excecao|excecoes))\b",
            "always",
        ),
    )
]
# What follows only makes the rule stronger.
_EVEN_IF = any_of("even (?:if|when) | aunque | incluso si | aun si | mesmo (?:que|se|quando)")
_CLAUSE_BREAK = re.compile(
    r"[,:()\[\]|\u2013\u2014→=]| - | (?:and|y|e) "
    r"|(?<!try)(?<!aim) (?=(?:but|pero|para que|porque"
    r"|ya que|pois|because|since|so|asi que|entao|to (?:keep|avoid))\b)"
)


@cache
def _folded_character(character: str) -> str:
    return unicodedata.normalize("NFD", character.lower())[0]


def folded(text: str) -> str:
    """In lower case and without accents. Each character keeps its offset."""
    return "".join(map(_folded_character, text))


def plain(sentence: str) -> str:
    """A folded sentence without marks, examples or different ways to say one thing."""
    for pattern, replacement in _RESPELLINGS:
        sentence = pattern.sub(replacement, sentence)
    return sentence.strip()


def without_asides(sentence: str) -> str:
    """A plain sentence less each `for example…` and `even if…`."""
    pieces = re.split(r"(\([^()]*+\))", sentence)
    kept = []
    for piece in pieces:
        aside = EXAMPLE.search(piece)
        kept.append(piece[: aside.start()] if aside else piece)
        if aside and not piece.startswith("("):
            break
    text = "".join(kept)
    even_if = _EVEN_IF.search(text)
    return text[: even_if.start()] if even_if and even_if.start() else text


def words_in(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def clauses(sentence: str) -> list[str]:
    """Each as its words, with single spaces."""
    parts = (re.findall(r"\w++(?:~\w++)?", part) for part in _CLAUSE_BREAK.split(sentence))
    return [" ".join(words) for words in parts if words]


def number_of(name: str) -> int:
    return _NUMBERS[name] if name in _NUMBERS else int(name)
