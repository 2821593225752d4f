"""Which of our fields a key of someone's own file stands for."""

import re
from functools import cache

from .._model.fields import leaves
from .._model.persona import Personality
from .._model.spelling import RELATED, TRANSLATIONS, unaccented

# Each field of a persona, by its own key.
PATHS = {path[-1]: path for path in leaves(Personality)}

# Keys that hold the whole prompt. They count even among a model's settings.
PROMPT_KEYS = (
    "system",
    "system_prompt",
    "system_message",
    "system_instruction",
    "system_instructions",
    "persona_prompt",
    "personality_prompt",
    "character_prompt",
    "base_prompt",
    "prompt_del_sistema",
    "prompt_de_sistema",
    "prompt_do_sistema",
    "prompt_sistema",
)
# Beside those of `_model.vocabulary`.
_MORE = {
    "name": ("agent_name", "assistant_name", "persona_name", "ai_name", "full_name"),
    "role": ("job_title", "profesion", "profissao", "ocupacion", "ocupacao", "oficio"),
    "backstory": ("biography", "about", "lore", "story", "summary", "antecedentes", "resumen"),
    "goal": ("goals", "objectives", "objetivos", "metas", "missao"),
    "audience": ("publico_objetivo", "publico_alvo"),
    "expertise": ("specialties", "areas_of_expertise", "habilidades", "intereses", "especialidade"),
    "knowledge": ("knowledge_base", "key_facts", "conhecimentos", "fatos"),
    "language": ("lang", "locale", "default_language", "lenguaje", "linguagem"),
    "humor": ("humour",),
    "tone": ("tone_of_voice", "tono_de_voz", "tom_de_voz"),
    "traits": ("character_traits", "core_traits", "key_traits", "caracteristicas"),
    "quirks": ("habitos",),
    "avoid_topics": (
        "topics_to_avoid",
        "avoided_topics",
        "prohibited_topics",
        "assuntos_proibidos",
    ),
    "avoid_phrases": ("phrases_to_avoid", "words_to_avoid", "evitar_frases", "palavras_proibidas"),
    "sample_exchanges": (
        "example_dialogues",
        "example_conversations",
        "example_messages",
        "conversation_examples",
        "few_shot",
        "few_shot_examples",
        "dialogos",
        "messages",
        "example_responses",
    ),
    "custom_directives": (
        *PROMPT_KEYS,
        "custom_instructions",
        "constraints",
        "restrictions",
        "guardrails",
        "normas",
        "directrices",
        "diretrizes",
        "restricciones",
        "restricoes",
    ),
    "greeting": (
        "greeting_message",
        "opening_message",
        "mensaje_de_bienvenida",
        "mensaje_bienvenida",
        "primer_mensaje",
        "primeira_mensagem",
        "boas_vindas",
        "mensagem_de_boas_vindas",
    ),
    "error": ("error_message",),
    "user": ("input", "human", "q", "prompt", "customer", "cliente", "mensaje", "mensagem"),
    "reply": ("output", "ai", "a", "agent", "char", "model", "asistente", "assistente"),
    "personality": ("identity", "character", "identidad", "identidade", "personaje", "personagem"),
}
# A file that is no persona can have these too.
_COMMONPLACE = frozenset(
    {"name", "title", "description", "summary", "about", "context", "background", "language"}
    | {"lang", "locale", "languages", "rules", "examples", "samples", "variables", "prefix"}
    | {"address", "topics", "users", "limits", "error", "success", "job", "system", "meta"}
    | {"constraints", "markup", "emoji", "messages", "descripcion", "descricao", "datos"}
    | {"gender", "genero", "policies", "politicas", "locked", "bloqueado", "bloqueados"}
)


def words_of(key: str) -> list[str]:
    """`system` and `prompt` for `systemPrompt`, `System Prompt` and `system-prompt`."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", key[:100])
    return re.findall("[a-z0-9]+", unaccented(spaced))


def normal(key: str) -> str:
    return "_".join(words_of(key))


@cache
def names_of(ours: str) -> tuple[str, ...]:
    return ours, *TRANSLATIONS.get(ours, ()), *RELATED.get(ours, ()), *_MORE.get(ours, ())


@cache
def _fields_by_name() -> dict[str, str]:
    # `personality` wins, as `character` is a section more often than a list of traits.
    others = {name: field for field in (*PATHS, "personality") for name in names_of(field)}
    return others | {field: field for field in PATHS}


def field_of(key: str) -> str | None:
    return _fields_by_name().get(normal(key))


def says_persona(key: str) -> bool:
    """Whether a key is a sign that its file describes a persona."""
    return field_of(key) not in (None, "name") and normal(key) not in _COMMONPLACE
