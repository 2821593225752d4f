"""What providers, frameworks and help desks call each thing in a log.

Names are compared as `plain_name` gives them, and the first of a list that a record has wins.
"""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from ..._core.model.spelling import unaccented

Fields = Mapping[str, Any]


@lru_cache(maxsize=1024)
def _plain_name(name: str) -> str:
    return re.sub("[^a-z0-9]", "", unaccented(name))


def plain_name(name: str) -> str:
    """`conversationid` for `conversation_id`, `conversationId` and `Conversation ID`."""
    return _plain_name(name[:60])


def fields_of(record: Fields) -> dict[str, Any]:
    """A record by plain names. One that is already plain wins, so `reply` beats `_reply`."""
    fields: dict[str, Any] = {}
    for key, value in record.items():
        if (name := plain_name(key)) == key or name not in fields:
            fields[name] = value
    return fields


def _names(*groups: str) -> tuple[str, ...]:
    return tuple(plain_name(name) for group in groups for name in group.split())


# A record: what the bot was asked, and what it answered.
MESSAGES = "messages"  # OpenAI, Anthropic, Bedrock, Ollama, LangGraph
CONVERSATION = _names(
    MESSAGES,
    "contents",  # Gemini
    "conversations",  # ShareGPT
    "conversation transcript history chat_history turns",
)
QUESTION = _names(
    "message user_message customer_message user_input question query prompt input inputs request",
    "questions prompts",
    "mensaje pregunta mensagem pergunta nachricht frage",
)
ALTERNATIVES = _names("choices", "candidates", "generations")  # OpenAI, Gemini, LangChain
ANSWER = (
    *_names("reply response answer completion output outputs output_text"),
    *_names("bot_reply bot_response bot_message assistant_reply assistant_response"),
    *_names("assistant_message ai_response model_response answers responses replies"),
    *_names("respuesta respuesta_del_bot resposta resposta_do_bot réponse antwort"),
    *ALTERNATIVES,
)
# A table whose columns are named after the speakers. It takes one of each.
USER_COLUMN = _names(
    "user human customer usuario cliente utilisateur client nutzer benutzer kunde patient paciente"
)
BOT_COLUMN = _names("assistant bot ai chatbot asistente assistente assistent ia ki")
# What the bot was given beside its messages.
GIVEN = _names("system system_prompt system_instruction instructions context contexts documents")
AGENT = "agent"
OTHER_NAMES_FOR_AGENT = _names("agent_id bot_id bot persona agent_name bot_name agente")
CONVERSATION_ID = _names(
    "conversation_id session_id thread_id chat_id ticket_id conversation session thread ticket",
    "conversación id_conversación id_de_conversación conversa id_da_conversa gespräch",
    "wa_id remote_jid phone phone_number teléfono telefone téléphone telefon celular",
)
DATE = _names(
    "timestamp sent_at date_sent created_at start_time date_time date created ts",
    "fecha fecha_y_hora fecha_hora data data_hora datum",
)
TIME = _names("time hora heure uhrzeit zeit")
# A step of a trace, in LangSmith and Langfuse.
OF_A_TRACE = _names("input inputs output outputs extra")  # Often JSON that is held as text.
STEP_PARENT = _names("parent_run_id parent_observation_id")
MODEL_STEP = _names("llm generation")
OUTER_STEP = _names("chain span agent")

# A message: who wrote it, and its text.
ROLE = _names(
    "role participant_role sender_type author_type speaker sender author from",
    "rol autor remitente papel remetente auteur expéditeur rolle absender",
    "sender_name author_name author_id",
)
# These also have other uses, so a value that names no speaker is no mistake.
MAYBE_ROLE = _names("type", "kind", "direction message_type part_type")
# The speaker when a flag is true, and when it is false.
ROLE_FLAGS = {
    "private": ("note", ""),
    "public": ("", "note"),
    "isbot": ("bot", ""),
    "fromme": ("outbound", "inbound"),
    "inbound": ("inbound", "outbound"),
}
TRUE = (
    "true",
    "1",
    "yes",
    "t",
    "verdadero",
    "verdadeiro",
    "vrai",
    "wahr",
    "sí",
    "sim",
    "oui",
    "ja",
)
CHATWOOT_TYPES = {"0": "incoming", "1": "outgoing", "2": "activity", "3": "activity"}
TEXT = _names(
    "content parts text value message body transcript",
    "contenido texto mensaje conteúdo mensagem contenu texte inhalt nachricht",
)
# What stands in for a text that is empty, in a chat completion.
INSTEAD_OF_TEXT = _names("refusal audio")
# What is wrapped around messages.
ENVELOPE = (
    *ALTERNATIVES,
    *CONVERSATION,
    *_names("output"),  # OpenAI's Responses, Bedrock
    *_names("body result"),  # OpenAI's and Anthropic's batches
    *_names("data kwargs"),  # LangChain
)

# A part of a message. These two match its kind, or one of its keys.
PART_KIND = _names("type part_kind")
TOOL_CALL = re.compile(
    r"(server|mcp)?tooluse|toolcalls|toolinvocation"
    r"|\w*(tool|function|search|shell)call|(computer|codeinterpreter|mcp)call"
)
REASONING = re.compile(r"(redacted)?thinking|thought|reasoning(content)?|retryprompt")
TOOL_RESULT = re.compile(r"\w*tool(result|return)|\w*calloutput|functionresponse")

# What WhatsApp writes itself: after a text, and before it or in its place. An iPhone starts its own
# words with U+200E, and Android puts most of them in angle brackets.
NOT_TYPED_AT_END = re.compile(
    r"\u200e?<[\w ]{0,30}(?:edit|modifi|bearbeit)[\w .]{0,30}>\Z"
    r"|\u200e(?<!\w\.\w\w\w \u200e)(?:<[^<>\n]*>|[\w ]{1,40})\Z"
)
NOT_TYPED = re.compile(
    r".{1,200}\.\w{2,5} \((?:file|archivo|arquivo|ficheiro|fichier|datei) \w+\)$"
    r"|.{1,200}\.\w{2,5}(?: •)? \u200e.*|\u200e(?s:.*)|<[^\W\d]+(?::? [\w.'\u2019-]+){1,7}>$"
    # These may have no mark.
    r"|(?:null|\w+ ?: https://maps\.google\.com/\?q=\S+"
    r"|\w+ (?:omitted|omitid[oa]|ocultad[oa]|omise?|absente?|weggelassen)"
    r"|this message was deleted|you deleted this message|waiting for this message"
    r"|(?:se eliminó|eliminaste|esperando) este mensaje|este mensaje fue eliminado"
    r"|mensagem apagada|es[st]a mensagem foi apagada|você apagou es[st]a mensagem"
    r"|ce message a été supprimé|vous avez supprimé ce message"
    r"|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht"
    r"|missed (?:voice|video) call|(?:video)?llamada (?:de voz )?perdida"
    r"|(?:chamada|ligação) de \w+ perdida"
    r"|appel \w+ manqué|verpasster \w+anruf)\.?\Z"
    r"|(?:\w+ ){1,3}(?:calls|llamadas|chamadas|ligações|appels|anrufe) [^\n]{0,50}"
    r"(?:end-to-end|extremo a extremo|ponta a ponta|bout en bout|ende-zu-ende).*",
    re.IGNORECASE | re.MULTILINE,
)


class Speaker(Enum):
    USER = auto()
    BOT = auto()
    STAFF = auto()  # A person who answers in the bot's place.
    SYSTEM = auto()
    TOOL = auto()  # A tool's result.
    NOTICE = auto()  # What nobody said to the other side, such as "assigned to Ana".
    UNKNOWN = auto()


OUTBOUND = _names("outbound outbound-api outbound-reply outgoing saliente")
# A bot in some logs, and a person in those that have another word for the bot.
BOT_OR_STAFF = (*OUTBOUND, *_names("agent agente"))
SPEAKERS = {
    name: speaker
    for speaker, names in {
        Speaker.USER: (
            *USER_COLUMN,
            *_names("end_user visitor visitante contact contacto contato lead"),
            *_names("inbound incoming entrante request HumanMessage"),
        ),
        Speaker.BOT: (
            *BOT_COLUMN,
            *BOT_OR_STAFF,
            *_names("model gpt automated_agent agent_bot response AIMessage AIMessageChunk"),
            *_names("Captain::Assistant virtual_assistant asistente_virtual assistente_virtual"),
        ),
        Speaker.STAFF: _names("staff human_agent admin operator operador atendente"),
        Speaker.SYSTEM: _names("system developer sistema SystemMessage"),
        Speaker.TOOL: _names("tool function ToolMessage"),
        Speaker.NOTICE: _names("activity note service"),
    }.items()
    for name in names
}
