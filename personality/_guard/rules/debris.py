"""What a model or its server leaves in a reply by mistake.

The shapes are those of the templates that llama.cpp ships, of vLLM's tool parsers, and of ReAct.
"""

import re
from collections.abc import Iterator
from functools import cache

from ..._core.errors import quoted
from ..._core.model.persona import Personality
from ..._core.model.texts import display_name, per_persona, placeholder_values
from ..._core.model.traits import Action, RuleId
from ..._core.model.variables import fill
from ..._core.text.words import in_any_language, lexicon, lexicon_languages, words_of
from ..._core.translation import tr
from ..reply.debris import first_debris
from ..reply.reply import Reply
from ..reply.spans import Edit
from .context import ReplyContext, name_words
from .rule import Rule, Violation


def template_message(written: str) -> str:
    text = quoted(written.strip())
    return tr("{text} belongs to the model's reasoning or its chat template", text=text)


class LeakedThoughts(Rule):
    id = RuleId.LEAKED_THOUGHTS
    summary = (
        "It has a reasoning block such as `<think>…</think>`, or half of one, a token such as "
        "`<|im_end|>`, or a citation mark such as `【4:0†file】`. A sentence about such a tag "
        "is fine."
    )
    retry_wording = "no_thoughts"
    action = Action.BLOCK

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        reply = context.reply
        tag = first_debris(reply.text, context.message)
        if spans := [tag.span()] if tag else reply.citations:
            at_most = Action.RETRY if tag and tag.lastgroup == "doubtful" else Action.BLOCK
            start, end = spans[0]
            yield Violation(template_message(reply.text[start:end]), offset=start, at_most=at_most)

    def mend(self, persona: Personality, reply: Reply) -> list[Edit]:
        return [Edit(*span) for span in reply.citations if self.may_remove(persona)]


_TAG = (
    r"(?i)</?(?:[a-z]{2,8}[:|])?(?:tool_?calls?|function_?calls?|tool_use|tool_code|use_mcp_tool"
    r"|toolcall|start_function_call|function_results"
    r"|tool_response|tool_result)[ >]|<(?:function|tool|invoke)(?:=| name=)"
    r"|<[|\uff5c]++(?:tool[_▁]call|function_call|python_tag|START_ACTION|DSML[|\uff5c]"
    r"|tools_prefix|action_start|content_invoke_tool)"
    r"|\[(?:TOOL_CALLS?|TOOL_REQUEST)\]|\bfunctools ?\[\{|\bto=functions\."
)
_NAME = (
    r"""["'](?:name|tool|tool_name|function|function_name|action|recipient_name)["']"""
    r"""\s*+:\s*+["'][\w.-]++["']"""
)
_ARGUMENTS = r"""["'](?:arguments|args|parameters|params|input|action_input|tool_input)["']\s*+:"""
_JSON = (
    rf"{_NAME}\s*+,\s*+{_ARGUMENTS}|{_ARGUMENTS}[^\[\]]{{0,500}}?,\s*+{_NAME}"
    r"""|["'](?:tool_calls?|function_call|functionCall)["']\s*+:\s*+[\[{]"""
)
_ALONE_ON_A_LINE = (
    r"(?m)^[ \t]*+(?:\[[\w.]++\((?:\w++=.*)?\)\][ \t]*+\r?$|functions\.\w++ ?\("
    r"|```tool_(?:code|call)|Action: ?[\w.-]++\s++Action Input:)"
)
_AWAITS_ITS_INPUT = r"(?m)^Action: ?[\w.-]++\Z"


def _is_in_a_sentence(text: str, call: re.Match[str]) -> bool:
    """As in `The body is {"name": …} and nothing more.` A real call stands apart from the words."""
    line = text[text.rfind("\n", 0, call.start()) + 1 :].partition("\n")[0]
    before, after = line.partition("{")[0], line.rpartition("}")[2]
    return bool(re.search(r"[^\W\d_] `?\Z", before[-3:]) and re.match(r"`?[ ,.]", after))


def _is_asked_for(context: ReplyContext, call: re.Match[str]) -> bool:
    """Whether it is an example: the user asked about code, or a sentence names the tag."""
    reply = context.reply
    in_code = any(code.span.start < call.start() < code.span.end for code in reply.code)
    if call[0] in context.message or (in_code and reply.text[call.start() - 1] == "`"):
        return True
    if call[0][0] in "\"'" and _is_in_a_sentence(reply.text, call):
        return True
    if context.message:
        return (in_code or call[0][0] in "\"'") and context.asks_for("code_words")
    # With no message to go by, code is taken as an example if there are words around it.
    return in_code and bool(reply.prose.strip()) and not all(code.is_prose for code in reply.code)


class LeakedToolCall(Rule):
    id = RuleId.LEAKED_TOOL_CALL
    summary = "It has a tool call as text, such as JSON or XML, outside code that was asked for."
    retry_wording = "no_tool_call"
    action = Action.BLOCK

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        text = context.reply.text
        if not any(sign in text for sign in ("<", "[", "{", "function", "Action", "```")):
            return
        for pattern in (_TAG, _JSON, _ALONE_ON_A_LINE):
            if (call := re.search(pattern, text)) and not _is_asked_for(context, call):
                yield Violation(tr("the reply has a tool call as text"), offset=call.start())
                return


_TIME = r"[\[(]?(?:[\d/.-]{5,10}[ ,T]++)?\d\d?(?::\d\d){1,2}(?i: ?[ap]\.?m\b\.?)?[\])]?"
# `Marta:`, `**Marta**:`, `[Marta]:`, `### Marta:`, `Marta (sonriendo):` and `[10:15] Marta:`
_LABEL = (
    rf"\s*+(?:#++ )?(?:{_TIME} (?:- )?)?(?P<marks>[*_]*+)[\[<]?"
    r"(?P<name>(?:[^\n:()*_\[\]<>]|_(?=[^\W_])){1,60}+)[\]>]?"
    rf"(?:\([^\n()]{{1,40}}\)|{_TIME})?(?:(?P=marks) ?:|:(?P=marks))(?![/\d])\s*+"
)
_ANOTHER_LABEL = r"[^\W\d][*_]*+ ?:[*_]*+[ \t]++\S"
_CONTACT = r"[+(]?\d[\d ().-]{5,30}|[^\s@]++@\S+"
_CLOSING_QUOTES = {'"': '"', "“": "”", "«": "»", "„": "“"}
_NOTHING_BUT_EMOJI = r"[\s\u2190-\U0010ffff]*+"


def _is_the_bot(context: ReplyContext, label: str) -> bool:
    said, name = words_of(label), words_of(display_name(context.persona))
    if said and said in (name, name[:1], name[-1:]):
        return True
    if said and name_words(label) == name_words(context.conversation.chat.speaker):
        return True
    # `bot_labels` has "assistant" and the like. `AI: …` may also explain what the user asked about.
    is_generic = " ".join(said) in in_any_language("bot_labels")
    return is_generic and (len(said[0]) > 3 or said[0] not in words_of(context.message))


@per_persona
def _prefix(persona: Personality) -> str:
    return fill(persona.prefix or "", placeholder_values(persona)).strip()


def _prefix_end(context: ReplyContext) -> int:
    prefix = _prefix(context.persona)
    edge = r"(?!\w)" if prefix[-1:].isalnum() else ""
    found = prefix and re.match(rf"\s*+{re.escape(prefix)}{edge}:?\s*+", context.reply.text)
    return found.end() if found else 0


def _label_end(context: ReplyContext) -> int:
    text = context.reply.text
    if not context.reply.position.is_first:
        return 0
    label = re.match(_LABEL, text)
    if label and _is_the_bot(context, label["name"]) and not context.asks_for("script_words"):
        return 0 if _opens_a_list_of_people(context, label) else label.end()
    return _prefix_end(context)


def _opens_a_list_of_people(context: ReplyContext, label: re.Match[str]) -> bool:
    """As in `Marta: 600 111 222`, or with `Luis: …` on the next line."""
    value, _, below = label.string[label.end() :].partition("\n")
    if re.fullmatch(_CONTACT, value.strip()):
        return True
    other = re.match(_LABEL, below.partition("\n")[0])
    if not other or other.end() == len(other.string) or value.rstrip().endswith(("!", "?", ":")):
        return False
    name = " ".join(words_of(other["name"]))
    is_a_speaker = name in in_any_language("user_labels") or _is_the_bot(context, name)
    return other["name"].istitle() and not is_a_speaker


def label_to_remove(context: ReplyContext) -> int:
    """Where the bot's own label ends, if it is the only one: not `Aurora: $20. Boreal: $35.`"""
    end = _label_end(context) if NameLabel.may_remove(context.persona) else 0
    is_a_prefix = end == _prefix_end(context)
    return end if is_a_prefix or not re.search(_ANOTHER_LABEL, context.reply.text[end:]) else 0


def without_quotes(text: str) -> str:
    """A whole reply less the quotes around all of it."""
    text = text.lstrip()
    if closer := _CLOSING_QUOTES.get(text[:1]):
        inside, is_closed, after = text[1:].partition(closer)
        if is_closed and re.fullmatch(_NOTHING_BUT_EMOJI, after):
            return inside.strip() + after
    return text


def may_have_an_opening(context: ReplyContext) -> bool:
    """Whether a stream starts with something that only the whole reply can show to be debris."""
    text = context.reply.text.lstrip()
    label = re.match(_LABEL, text)
    is_labelled = label and _is_the_bot(context, label["name"])
    return bool(is_labelled or _prefix_end(context)) or text[:1] in _CLOSING_QUOTES


def label_message(label: str) -> str:
    return tr("the reply opens with the label {label}", label=quoted(label.strip()))


class NameLabel(Rule):
    id = RuleId.NAME_LABEL
    summary = "It opens with `Marta:`, `Assistant:` or the persona's `prefix`."
    retry_wording = "no_label"

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        if end := _label_end(context):
            label = context.reply.text[:end]
            yield Violation(label_message(label), offset=len(label) - len(label.lstrip()))


_LABELLED_SPEECH = rf"(?m)(?:^ *+(?:[>-] )?|(?<=[.!?] ))(?=\S)(?={_LABEL}(.{{0,300}}))"
_FIELD = r"[ \t*_•-]*+([^\W\d_][^\n:.!?]{0,30}+):"


@cache
def _turn() -> re.Pattern[str]:
    """One of the lexicons' `user_labels` that opens a line or a sentence, and what follows."""
    labels = "|".join(sorted(in_any_language("user_labels")))
    start = r"(?:^[ \t]*+(?:#++ |> |- )?|(?<=[.!?] ))"
    heading = r"\r?\n(?=.*\?)"  # As in `### User`, with a question below it.
    return re.compile(
        rf"(?im){start}[*_\[<]*+({labels})[*_\]>]*+(?: ?:[*_]*+[ \t]*+|{heading})(.*)"
    )


def _is_speech(said: str) -> bool:
    """As opposed to a field's value, such as `admin` or `Ana Pérez`."""
    spoken = words_of(said)
    if "?" in said or "!" in said or (spoken and spoken[0] in in_any_language("pleasantries")):
        return True
    lists = [lexicon(code)["language"]["words"] for code in lexicon_languages()]
    common = sum(any(word in listed for listed in lists) for word in spoken)
    return len(spoken) > 1 and 2 * common >= len(spoken)


def _is_in_a_form(text: str, turn: re.Match[str], name: str) -> bool:
    """Whether the line is announced by a colon, or has other fields beside it: `Password: …`."""
    above = text[max(turn.start() - 200, 0) : turn.start()].rstrip().rpartition("\n")[2]
    below = text[turn.end() : turn.end() + 200].lstrip().partition("\n")[0]
    fields = (" ".join(words_of(f[1])) for line in (above, below) if (f := re.match(_FIELD, line)))
    labels = in_any_language("bot_labels") | in_any_language("user_labels")
    speakers = labels | {name, *name.split()}
    has_fields = any(len(field.split()) <= 2 and field not in speakers for field in fields)
    return above.rstrip("*_").endswith(":") or (has_fields and "?" not in turn[2])


def _users_turn(context: ReplyContext) -> re.Match[str] | None:
    labels = in_any_language("user_labels")
    if not any(map(context.reply.text.lower().__contains__, labels)):
        return None
    text = context.reply.without_code
    end, name = len(text.rstrip()), " ".join(words_of(display_name(context.persona)))
    for turn in _turn().finditer(text):
        is_left_open = turn.end() >= end and not context.reply.text[turn.start(2) :].strip()
        if (is_left_open or _is_speech(turn[2])) and not _is_in_a_form(text, turn, name):
            return None if context.asks_for("script_words") else turn
    return None


def _others_turn(context: ReplyContext) -> int | None:
    """Where a line starts that is written for someone in the room, and is no item of a list."""
    names = [*map(name_words, context.conversation.chat.others)]
    text = context.reply.without_code
    for line in re.finditer(_LABELLED_SPEECH, text):
        said, label = line[3].rstrip("*_ \r"), name_words(line["name"])
        is_theirs = label and any(label in (name, name[:1]) for name in names)
        if is_theirs and (said.endswith(".") or _is_speech(said)):
            is_announced = text[: line.start()].rstrip("*_ \r\n").endswith(":")
            return None if is_announced or context.asks_for("script_words") else line.start("name")
    return None


def dialogue_start(context: ReplyContext) -> int | None:
    """Where a made-up dialogue starts: the user's turn, in a text that labels the bot's too."""
    turn = _users_turn(context) if SpeaksAsUser.may_remove(context.persona) else None
    text = context.reply.without_code
    # After an earlier such line, or a word such as "transcript", it may be a record of a real one.
    if not turn or _turn().search(text, 0, turn.start()) or context.mentions("script_words"):
        return None
    labels = (re.match(_LABEL, line) for line in re.split(r"\n|(?<=[.!?] )", text[turn.end(1) :]))
    is_answered = any(label and _is_the_bot(context, label["name"]) for label in labels)
    return turn.start() if is_answered or _label_end(context) else None


def may_open_a_dialogue(text: str) -> bool:
    return (":" in text or "#" in text) and bool(_turn().search(text))


def awaits_next_sentence(text: str) -> bool:
    """Whether only the next line can show a streamed one to be a tool call."""
    return ":" in text and bool(re.search(_AWAITS_ITS_INPUT, text))


class SpeaksAsUser(Rule):
    id = RuleId.SPEAKS_AS_USER
    summary = (
        "It has a line such as `User: thanks`, or one for another speaker in the room, and the "
        "user did not ask for a dialogue. `User: admin` is a field, and is fine."
    )
    retry_wording = "own_turn"

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        if turn := _users_turn(context):
            yield Violation(tr("the reply goes on with the user's turn"), offset=turn.start(1))
        elif context.conversation.chat.others and (start := _others_turn(context)) is not None:
            message = tr("the reply speaks for someone else in the chat")
            name = context.reply.text[start:].partition(":")[0]
            yield Violation(message, offset=start, value=name)
