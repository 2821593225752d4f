"""An application for each framework of docs/integrations.md, which uses it as its own docs say.

A host takes the page's names, the user's messages, a tool and a function to show text with. It gives
the history that was stored. Each message is sent with `IMAGE`.
"""

import json

IMAGE = "data:image/png;base64,iVBORw0KGgo="
SYSTEM = "You track orders."


def _with_image(text):
    parts = [{"type": "text", "text": text}, {"type": "image_url", "image_url": {"url": IMAGE}}]
    return {"role": "user", "content": parts}


async def litellm(page, questions, track, show):
    messages = [{"role": "system", "content": SYSTEM}]
    for question in questions:
        messages.append(_with_image(question))
        while messages[-1]["role"] != "assistant":
            async with page.client.chat.completions.stream(
                model="openai/m", messages=messages
            ) as stream:
                async for event in stream:
                    show(event.delta if event.type == "content.delta" else "")
            messages.append(said := stream.current_completion_snapshot.choices[0].message.to_dict())
            for call in said.get("tool_calls") or ():
                result = track(**json.loads(call["function"]["arguments"]))
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    return messages


async def agents_sdk(page, questions, track, show):
    from agents import Runner, function_tool

    agent, items = page.agent.clone(tools=[function_tool(track)]), []
    for question in questions:
        parts = [
            {"type": "input_text", "text": question},
            {"type": "input_image", "image_url": IMAGE},
        ]
        run = Runner.run_streamed(agent, [*items, {"role": "user", "content": parts}])
        async for event in run.stream_events():
            if (
                event.type == "raw_response_event"
                and event.data.type == "response.output_text.delta"
            ):
                show(event.data.delta)
        items = run.to_input_list()
    return items


async def langchain(page, questions, track, show):
    from langchain.agents import create_agent

    agent, messages = create_agent(page.model, [track], system_prompt=SYSTEM), []
    for question in questions:
        state = {"messages": [*messages, _with_image(question)]}
        async for mode, data in agent.astream(state, stream_mode=["messages", "values"]):
            if mode == "values":
                messages = data["messages"]
            elif data[0].type != "tool":
                show(data[0].text)
    return messages


async def pydantic_ai(page, questions, track, show):
    from pydantic_ai import Agent, BinaryContent

    agent, history = Agent(page.model, instructions=SYSTEM, tools=[track]), []
    for question in questions:
        prompt = [question, BinaryContent.from_data_uri(IMAGE)]
        async with agent.run_stream(prompt, message_history=history) as run:
            async for text in run.stream_text(delta=True, debounce_by=None):
                show(text)
        history = run.all_messages()
    return history


async def livekit(page, questions, track, show):
    """A question of None has the agent speak unasked."""
    from livekit.agents import Agent, AgentSession, function_tool, llm
    from livekit.agents.voice.io import TextOutput

    class Captions(TextOutput):
        async def capture_text(self, text):
            show(text)

        def flush(self):
            pass

    @function_tool(name="track", description=track.__doc__)
    async def track_order(order: str) -> str:
        return track(order)

    # The default turn detector is a remote service.
    options = {"vad": None, "turn_handling": {"turn_detection": "manual"}}
    async with AgentSession(llm=page.model, **options) as session:
        session.output.transcription = Captions(label="test", next_in_chain=None)
        await session.start(Agent(instructions=SYSTEM, tools=[track_order]), record=False)
        for question in questions:
            if question is None:
                await session.generate_reply(instructions="Greet the caller.")
            else:
                content = [question, llm.ImageContent(image=IMAGE)]
                await session.generate_reply(
                    user_input=llm.ChatMessage(role="user", content=content)
                )
        return session.history.items


HOSTS = {
    "OpenAI Agents SDK": agents_sdk,
    "LangChain": langchain,
    "pydantic-ai": pydantic_ai,
    "LiveKit Agents": livekit,
    "LiteLLM": litellm,
}
