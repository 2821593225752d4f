"""Serve a folder of agents on Matrix. It needs `matrix-nio` and `openai`, and bot.py beside it."""

import argparse
import asyncio
import logging
import os
import re
import sys
import time

import nio
from markdown_it import MarkdownIt

from personality import ConfigError, discover_agents

if __package__:
    from .bot import Bot
else:
    from bot import Bot

log = logging.getLogger("bot")

# HTML in the text is escaped, and an image is only a link, which nobody's client fetches unasked.
MARKDOWN = MarkdownIt("js-default", {"html": False, "breaks": True}).disable("image")
# How many of a room's events may pile up while a bot is busy.
SYNC_FILTER = {"room": {"timeline": {"limit": 100}}}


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
        finally:
            await self.client.close()

    async def log_in(self):
        variable = self.config.get("matrix.access_token_env") or "MATRIX_TOKEN"
        if not os.environ.get(variable):
            raise ConnectionError(f"set {variable} to its access token")
        if not str(self.client.homeserver).startswith(("https://", "http://")):
            raise ConnectionError("set matrix.homeserver to its server's URL")
        self.client.homeserver = self.client.homeserver.rstrip("/")
        self.client.access_token = os.environ[variable].strip()
        if isinstance(response := await self.client.whoami(), nio.ErrorResponse):
            raise ConnectionError(response)
        if (owner := self.fleet.setdefault(response.user_id, self.id)) != self.id:
            raise ConnectionError(f"{variable} holds the token of {owner}; give each its own")

    async def sync(self):
        """Wait for news, and accept the invitations in it."""
        while True:
            response = await self.client.sync(timeout=30_000, sync_filter=SYNC_FILTER)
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
        if isinstance(response := await self.client.join(room), nio.ErrorResponse):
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
                    except Exception:  # A fault in one agent's rules must not stop the fleet.
                        log.exception("%s failed on %s", self.id, event.event_id)

    async def handle(self, room_id, event):
        is_message = isinstance(event, nio.RoomMessageText) and event.sender not in self.fleet
        if not (is_message or self.is_own_join(event)):
            return
        # Soon after a restart, a server may repeat from its cache what was already answered.
        if event.server_timestamp / 1000 < self.started:
            return
        self.bot.reload()
        if not self.config.agent.enabled:
            log.info("%s is disabled, and does not answer", self.id)
        elif self.client.rooms[room_id].encrypted:
            log.warning("%s stays silent in %s, which is encrypted", self.id, room_id)
        elif is_message:
            await self.reply(room_id, event)
        else:
            await self.send(room_id, self.bot.fixed("greeting"))

    async def reply(self, room_id, event):
        message, behavior = event.body.strip(), self.bot.persona.behavior
        relation = event.source["content"].get("m.relates_to", {})
        if not message or relation.get("rel_type") == "m.replace":
            return
        thread = relation["event_id"] if relation.get("rel_type") == "m.thread" else None
        if behavior.acknowledge_receipt:
            await self.client.room_read_markers(room_id, event.event_id, event.event_id)
        if behavior.thread_replies and "rel_type" not in relation:
            thread = event.event_id
        if behavior.typing_indicator:
            await self.client.room_typing(room_id, True, timeout=120_000)
        try:
            if self.allows(event.sender):
                answer = await asyncio.to_thread(self.bot.answer, message, (room_id, thread))
            else:
                answer = self.bot.fixed("permission_denied")
        finally:
            if behavior.typing_indicator:
                await self.client.room_typing(room_id, False)
        if failure := await self.send(room_id, answer, thread, event.event_id):
            await self.send(room_id, self.bot.fixed("error", error=failure), thread, event.event_id)

    async def send(self, room_id, answer, thread=None, after=None):
        """Gives the server's error code if it refuses the message, as it does one over 64 KB."""
        content = content_of(answer)
        if thread:
            content["m.relates_to"] = {
                "rel_type": "m.thread",
                "event_id": thread,
                # A client without threads shows it as a reply.
                "is_falling_back": True,
                "m.in_reply_to": {"event_id": after},
            }
        response = await self.client.room_send(room_id, "m.room.message", content)
        if isinstance(response, nio.ErrorResponse):
            log.warning("%s cannot write in %s: %s", self.id, room_id, response)
            return response.status_code
        return None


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

    agents = discover_agents(args.root, on_error=log.error)
    asyncio.run(serve([Bot(agent, args.base_url, args.model) for agent in agents]))
    sys.exit(f"No agent in {args.root} can be served")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        pass
    except ConfigError as error:
        sys.exit(str(error))
