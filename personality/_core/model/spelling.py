"""Which word an author meant."""

import re
from collections.abc import Collection
from functools import cache

from ..bundled import words
from ..text.words import without_accents
from ..translation import tr

# Spanish and Portuguese words that can mean nothing else, so a fix may apply them.
TRANSLATIONS = {
    "personality": ("personalidad", "personalidade"),
    "extends": ("extiende", "hereda"),
    "name": ("nombre", "nome"),
    "role": ("rol", "puesto", "cargo", "papel", "funcion", "funcao"),
    "backstory": ("historia", "trasfondo", "biografia"),
    "goal": ("objetivo",),
    "audience": ("audiencia", "publico"),
    "expertise": ("experiencia", "especialidad", "especialidades"),
    "knowledge": ("conocimiento", "conocimientos", "conhecimento"),
    "limitations": ("limitaciones", "limitacoes"),
    "tone": ("tono", "tom"),
    "verbosity": ("verbosidad", "verbosidade", "longitud"),
    "language": ("idioma", "lengua", "lingua"),
    "languages_supported": ("idiomas", "idiomas_soportados", "idiomas_admitidos"),
    "emoji_style": ("emojis", "emoji", "estilo_emoji", "estilo_de_emojis"),
    "prefix": ("prefijo", "prefixo"),
    "error_style": ("estilo_de_error", "estilo_error"),
    "communication": ("comunicacion", "comunicacao"),
    "traits": ("rasgos", "caracter", "tracos"),
    "formality": ("formalidad", "formalidade"),
    "address": ("trato", "tratamiento", "tratamento"),
    "response_style": ("estilo_de_respuesta", "estilo_respuesta"),
    "markup": ("formato",),
    "max_words": ("max_palabras", "maximo_de_palabras", "max_palavras"),
    "max_characters": ("max_caracteres", "maximo_de_caracteres"),
    "max_sentences": ("max_frases", "max_oraciones", "maximo_de_frases"),
    "max_questions": ("max_preguntas", "maximo_de_preguntas", "max_perguntas"),
    "max_emoji": ("max_emojis", "maximo_de_emojis"),
    "allowed_links": ("enlaces_permitidos", "links_permitidos"),
    "gender": ("genero",),
    "policies": ("politicas", "normas"),
    "directive": ("directiva", "diretiva"),
    "when": ("cuando", "quando"),
    "forbid": ("prohibir", "prohibido", "prohibe", "proibir"),
    "require": ("exigir", "exige", "requiere", "requerir"),
    "locked": ("bloqueado", "bloqueados", "bloqueadas"),
    "fallback": ("respaldo", "respuesta_de_respaldo", "respuesta_alternativa"),
    "only_known": ("solo_conocidos", "solo_conocido", "apenas_conhecidos"),
    "prices": ("precios", "precio", "importes", "precos", "price"),
    "phones": ("telefonos", "telefono", "telefones", "phone", "phone_numbers"),
    "off": ("desactivar", "desactivado", "desactivada", "apagado", "desligado"),
    "report": ("informar", "avisar", "reportar", "relatar"),
    "retry": ("reintentar", "repetir"),
    "block": ("bloquear",),
    "disclose_ai": ("revelar_ia", "declarar_ia"),
    "feminine": ("femenino", "femenina", "feminino"),
    "masculine": ("masculino", "masculina"),
    "neutral": ("neutro", "neutra"),
    "speech": ("voz", "hablado"),
    "quirks": ("manias", "costumbres", "peculiaridades"),
    "avoid_topics": ("temas_prohibidos", "temas_a_evitar", "evitar_temas", "temas_proibidos"),
    "avoid_phrases": ("frases_prohibidas", "palabras_prohibidas", "frases_proibidas"),
    "catchphrases": ("frases", "muletillas", "frases_tipicas", "bordoes"),
    "sample_exchanges": ("ejemplos", "exemplos", "muestras"),
    "user": ("usuario", "pregunta", "pergunta"),
    "reply": ("respuesta", "resposta"),
    "custom_directives": ("directivas", "reglas", "instrucciones", "regras", "instrucoes"),
    "variables": ("variaveis",),
    "templates": ("plantillas",),
    "greeting": ("saludo", "saudacao"),
    "unknown_command": ("comando_desconocido",),
    "permission_denied": ("permiso_denegado",),
    "success": ("exito",),
    "busy": ("ocupado", "ocupada"),
    "behavior": ("comportamiento", "comportamento"),
    "proactive": ("proactivo", "proactiva", "proativo"),
    "ask_confirmation": ("pedir_confirmacion",),
    "show_reasoning": ("mostrar_razonamiento",),
    "direct": ("directo", "directa", "direto", "direta"),
    "friendly": (
        "amigable",
        "amable",
        "amistoso",
        "amistosa",
        "amigavel",
        "cercano",
        "cercana",
        "calido",
        "calida",
    ),
    "technical": ("tecnico", "tecnica"),
    "casual": ("informal",),
    "minimal": ("minimo", "minima", "minimos", "pocos"),
    "concise": ("breve", "conciso", "concisa"),
    "detailed": ("detallado", "detallada", "detalhado", "detalhada"),
    "verbose": ("extenso", "extensa", "verboso"),
    "none": ("no", "ninguno", "ninguna", "nada", "nunca", "nenhum"),
    "moderate": ("moderado", "moderada", "moderados"),
    "heavy": ("muchos", "abundante", "abundantes", "muitos"),
    "terse": ("escueto", "escueta"),
    "helpful": ("util",),
    "subtle": ("sutil",),
    "frequent": ("frecuente", "frequente"),
    "analytical": ("analitico", "analitica"),
    "creative": ("creativo", "creativa", "criativo", "criativa"),
    "pragmatic": ("pragmatico", "pragmatica"),
    "empathetic": ("empatico", "empatica"),
    "assertive": ("asertivo", "asertiva", "assertivo", "assertiva"),
    "structured": ("estructurado", "estructurada", "estruturado"),
    "conversational": ("conversacional",),
    "bullet_points": ("vinetas",),
    "narrative": ("narrativo", "narrativa"),
    "plain": ("plano", "texto_plano"),
    "vos": ("voseo",),
    "true": ("si", "sim", "verdadero"),
    "false": ("falso", "nao"),
}

# Words for content that most likely belongs under one of our keys. Only the author can be sure.
RELATED = {
    "personality": ("persona",),
    "name": ("display_name", "bot_name", "char_name", "character_name"),
    "role": ("title", "job", "occupation", "profession"),
    "backstory": (
        "background",
        "bio",
        "description",
        "descripcion",
        "descricao",
        "context",
        "contexto",
    ),
    "goal": ("mission", "purpose", "objective", "mision", "proposito", "meta"),
    "audience": ("target_audience", "users", "clientes"),
    "expertise": ("topics", "favorite_topics", "favourite_topics", "interests", "skills", "temas"),
    "knowledge": ("facts", "faq", "hechos", "datos"),
    "limitations": ("limits", "boundaries", "limites"),
    "languages_supported": ("languages",),
    "communication": ("style", "estilo", "voice", "voz", "speaking_style", "communication_style"),
    "traits": ("adjectives", "personality_traits", "character", "adjetivos"),
    "address": ("pronoun", "pronombre"),
    "max_words": ("word_limit",),
    "max_characters": ("max_chars",),
    "quirks": ("habits", "mannerisms"),
    "avoid_topics": ("banned_topics", "forbidden_topics", "taboo_topics", "off_limits"),
    "avoid_phrases": (
        "banned_phrases",
        "banned_words",
        "forbidden_phrases",
        "forbidden_words",
        "avoid_words",
        "never_say",
    ),
    "catchphrases": ("signature_phrases", "favorite_phrases"),
    "sample_exchanges": ("examples", "samples", "example_dialogue", "sample_dialogue"),
    "user": ("question", "message"),
    "reply": ("answer", "response", "assistant", "bot"),
    "custom_directives": (
        "instructions",
        "instruction",
        "rules",
        "system_prompt",
        "prompt",
        "directives",
        "guidelines",
    ),
    "greeting": ("welcome", "welcome_message", "first_message", "bienvenida"),
    "feminine": ("female", "woman", "mujer"),
    "masculine": ("male", "man", "hombre"),
    "speech": ("voice", "tts", "phone", "telefono"),
    "concise": ("normal", "brief", "short", "corto", "corta"),
    "friendly": ("warm",),
    "minimal": ("few",),
    "report": ("warn", "warning", "log"),
    "off": ("ignore", "ignorar", "disabled", "none"),
    "bullet_points": ("bullets", "list", "lista"),
}


FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
OTHER_SPELLINGS = {"colloquial": "coloquial"}
# A tag such as `es-MX`, or a system's locale such as `es_MX.UTF-8`.
LANGUAGE_CODE = re.compile(
    r"(?P<tag>(?P<base>[a-zA-Z]{2,3})(?:[-_][a-zA-Z0-9]{1,8})*+)(?:\.(?i:utf|iso|cp)[\w-]+)?(?:@\w+)?"
)
# A word that starts like this is near another in letters, and its opposite in meaning.
_NEGATING = ("min_", "no_", "non", "not_", "un", "in", "im")


def squash(word: object) -> str:
    """Reduce a key or choice to what tells it from the others: no case, spaces, `-` or `_`."""
    text = "".join(str(word).lower().split()).replace("-", "").replace("_", "")
    return OTHER_SPELLINGS.get(text, text)


def unaccented(text: str) -> str:
    return without_accents(text).encode("ascii", "ignore").decode()


@cache
def codes_by_name(*in_locales: str) -> dict[str, str]:
    tables = (words(locale)["languages"] for locale in in_locales)
    names = {unaccented(name): code for table in tables for code, name in table.items()}
    return names | {"castellano": "es"}


def _as_key(word: object) -> str:
    return "_".join(unaccented(str(word)[:60]).replace("-", " ").split())


def _look_up(word: object, names: Collection[str], table: dict[str, tuple[str, ...]]) -> str | None:
    key = _as_key(word)
    return next((name for name in names if key in table.get(name, ())), None)


def _is_one_slip(typed: str, name: str) -> bool:
    """Whether one letter is missing, added, changed, or swapped with the next."""
    same = next((n for n, (a, b) in enumerate(zip(typed, name, strict=False)) if a != b), None)
    if same is None:
        return abs(len(typed) - len(name)) <= 1
    a, b = typed[same:], name[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1:2] + b[0] + b[2:]


def closest(word: object, names: Collection[str], cutoff: float) -> str | None:
    """The name that a word translates to, or else the most alike one, from 0 to 1."""
    import difflib  # Only mistakes need it.

    alike = difflib.get_close_matches(str(word)[:60].strip().lower(), names, 1, cutoff)
    return _look_up(word, names, TRANSLATIONS) or next(iter(alike), None)


def certain(word: object, names: Collection[str]) -> str | None:
    """The name that was surely meant: a translation, or the only one that is a slip away."""
    if translation := _look_up(word, names, TRANSLATIONS):
        return translation
    typed = _as_key(word)
    slips = [name for name in names if _is_one_slip(typed, name) and typed[:1] == name[:1]]
    # Short words differ by one letter all the time: `rule` is no slip for `role`.
    sure = [name for name in slips if len(name) > 5 or sorted(name) == sorted(typed)]
    return sure[0] if len(slips) == len(sure) == 1 else None


def same_or_certain(word: object, names: Collection[str]) -> str | None:
    """The name that a word is another spelling of, or else the one that was surely meant."""
    same = (name for name in names if squash(name) == squash(word))
    return next(same, None) or certain(word, names)


def guess(word: object, names: Collection[str]) -> str | None:
    """The name that was likely meant. No guess is better than a wrong one."""
    if known := certain(word, names) or _look_up(word, names, RELATED):
        return known
    near, typed = closest(word, names, 0.8), _as_key(word)
    is_opposite = near and any(typed.startswith(p) and not near.startswith(p) for p in _NEGATING)
    return None if is_opposite else near


def did_you_mean(meant: str) -> str:
    return tr("did you mean `{meant}`?", meant=meant)


def suggest(word: object, names: Collection[str]) -> str:
    """The help line for a word that is not one of `names`."""
    choices = tr("Choices: {choices}", choices=", ".join(names))
    return f"{did_you_mean(meant)} {choices}" if (meant := guess(word, names)) else choices
