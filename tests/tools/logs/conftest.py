import io
import json
import zipfile

import pytest

# Every reply of two words or more is too long, so the report quotes each one that was judged.
PERSONA = """
name: Sofía
communication: {max_words: 1}
policies: [{directive: Say so., when: [are you human], require: [AI]}]
"""


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return content.getvalue()


def lines_of(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture
def audit(cli, write):
    """Audit a log's content. The result also has the JSON report, and the replies that it quotes."""

    def run(content, *options, name="log.jsonl", persona=PERSONA):
        write("bot.yaml", persona)
        write(name, content)
        result = cli("audit", "bot.yaml", "--format", "json", "--all", name, *options)
        result.report = json.loads(result.out or "null")
        if result.report:
            (result.bot,) = result.report["bots"]
            quoted = (e for e in result.bot["examples"] if e["rule"] == "too-long")
            result.replies = [(example["line"], example["excerpt"]) for example in quoted]
            result.unmet = [e["line"] for e in result.bot["examples"] if e["rule"] == "policy"]
        return result

    return run
