"""The inputs of a reply rule: the reply, its persona, and the conversation around it."""

import re
from collections import ChainMap
from collections.abc import Callable, Container, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ..._core.model.languages import base_language, is_known
from ..._core.model.persona import Personality
from ..._core.model.texts import per_persona, placeholder_values, texts
from ..._core.model.variables import fill
from ..._core.text.language import own_words
from ..._core.text.words import in_any_language, lexicon_languages, without_accents, words_of
from ..recall import recall_each
from ..reply.blocks import looks_like_code
from ..reply.phrases import Tokens, has_listed_phrase
from ..reply.reply import MAX_REPLY, Reply
from ..tact import without_emoji

if TYPE_CHECKING:
    from ..reply.prices import KnownPrices

T = TypeVar("T")
_AROUND_A_PASTE = re.compile(r'[:\n"“«`]')
_READ_FOR_LANGUAGE = 4000  # Characters.
_JSON_ESCAPE = re.compile(r"(?<!\\)\\++(?:u([0-9a-fA-F]{4})|([nrt])|([/\"]))")
_NOT_FACTS = frozenset({"forbid", "when", "serious_when", "avoid_phrases"})
_NAMED_LANGUAGE = re.compile(r"(?i)\b(?:in|en|em|auf|(?:speak|habl|fal|parl)\w*) ([^\W\d]{5,})")


class Said(str):
    """A text of the context that is no tool's result, and so allows no link."""

    __slots__ = ()


class Chat(NamedTuple):
    """What is known of the conversation before a reply."""

    message: str = ""  # What the user wrote since the bot last spoke.
    history: Sequence[str] = ()  # The bot's last replies, oldest first.
    context: Sequence[str] = ()  # The texts that the bot was given, such as tools' results.
    asked_before: str = ""  # The user's earlier messages.
    said: str = ""  # What the bot has already said to this message, before calling a tool.
    follows_a_tool: bool = False  # Whether a tool's result is the newest message.
    is_serious: bool | None = None  # Whether it calls for tact. By default, if `message` does.
    speaker: str = ""  # The bot's name in the messages.
    others: Sequence[str] = ()  # The names of those who also spoke.


@lru_cache(maxsize=256)
def name_words(name: str) -> tuple[str, ...]:
    """The same for `Ana Pérez`, `ana_perez` and `@ana.perez`, since providers limit a `name`."""
    return tuple(re.findall(r"[^\W_]+", without_accents(name.casefold())))


def _has_other_language(text: str, language: str) -> bool:
    """Whether a part is in another language, as the `Me sale esto:` before an English error."""
    own = own_words((language,))
    others = own_words(lexicon_languages()) - own
    parts = (set(words_of(part)) for part in _AROUND_A_PASTE.split(text[:_READ_FOR_LANGUAGE]))
    return any(len(part & others) >= max(len(part & own), 1) for part in parts)


def _is_typed(text: str) -> bool:
    """Whether it reads as the user's own sentence, and not as something pasted."""
    words = words_of(text)
    speaks = "?" in text or not in_any_language("first_person").isdisjoint(words)
    return speaks and len(words) > 3 and "\n" not in text.strip() and not looks_like_code(text)


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else "\n" if escape[2] else escape[3]


def without_escapes(text: str) -> str:
    """Those of JSON, even if it was encoded twice."""
    return _JSON_ESCAPE.sub(_unescaped, text)


def _read_result(read: Callable[[str], T], text: str) -> T:
    return read(without_escapes(text))


def _phones_in(text: str) -> dict[str, None]:
    from ..reply.phones import phone_endings

    return dict.fromkeys(phone_endings(text))


@per_persona
def _own_texts(persona: Personality) -> list[str]:
    values = placeholder_values(persona)
    own = [fill(text, values) for path, text in texts(persona) if _NOT_FACTS.isdisjoint(path)]
    return own + [f"{name}: {value}" for name, value in persona.variables.items()]


class Conversation:
    """What a reply answers. Every attempt and sentence of a turn shares one."""

    def __init__(self, persona: Personality, chat: Chat, reminders: tuple[str, ...]) -> None:
        self.prompted = persona  # As the model was told of it.
        self.persona = without_emoji(persona) if chat.is_serious else persona
        self.reminders = reminders  # Their sentence on the rules, in every locale.
        self.chat = chat
        self.message = chat.message[:MAX_REPLY]  # Empty if it is not known.

    @cached_property
    def language_so_far(self) -> str | None:
        earlier = (self.chat.asked_before, "\n".join(self.chat.history))
        found = (Reply(text[-_READ_FOR_LANGUAGE:]).language for text in earlier if text)
        return next(filter(None, found), None)

    @cached_property
    def asked_in(self) -> tuple[str, ...]:
        """The languages in which the user may expect an answer; none where that is unclear.

        The conversation's language outweighs one message that may have been pasted.
        """
        language = Reply(self.message).language if self.message else None
        if not language or _has_other_language(self.message, language):
            return ()
        so_far = None if _is_typed(self.message) else self.language_so_far
        return (so_far, language) if so_far and so_far != language else (language,)

    @cached_property
    def asked_for(self) -> tuple[str, ...]:
        """The languages that the user named, now or lately, as in "please answer in Spanish"."""
        lately = (
            f"{self.chat.asked_before[-_READ_FOR_LANGUAGE:]} {self.message[:_READ_FOR_LANGUAGE]}"
        )
        return tuple(filter(is_known, map(base_language, _NAMED_LANGUAGE.findall(lately))))

    def in_results(self, read: Callable[[str], T]) -> list[T]:
        """What `read` finds in each tool's result."""
        results = [text for text in self.chat.context if not isinstance(text, Said)]
        return recall_each(_read_result, results, read)

    def _in_given(self, read: Callable[[str], T]) -> list[T]:
        """What `read` finds in each text that the bot may take a figure from."""
        chat = self.chat
        said: list[str] = [text for text in chat.context if isinstance(text, Said)]
        said += [*_own_texts(self.persona), *chat.history, chat.said, self.message]
        return recall_each(read, said) + self.in_results(read)

    @cached_property
    def prices(self) -> "KnownPrices":
        from ..reply.given_prices import read_prices  # Few personas need these.
        from ..reply.prices import KnownPrices

        return KnownPrices(set(self._in_given(read_prices)), self.message)

    @cached_property
    def phones(self) -> Container[str]:
        return ChainMap(*filter(None, self._in_given(_phones_in)))

    @cached_property
    def message_tokens(self) -> Tokens:
        return Tokens(self.message)

    @cached_property
    def said(self) -> Tokens:
        return Tokens(self.chat.said)


class ReplyContext:
    def __init__(self, conversation: Conversation, reply: Reply, *, is_cut: bool = False) -> None:
        self.conversation = conversation
        self.reply = reply
        self.is_cut = is_cut  # Whether the model's token limit ended it.
        self.persona = conversation.persona
        self.message = conversation.message

    def asks_for(self, key: str) -> bool:
        """Whether the user's message has a phrase of one of the lexicons' lists."""
        return has_listed_phrase(self.conversation.message_tokens, key)

    def mentions(self, key: str) -> bool:
        """The same, for the message or the reply."""
        return self.asks_for(key) or has_listed_phrase(self.reply.shown_tokens, key)
