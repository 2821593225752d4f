import json
import tempfile
from pathlib import Path

from personality import Document, check, dump_personality, import_personality, parse_personality


def imported(content, name="file", **options):
    """Import text, bytes or data for JSON. Whatever comes out must pass `check` without errors."""
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        result = import_personality(path, **options)
    text = dump_personality(result.personality)
    assert [found for found in check(Document.parse(text)) if found.severity == "error"] == []
    assert parse_personality(text) == result.personality
    return result


def persona(content, name="file", **options):
    return imported(content, name, **options).personality


def samples(result):
    return [(sample.user, sample.reply) for sample in result.personality.sample_exchanges]


def card(**fields):
    return {"spec": "chara_card_v2", "data": {"name": "Nube"} | fields}
