"""What `import --model` reads: any file to import, a sheet, or one writer's messages in a log."""

from argparse import Namespace
from collections.abc import Iterator

from ..._core.disk.files import prose
from ..._core.errors import problem
from ..._core.translation import tr
from ..formats.builder import Imported
from ..formats.importing import import_bytes, import_text
from ..formats.input_file import MAX_IMPORT_BYTES
from ..logs.files import Unread, is_a_log
from ..logs.names import Speaker
from ..logs.whatsapp import is_whatsapp
from . import inputs, tables
from .output import remark

_MOST_MESSAGES = 40
_LONGEST = 300  # Characters, of a message that shows the voice.
_LOGS = (".jsonl", ".ndjson", ".zip", ".gz")
_START = 1 << 16  # Bytes.
_USER, _WRITER = "User", "Agent"


def _exchanges(file: str, bot: str | None) -> Iterator[str]:
    """Each of the writer's messages, after the one that it answers. Nobody else's is sent."""
    for log in tables.open_logs(file, [bot] if bot else [], is_stated=bool(bot)):
        asked = ""
        entries = (entry for entry in log.entries() if not isinstance(entry, Unread))
        for message in (one for entry in entries for one in entry.before + entry.messages):
            text = " ".join(message.text.split())
            is_short = 0 < len(text) <= _LONGEST and not message.is_attachment
            if message.speaker is Speaker.BOT and is_short:
                yield f"{asked}{bot or _WRITER}: {text}"
            asked = f"{_USER}: {text}\n" if message.speaker is Speaker.USER and is_short else ""


def _messages(args: Namespace) -> tuple[Imported, str]:
    exchanges = list(dict.fromkeys(_exchanges(args.file, args.bot)))
    if not exchanges:
        raise problem("invalid-log", tr("no reply could be read"), file=args.file)
    if len(exchanges) > _MOST_MESSAGES:
        remark(tr("only the first {count} messages are used", count=_MOST_MESSAGES))
    text = "\n".join(exchanges[:_MOST_MESSAGES])
    return import_text(text, args.file, args.language), args.bot or _WRITER


def read_source(args: Namespace) -> tuple[Imported, str]:
    """The file as it imports with no model, and its writer if it is messages."""
    if args.file.lower().endswith(_LOGS):
        return _messages(args)
    if sheets := tables.sheets_of(args.file, bool):
        texts = list(sheets.values())
    else:
        content, name = inputs.read_input(args.file, MAX_IMPORT_BYTES)
        start = content[:_START].decode("utf-8-sig", errors="replace")
        if is_whatsapp(start) or (args.bot and name.lower().endswith(".json")):
            return _messages(args)
        if not name.lower().endswith((".csv", ".tsv")):
            return import_bytes(content, name, args.key, args.language), args.bot or ""
        texts = [prose(content, name)]
    if any(map(is_a_log, texts)):
        return _messages(args)
    return import_text("\n".join(texts), args.file, args.language), args.bot or ""
