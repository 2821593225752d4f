"""The character card inside a PNG image or a CHARX zip."""

import base64
import io
import zipfile
import zlib

from ..._core.disk.files import decode
from ..._core.errors import problem
from ..._core.translation import tr
from .input_file import MAX_IMPORT_BYTES

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_KEYWORDS = (b"ccv3\0", b"chara\0")


def embedded_card(image: bytes, name: str) -> str:
    """The JSON of the card inside a PNG image."""
    try:
        from PIL import PngImagePlugin
    except ImportError:
        fix = tr("install this package with its `cards` extra, or run `pip install Pillow`")
        message = tr("reading a PNG card needs Pillow")
        raise problem("missing-extra", message, fix, file=name) from None
    # Chunk by chunk, because a card may follow the pixels, and decoding those can take gigabytes.
    stream = io.BytesIO(image)
    stream.seek(len(PNG_SIGNATURE))
    chunks = PngImagePlugin.PngStream(stream)
    # Only the first chunk of each keyword is unpacked, as it is the one that SillyTavern reads.
    wanted = list(_PNG_KEYWORDS)
    try:
        while (header := chunks.read())[0] != b"IEND":
            kind, position, length = header
            keyword = b"".join(image[position : position + 6].lower().partition(b"\0")[:2])
            if kind in (b"tEXt", b"zTXt", b"iTXt") and keyword in wanted:
                wanted.remove(keyword)
                chunks.crc(kind, chunks.call(kind, position, length))
            stream.seek(position + length + 4)
        texts = {key.lower(): text for key, text in chunks.im_text.items()}
        card = texts.get("ccv3") or texts.get("chara")
        decoded = card and base64.b64decode(card + "==").decode("utf-8-sig")
    except Exception as error:  # Pillow raises OSError, SyntaxError, ValueError and struct.error.
        if "too large" in str(error).lower():
            message = tr("the compressed card in the PNG is over the limit of 1 MiB")
            raise problem("too-large", message, tr("export it as JSON"), file=name) from None
        message = tr("the PNG, or the card in it, is truncated or damaged")
        raise problem("invalid-import", message, tr("download it again"), file=name) from None
    if not decoded:
        message = tr("this PNG has no character card in it (no `ccv3` or `chara` text)")
        fix = tr("use the original file; editors and chat apps strip the card")
        raise problem("unknown-format", message, fix, file=name)
    return decoded


_CARD = "card.json"
# RisuAI also writes the zip behind a JPEG picture.
_ZIP_STARTS = (b"PK\x03\x04", b"\xff\xd8\xff")
# zipfile unpacks the other methods whole, whatever size is asked for.
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def is_charx(content: bytes) -> bool:
    # By the name alone, so that a truncated file is told that it is.
    return content.startswith(_ZIP_STARTS) and _CARD.encode() in content


def unzipped_card(content: bytes, name: str) -> tuple[str, list[str]]:
    """The card's JSON, and the names of the other files and folders, which are never unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            others = [path.split("/")[0] for path in archive.namelist() if path != _CARD]
            if archive.getinfo(_CARD).compress_type not in _ZIP_METHODS:
                raise zipfile.BadZipFile
            with archive.open(_CARD) as stream:
                card = stream.read(MAX_IMPORT_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, OSError):
        message = tr("the CHARX file is truncated, damaged, encrypted or packed in an unusual way")
        fix = tr("export it again; it must be a plain zip with `card.json` at its top")
        raise problem("invalid-import", message, fix, file=name) from None
    if len(card) > MAX_IMPORT_BYTES:
        most = MAX_IMPORT_BYTES >> 20
        message = tr("`card.json` is over the limit of {most} MiB once it is unzipped", most=most)
        raise problem("too-large", message, file=name)
    return decode(card, name).removeprefix("\ufeff"), others
