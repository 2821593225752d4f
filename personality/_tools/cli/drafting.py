"""`import --model`, on any file to import, a sheet, or one writer's messages in a log."""

import io
import os
from argparse import Namespace
from collections.abc import Iterable, Iterator

from ..._core.disk.files import prose
from ..._core.errors import problem
from ..._core.translation import tr
from ..formats.builder import Imported
from ..formats.drafting import drafted, text_to_send
from ..formats.importing import import_bytes, import_text, refuse_unless_it_loads
from ..formats.input_file import MAX_IMPORT_BYTES
from ..logs.files import Unread, is_a_log
from ..logs.names import Speaker
from ..logs.reading import Log
from ..logs.whatsapp import is_whatsapp
from . import inputs, models, tables
from .output import note, remark

_MOST_MESSAGES = 40
_LONGEST = 300  # Characters, of a message that shows the voice.
_LOGS = (".jsonl", ".ndjson", ".zip", ".gz")
_START = 1 << 16  # Bytes.
_USER, _WRITER = "User", "Agent"


def _exchanges(logs: Iterable[Log], writer: str) -> Iterator[str]:
    """Each of the writer's messages, after the one that it answers. Nobody else's is sent."""
    for log in logs:
        asked = ""
        entries = (entry for entry in log.entries() if not isinstance(entry, Unread))
        for message in (one for entry in entries for one in entry.before + entry.messages):
            text = " ".join(message.text.split())
            is_short = 0 < len(text) <= _LONGEST and not message.is_attachment
            if message.speaker is Speaker.BOT and is_short:
                yield f"{asked}{writer}: {text}"
            asked = f"{_USER}: {text}\n" if message.speaker is Speaker.USER and is_short else ""


def _messages(logs: Iterable[Log], args: Namespace) -> tuple[Imported, str]:
    exchanges = list(dict.fromkeys(_exchanges(logs, writer := args.bot or _WRITER)))
    if not exchanges:
        raise problem("invalid-log", tr("no reply could be read"), file=args.file)
    if len(exchanges) > _MOST_MESSAGES:
        remark(tr("only the first {count} messages are used", count=_MOST_MESSAGES))
    text = "\n".join(exchanges[:_MOST_MESSAGES])
    return import_text(text, args.file, args.language), writer


def _read(args: Namespace) -> tuple[Imported, str]:
    """The file as it imports with no model, and its writer if it is messages."""
    names = [args.bot] if args.bot else []
    logs = tables.open_logs(args.file, names, is_stated=bool(names))
    if args.file.lower().endswith(_LOGS):
        return _messages(logs, args)
    if sheets := tables.sheets_of(args.file, bool):
        texts = list(sheets.values())
    else:
        content, name = inputs.read_input(args.file, MAX_IMPORT_BYTES)
        start = content[:_START].decode("utf-8-sig", errors="replace")
        if is_whatsapp(start) or (args.bot and name.lower().endswith(".json")):
            # A pipe cannot be opened again.
            return _messages([Log(io.BytesIO(content), name, names, is_stated=bool(names))], args)
        if not name.lower().endswith((".csv", ".tsv")):
            return import_bytes(content, name, args.key, args.language), args.bot or ""
        texts = [prose(content, name)]
    if any(map(is_a_log, texts)):
        return _messages(logs, args)
    return import_text("\n".join(texts), args.file, args.language), args.bot or ""


def draft(args: Namespace) -> Imported:
    if os.path.lexists(args.output):  # Said now, and not after the model's work.
        fix = tr("pick another name")
        raise problem("already-exists", tr("this already exists"), fix, file=args.output)
    imported, writer = _read(args)
    size, model = len(text_to_send(imported)), models.open_model(args)
    sending = tr(
        "sending {count:,} characters of {file} to the model {model} at {url}",
        count=size,
        file=args.file,
        model=model.name,
        url=model.url,
    )
    note(sending)
    imported = drafted(imported, model.ask_for_json, writer)
    refuse_unless_it_loads(imported, args.file)
    return imported
