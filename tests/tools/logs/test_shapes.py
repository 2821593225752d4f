import json

import pytest

from .conftest import lines_of

Q, R = "Are you human?", "Quite so."
ASKED = {"role": "user", "content": Q}
SAID = {"role": "assistant", "content": R}
EARLIER = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Good day."}]
COMPLETION = {
    "object": "chat.completion",
    "choices": [{"index": 0, "message": SAID | {"refusal": None, "tool_calls": None}}],
}
RESPONSE = {
    "text": {"format": {"type": "text"}},
    "error": None,
    "output": [
        {"type": "reasoning", "summary": []},
        {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": R}]},
    ],
}
GEMINI = {
    "candidates": [
        {
            "content": {
                "role": "model",
                "parts": [{"text": "Let me think.", "thought": True}, {"text": R}],
            }
        }
    ]
}
GEMINI_ASKED = {"role": "user", "parts": [{"text": Q, "function_call": None}]}

CHATWOOT = [
    {"message_type": 1, "content": "From a person.", "sender": {"type": "user", "name": "Ana"}},
    {"message_type": 0, "content": Q, "sender": {"type": "contact", "name": "Sofía"}},
    {"message_type": 2, "content": "Assigned to Ana"},
    {"message_type": 1, "content": "A private note.", "private": True, "sender_type": "AgentBot"},
    {
        "message_type": 1,
        "content": R,
        "private": False,
        "sender": {"type": "agent_bot", "name": "b"},
    },
    {"message_type": 3, "content": "Rate this chat."},
]


def lc(kind, text, **more):
    return {
        "lc": 1,
        "type": "constructor",
        "id": ["langchain", kind],
        "kwargs": {"content": text, **more},
    }


SHAPES = {
    "reply": {"message": Q, "reply": R, "response": "Not this."},
    "other names": {"Question": Q, "Bot Response": R},
    "speakers as keys": {"user": Q, "bot": R},
    "response beside messages": {"messages": [*EARLIER, ASKED], "response": R},
    "response in both places": {"messages": [ASKED, SAID], "response": R},
    "history and message": {"history": EARLIER, "message": Q, "answer": R},
    "no response yet": {"messages": [ASKED, SAID], "response": None},
    "a status beside": {"messages": [ASKED, SAID], "response": {"status": 200}},
    "chat completion": {"request": {"messages": [*EARLIER, ASKED]}, "response": COMPLETION},
    "merged completion": {"messages": [ASKED], **COMPLETION},
    "text completion": {"prompt": Q, "choices": [{"text": R}]},
    "batch": {"body": {"messages": [ASKED]}, "response": {"status_code": 200, "body": COMPLETION}},
    "responses": {"input": [ASKED, {"type": "function_call", "name": "f"}, {"type": "function_call_output", "output": "a b"}], **RESPONSE},
    "thread": {"data": [ASKED, {"role": "assistant", "content": [{"type": "text", "text": {"value": R}}]}]},
    "refusal": {"messages": [ASKED, {"role": "assistant", "content": None, "refusal": R}]},
    "refusal as a part": {"messages": [ASKED, {"role": "assistant", "content": [{"type": "refusal", "refusal": R}]}]},
    "refusal beside": {"message": Q, "reply": None, "refusal": R},
    "audio": {"messages": [ASKED, {"role": "assistant", "content": None, "audio": {"data": "AAAA", "transcript": R}}]},
    "capitals": {"messages": [{"role": "USER", "content": Q}, {"role": "ASSISTANT", "content": R}]},
    "anthropic": {"messages": [ASKED, {"role": "assistant", "content": [{"type": "tool_use", "input": {}}]}, {"role": "user", "content": [{"type": "tool_result", "content": "a b"}]}], "role": "assistant", "content": [{"type": "thinking", "thinking": "a b"}, {"type": "text", "text": R}]},
    "gemini": {"contents": [GEMINI_ASKED], "response": GEMINI},
    "gemini history": {"contents": [GEMINI_ASKED, {"role": "model", "parts": [{"functionCall": {"name": "f"}}]}, {"role": "model", "parts": [R]}]},
    "bedrock": {"messages": [{"role": "user", "content": [{"text": Q}]}], "output": {"message": {"role": "assistant", "content": [{"reasoningContent": {"reasoningText": {"text": "a b"}}}, {"text": R}]}}},
    "ollama chat": {"model": "m", "done": True, "messages": [ASKED], "message": SAID},
    "ollama generate": {"model": "m", "done": True, "prompt": Q, "response": R},
    "langchain": {"messages": [{"type": "human", "content": Q}, {"type": "ai", "content": R}]},
    "langchain dict": [{"type": "human", "data": {"content": Q}}, {"type": "ai", "data": {"content": R}}],
    "langchain dumpd": {"messages": [{"type": "constructor", "kwargs": {"type": kind, "content": text}} for kind, text in (("human", Q), ("ai", R))]},
    "graph": {"inputs": {"messages": [*EARLIER, ASKED]}, "outputs": {"messages": [*EARLIER, ASKED, SAID]}},
    "pydantic-ai": [{"kind": "request", "parts": [{"part_kind": "user-prompt", "content": Q}]}, {"kind": "response", "parts": [{"part_kind": "thinking", "content": "a b"}, {"part_kind": "text", "content": R}]}],
    "sharegpt": {"conversations": [{"from": "human", "value": Q}, {"from": "gpt", "value": R}]},
    "help desk": {"transcript": [{"author": {"type": "user"}, "body": Q}, {"author": {"type": "admin"}, "body": "a b"}, {"author": {"type": "bot"}, "body": R}]},
    "tau-bench": {"task_id": 1, "info": {"task": {"actions": [{"name": "f", "kwargs": {"id": 1}}]}}, "traj": [ASKED, SAID]},
    "messages under any key": {"run": {"dialogue": [ASKED, SAID]}, "tags": ["a"]},
    "newest first": {"data": [SAID | {"created_at": 1738300001}, ASKED | {"created_at": 1738300000}]},
    "mt-bench": {"turns": [Q], "choices": [{"index": 0, "turns": [R]}]},
    "langfuse": {"data": [{"id": "t", "sessionId": "s", "input": {"messages": [ASKED]}, "output": R, "observations": ["o"]}]},
    "langfuse as text": {"input": json.dumps([ASKED]), "output": json.dumps(SAID)},
    "langfuse twice as text": {"input": json.dumps(Q), "output": json.dumps(json.dumps(COMPLETION))},
    "langfuse quoted": {"input": json.dumps(Q), "output": json.dumps(R)},
    "langfuse trace": {"trace": {"id": "t"}, "observations": [{"traceId": "t", "type": "TOOL", "input": {}, "output": "a b"}, {"traceId": "t", "type": "GENERATION", "input": [ASKED], "output": R}]},
    "langsmith": {"run_type": "llm", "inputs": {"messages": [[lc("HumanMessage", Q)]]}, "outputs": {"generations": [[{"type": "ChatGeneration", "text": R, "message": lc("AIMessage", R)}]]}},
    "langsmith trace": {"runs": [{"run_type": "chain", "inputs": {"input": Q}, "outputs": {"output": R}}, {"run_type": "llm", "parent_run_id": "1", "inputs": {"prompts": [Q]}, "outputs": {"generations": [[{"text": R}]]}}, {"run_type": "retriever", "parent_run_id": "1", "outputs": {"output": "a b"}}]},
    "graph with its thread": {"inputs": {"messages": [ASKED]}, "outputs": {"messages": [*EARLIER, ASKED, SAID]}},
    "chatwoot": {"meta": {}, "payload": CHATWOOT},
    "chatwoot conversations": {"data": {"payload": [{"id": 1, "messages": CHATWOOT}]}},
    "intercom": {"source": {"author": {"type": "lead"}, "body": f"<p>{Q}</p>"}, "conversation_parts": {"conversation_parts": [{"part_type": "assignment", "author": {"type": "bot"}, "body": None}, {"part_type": "note", "author": {"type": "admin"}, "body": "a b"}, {"part_type": "comment", "author": {"type": "bot"}, "body": "<p><b>Quite</b>&nbsp;so.</p>"}]}},
    "agent beside a bot": {"messages": [{"type": "agent", "text": "a b"}, {"type": "visitor", "text": Q}, {"type": "bot", "text": R}]},
    "flags": {"messages": [{"fromMe": False, "body": Q}, {"fromMe": True, "body": R}]},
    "wrapped records": {"data": [{"message": Q, "reply": R}]},
}  # fmt: skip


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_reply_is_found_with_the_message_that_it_answers(audit, shape, indent):
    result = audit(json.dumps(SHAPES[shape], indent=indent))
    assert [text for _, text in result.replies] == [R]
    assert (result.bot["rules"], result.report["bad_lines"]) == ({"too-long": 1, "policy": 1}, 0)


@pytest.mark.parametrize(
    "record",
    [
        {"reply": None, "tool_calls": [{"id": "1"}]},
        {"response": "", "function_call": {"name": "f"}},
        {"choices": [{"message": {"role": "assistant", "content": None, "tool_calls": [{"id": "1"}]}}]},
        {"outputs": {"generations": [[{"type": "ChatGeneration", "text": "", "message": lc("AIMessage", "", tool_calls=[{"name": "f"}])}]]}},
        {"output": [{"type": "function_call", "name": "f"}]},
        {"type": "ai", "content": "", "tool_calls": [{"name": "f"}]},
        {"output": {"message": {"role": "assistant", "content": [{"toolUse": {"name": "f"}}]}}},
    ],
)  # fmt: skip
def test_a_tool_call_is_not_a_reply(audit, record):
    result = audit(json.dumps(record))
    assert (result.bot["replies"], result.report["passed_over"]["tool_calls"]) == (0, 1)


@pytest.mark.parametrize(
    "record",
    [
        {"turns": ["Hi", Q], "choices": [{"index": 0, "turns": ["Good day.", R]}]},
        {"questions": ["Hi", Q], "answers": ["Good day.", R]},
        {"pregunta_1": "Hi", "respuesta_1": "Good day.", "pregunta_2": Q, "respuesta_2": R, "pregunta_3": "", "respuesta_3": ""},
        {"history": [{"user": "Hi", "bot": "Good day."}, {"user": Q, "bot": R}]},
    ],
)  # fmt: skip
def test_two_questions_and_two_answers_are_two_replies(audit, record):
    result = audit(json.dumps(record))
    assert (result.replies, result.unmet) == ([(1, "Good day."), (1, R)], [1])


def test_answers_without_their_questions_are_not_joined(audit):
    assert audit(json.dumps({"choices": [{"turns": ["Good day.", R]}]})).bot["replies"] == 2


def test_a_list_of_texts_for_one_question_is_one_reply(audit):
    assert audit(json.dumps({"message": Q, "reply": ["Good day.", R]})).replies == [
        (1, f"Good day. {R}")
    ]


def test_a_bots_own_json_stays_its_reply(audit):
    reply = json.dumps({"role": "assistant", "content": "Fine", "note": "a refund"})
    persona = "policies: [{directive: No., forbid: [refund]}]"
    assert audit(json.dumps({"reply": reply}), persona=persona).unmet == [1]


@pytest.mark.parametrize(("thread", "repeated"), [(None, {}), ("t", {"repeated": 1})])
def test_a_langsmith_session_is_a_project_and_its_thread_a_conversation(audit, thread, repeated):
    run = {"run_type": "chain", "session_id": "p", "extra": {"metadata": {"thread_id": thread}}}
    replies = [
        f"Great question! {rest}" for rest in ("We open early.", "It is blue.", "Bring a coat.")
    ]
    content = lines_of(*(run | {"outputs": {"output": reply}} for reply in replies))
    assert audit(content, persona="language: en").bot["rules"] == repeated


def test_each_choice_is_a_reply_and_no_history_for_the_next(audit):
    result = audit(json.dumps({"choices": [{"text": "Of course, that is easy to do."}] * 3}))
    assert result.bot["rules"] == {"too-long": 3}


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"type": "llm_call", "generated": R}, "no reply in a shape"),
        ({"model": "m", "user": "u1", "text": R}, "no reply in a shape"),
        ({"messages": [ASKED], "generated": R}, "no reply in it"),
        ({"messages": [ASKED, {"role": "Marta", "content": R}]}, "`Marta` is not known"),
        ({"messages": [ASKED, {"role": "assistant", "said": R}]}, "no reply in a shape"),
        ({"messages": [ASKED, {"role": "assistant", "content": [{"said": R}]}]}, "not text"),
        ({"response": R, "answer": "No."}, "`response` or `answer`"),
        ({"response": None, "error": {"code": 500}}, "an error"),
        ({"choices": [{"delta": {"content": R}}]}, "stream"),
        ({"model": "m", "response": R, "done": False}, "stream"),
        ({"chosen": [ASKED, SAID], "rejected": [ASKED, SAID]}, "`chosen` or `rejected`"),
        ({"input": Q, "output": json.dumps({"said": R})}, "no reply in a shape"),
        ({"input": Q, "output": json.dumps(SAID)[:-5]}, "cut short"),
        ({"input": Q, "output": repr(SAID)}, "not JSON"),
    ],
)
def test_what_was_not_read_is_named_and_fails_a_gate(audit, record, cause):
    result = audit(f'{{"reply": "Fine"}}\n{json.dumps(record)}', "--min-rate", "0")
    (unread,) = result.report["unread"]
    assert (result.code, result.report["bad_lines"], unread["line"], result.replies) == (
        1,
        1,
        2,
        [],
    )
    assert cause in unread["message"]


def test_deep_nesting_is_one_unread_line(audit):
    result = audit('{"reply": "Fine"}\n' + '{"output":' * 400 + "1" + "}" * 400)
    assert (result.code, result.report["bad_lines"]) == (0, 1)
