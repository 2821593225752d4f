"""Serve a folder of agents on Matrix. It needs the `matrix` extra, and bot.py beside it."""

import argparse
import asyncio
import json
import logging
import math
import os
import re
import sys
import time
import uuid
from functools import partial

import nio
from markdown_it import MarkdownIt

from personality import ConfigError, discover_agents

if __package__:
    from .bot import Answer, Bot
else:
    from bot import Answer, Bot

log = logging.getLogger("bot")

# HTML in the text is escaped, and an image is only a link, which nobody's client fetches unasked.
MARKDOWN = MarkdownIt("js-default", {"html": False, "breaks": True}).disable("image")
# How many of a room's events may pile up while a bot is busy.
SYNC_FILTER = {"room": {"timeline": {"limit": 100}}}
# An event holds 65,536 bytes, with its relation and all that the server adds.
MAX_CONTENT_BYTES = 60_000
# Older clients start a reply with a quote of the message that it answers, under its sender's id.
REPLY_FALLBACK = re.compile(r"\A> (\* )?<@.*\n(>( .*)?\n)*")
# An agent.py can also call `sys.exit`.
AGENT_FAULTS = (Exception, SystemExit)


def without_ping(text):
    """Older clients and push rules act on the word `@room`. An invisible joiner breaks it."""
    return re.sub(r"@(?=room\b)", "@\N{WORD JOINER}", text, flags=re.IGNORECASE | re.ASCII)


def content_of(answer):
    """A notice, which other bots leave unanswered, and which mentions nobody."""
    content = {"msgtype": "m.notice", "body": without_ping(answer.text), "m.mentions": {}}
    if answer.markdown:
        content["format"] = "org.matrix.custom.html"
        content["formatted_body"] = without_ping(MARKDOWN.render(answer.markdown))
    return content


def contents_of(answer):
    """One message if it fits in an event, or else several of plain text."""
    content, text = content_of(answer), answer.text
    if len(json.dumps(content, ensure_ascii=False).encode(errors="replace")) <= MAX_CONTENT_BYTES:
        return [content]
    if answer.markdown:  # Half of a table or a code block would not render.
        return contents_of(Answer(text, None))
    middle = len(text) // 2
    breaks = (text.rfind(gap, middle // 2, middle) + 1 for gap in ("\n\n", "\n", " "))
    cut = next(filter(None, breaks), middle)
    return contents_of(Answer(text[:cut], None)) + contents_of(Answer(text[cut:], None))


def field_of(event, name):
    """A mapping in an event's content, where a client may have put anything."""
    value = event.source["content"].get(name)
    return value if isinstance(value, dict) else {}


def text_in(event):
    """The sender's own words. Empty if it is an edit."""
    relation = field_of(event, "m.relates_to")
    if relation.get("rel_type") == "m.replace":
        return ""
    return REPLY_FALLBACK.sub("", event.body) if "m.in_reply_to" in relation else event.body


def thread_of(event):
    relation = field_of(event, "m.relates_to")
    return relation["event_id"] if relation.get("rel_type") == "m.thread" else None


def message_in(event, room):
    """What the sender says to the room's own user. Empty if it is meant for others."""
    text, mentions = text_in(event), field_of(event, "m.mentions")
    named = mentions["user_ids"] if isinstance(mentions.get("user_ids"), list) else []
    if room.own_user_id in named:
        # A client writes the mention as a name, which would hide a command after it.
        names = filter(None, (room.own_user_id, room.user_name(room.own_user_id)))
        mention = rf"\A\s*@?({'|'.join(map(re.escape, names))})([:,]\s*|\s+(?=!))(?=\S)"
        return re.sub(mention, "", text).strip()
    is_for_others = any(user in named for user in room.users if user != event.sender)
    return "" if is_for_others and mentions.get("room") is not True else text.strip()


def list_at(config, path):
    value = config.get(path) or []
    return value if isinstance(value, list) else [value]


class MatrixBot:
    """One agent on its own account. `fleet` maps every bot's account to its agent's id."""

    def __init__(self, bot, fleet):
        self.bot, self.fleet, self.id = bot, fleet, bot.agent.config.agent.id
        self.client = nio.AsyncClient(self.config.get("matrix.homeserver"))
        self.started = time.time()

    @property
    def config(self):
        return self.bot.agent.config

    def allows(self, user):
        allowed = list_at(self.config, "security.allowed_users")
        return not allowed or user in allowed

    async def serve(self):
        try:
            await self.log_in()
            await self.listen()
        except ConnectionError as error:
            log.error("%s is not served: %s", self.id, error)
        except Exception:  # The other agents carry on.
            log.exception("%s is not served", self.id)
        finally:
            await self.client.close()

    async def call(self, request, tries=math.inf):
        """Make a request until the server grants or refuses it, or the tries run out.

        nio waits out a 429 and a server that it cannot reach, but not a 5xx or a broken answer.
        """
        attempt = 0
        while True:
            attempt += 1
            try:
                response = await request()
                status = response.transport_response.status
                if not isinstance(response, nio.ErrorResponse) or 400 <= status < 500:
                    return response
                fault = f"HTTP {status}"
            except Exception as error:  # nio lets out whatever its parser or aiohttp raises.
                fault = type(error).__name__
            if attempt >= tries:
                return nio.ErrorResponse("gave up", fault)
            log.warning("%s will try again after %s", self.id, fault)
            await asyncio.sleep(await self.client.get_timeout_retry_wait_time(attempt))

    async def log_in(self):
        variable = self.config.get("matrix.access_token_env") or "MATRIX_TOKEN"
        if not os.environ.get(variable):
            raise ConnectionError(f"set {variable} to its access token")
        if not str(self.client.homeserver).startswith(("https://", "http://")):
            raise ConnectionError("set matrix.homeserver to its server's URL")
        self.client.homeserver = self.client.homeserver.rstrip("/")
        self.client.access_token = os.environ[variable].strip()
        if isinstance(response := await self.call(self.client.whoami), nio.ErrorResponse):
            raise ConnectionError(response)
        if (owner := self.fleet.setdefault(response.user_id, self.id)) != self.id:
            raise ConnectionError(f"{variable} holds the token of {owner}; give each its own")

    async def sync(self):
        """Wait for news, and accept the invitations in it."""
        while True:
            response = await self.call(partial(self.client.sync, 30_000, SYNC_FILTER))
            if isinstance(response, nio.SyncResponse):
                break
            if response.status_code == "M_UNKNOWN_TOKEN":
                raise ConnectionError(response)
            log.warning("%s will try again: %s", self.id, response)
            await asyncio.sleep(5)
        for room_id, invitation in response.rooms.invite.items():
            self.bot.reload()
            invites = filter(self.is_own_invite, invitation.invite_state)
            if any(self.allows(invite.sender) for invite in invites):
                await self.join(room_id)
        return response

    def is_own_invite(self, event):
        return isinstance(event, nio.InviteMemberEvent) and event.state_key == self.client.user_id

    def is_own_join(self, event):
        return (
            isinstance(event, nio.RoomMemberEvent)
            and event.state_key == self.client.user_id
            and event.membership == "join"
            and event.prev_membership != "join"  # A change of name is a join too.
        )

    async def join(self, room):
        # Few tries: a room whose own server is gone gives a 502 every time.
        response = await self.call(partial(self.client.join, room), tries=4)
        if isinstance(response, nio.ErrorResponse):
            log.warning("%s cannot join %s: %s", self.id, room, response)

    async def listen(self):
        await self.sync()  # The first one is history.
        for room in list_at(self.config, "matrix.rooms"):
            await self.join(room)
        log.info("%s is listening as %s", self.id, self.client.user_id)
        while True:
            for room_id, news in (await self.sync()).rooms.join.items():
                events = news.timeline.events
                # A room that was just joined comes with its past.
                joins = [index for index, event in enumerate(events) if self.is_own_join(event)]
                for event in events[max(joins, default=0) :]:
                    try:
                        await self.handle(room_id, event)
                    except AGENT_FAULTS:  # A fault in one agent's rules must not stop the fleet.
                        log.exception("%s failed on %s", self.id, event.event_id)

    async def handle(self, room_id, event):
        is_a_bots = isinstance(event, nio.RoomMessageNotice) and event.sender in self.fleet
        is_message = is_a_bots or isinstance(event, nio.RoomMessageText)
        if not (is_message or self.is_own_join(event)):
            return
        # Soon after a restart, a server may repeat from its cache what was already answered.
        if event.server_timestamp / 1000 < self.started:
            return
        self.bot.reload()
        room = self.client.rooms[room_id]
        if not self.config.agent.enabled:
            log.info("%s is disabled, and does not answer", self.id)
        elif room.encrypted:
            log.warning("%s stays silent in %s, which is encrypted", self.id, room_id)
        elif not is_message:
            await self.send(room_id, self.bot.fixed("greeting"))
        elif event.sender not in self.fleet and (message := message_in(event, room)):
            await self.reply(room_id, event, message)
        else:
            self.overhear(room_id, event)

    def overhear(self, room_id, event):
        is_trusted = event.sender in self.fleet or self.allows(event.sender)
        if is_trusted and event.sender != self.client.user_id and (text := text_in(event).strip()):
            self.bot.hear(text, (room_id, thread_of(event)), event.sender)

    async def reply(self, room_id, event, message):
        behavior, thread = self.bot.persona.behavior, thread_of(event)
        if behavior.acknowledge_receipt:
            mark = partial(self.client.room_read_markers, room_id, event.event_id, event.event_id)
            await self.call(mark, tries=1)
        if behavior.thread_replies and "rel_type" not in field_of(event, "m.relates_to"):
            thread = event.event_id
        if behavior.typing_indicator:
            await self.call(partial(self.client.room_typing, room_id, True, 120_000), tries=1)
        try:
            if self.allows(event.sender):
                ask = partial(self.bot.answer, message, (room_id, thread), speaker=event.sender)
                answer = await asyncio.to_thread(ask)
            else:
                answer = self.bot.fixed("permission_denied")
        finally:
            if behavior.typing_indicator:
                await self.call(partial(self.client.room_typing, room_id, False), tries=1)
        if failure := await self.send(room_id, answer, thread, event.event_id):
            await self.send(room_id, self.bot.fixed("error", error=failure), thread, event.event_id)

    async def send(self, room_id, answer, thread=None, after=None):
        """Gives the server's error code if it refuses the message."""
        for content in contents_of(answer):
            if thread:
                content["m.relates_to"] = {
                    "rel_type": "m.thread",
                    "event_id": thread,
                    # A client without threads shows it as a reply.
                    "is_falling_back": True,
                    "m.in_reply_to": {"event_id": after},
                }
            # Every try has the same transaction id, so the server posts the message once.
            post = partial(self.client.room_send, room_id, "m.room.message", content, uuid.uuid4())
            if isinstance(response := await self.call(post, tries=12), nio.ErrorResponse):
                log.warning("%s cannot write in %s: %s", self.id, room_id, response)
                return response.status_code
        return None


def bots_in(root, base_url, model_name):
    for agent in discover_agents(root, on_error=log.error):
        try:
            yield Bot(agent, base_url, model_name)
        except AGENT_FAULTS:
            log.exception("%s is not served", agent.config.agent.id)


async def serve(bots):
    fleet = {bot.agent.config.get("matrix.user_id"): bot.agent.config.agent.id for bot in bots}
    await asyncio.gather(*(MatrixBot(bot, fleet).serve() for bot in bots))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--base-url", required=True, help="an OpenAI-compatible server")
    parser.add_argument("--model", help="default: each agent's llm.model")
    parser.add_argument("--root", default="agents", help="agents' folder (default: agents)")
    args = parser.parse_args()
    logging.basicConfig(format="%(levelname)s %(message)s")
    log.setLevel(logging.INFO)

    asyncio.run(serve(list(bots_in(args.root, args.base_url, args.model))))
    sys.exit(f"No agent in {args.root} can be served")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        pass
    except ConfigError as error:
        sys.exit(str(error))
