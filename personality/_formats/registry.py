"""The formats. The first that recognises a file reads it, so the least particular come last."""

from . import cards, crewai, eliza, handwritten, modelfile, prose, webui

FORMATS = (
    cards.FORMAT,
    eliza.FORMAT,
    crewai.FORMAT,
    webui.PYGMALION,
    webui.WEBUI,
    modelfile.FORMAT,
    handwritten.FORMAT,
    prose.FORMAT,
)
WRITERS = {found.writer.name: found.writer for found in FORMATS if found.writer}
