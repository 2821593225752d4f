"""The card inside a PNG image."""

import base64
import io

from .._errors import problem

SIGNATURE = b"\x89PNG\r\n\x1a\n"


def embedded_card(image: bytes, name: str) -> str:
    try:
        from PIL import PngImagePlugin
    except ImportError:
        fix = "install this package with its `cards` extra, or run `pip install Pillow`"
        raise problem("missing-extra", "reading a PNG card needs Pillow", fix, file=name) from None
    # Chunk by chunk, because a card may follow the pixels, and decoding those can take gigabytes.
    stream = io.BytesIO(image)
    stream.seek(len(SIGNATURE))
    chunks = PngImagePlugin.PngStream(stream)
    try:
        while (header := chunks.read())[0] != b"IEND":
            kind, position, length = header
            if kind in (b"tEXt", b"zTXt", b"iTXt"):
                chunks.crc(kind, chunks.call(kind, position, length))
            stream.seek(position + length + 4)
        texts = {key.lower(): text for key, text in chunks.im_text.items()}
        card = texts.get("ccv3") or texts.get("chara")
        decoded = card and base64.b64decode(card + "==").decode()
    except Exception:  # Pillow raises OSError, SyntaxError, ValueError and struct.error.
        message = "the PNG, or the card in it, is truncated or damaged"
        raise problem("invalid-import", message, "download it again", file=name) from None
    if not decoded:
        message = "this PNG has no character card in it (no `ccv3` or `chara` text)"
        fix = "use the original file; editors and chat apps strip the card"
        raise problem("unknown-format", message, fix, file=name)
    return decoded
