"""The package's own files: wording, examples and the agent template."""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable


def _root() -> "Traversable":
    # In a checkout, `templates` and `examples` are links, which git may be set not to make.
    for folder in Path(__file__).parents[1:3]:
        if (folder / "templates" / "prompt").is_dir():
            return folder
    from importlib.resources import files  # Slow to import, and needed only inside a zip.

    return files("personality")


@cache
def bundled(*parts: str) -> "Traversable":
    return _root().joinpath(*parts)


@cache
def bundled_text(*parts: str) -> str:
    return bundled(*parts).read_text(encoding="utf-8")


@cache
def bundled_json(*parts: str) -> dict[str, Any]:
    table: dict[str, Any] = json.loads(bundled(*parts).read_bytes())
    return table


@cache
def locales() -> tuple[str, ...]:
    folders = bundled("templates", "prompt").iterdir()
    return tuple(sorted(folder.name for folder in folders if (folder / "words.json").is_file()))


@cache
def words(locale: str) -> dict[str, Any]:
    """All of a locale's wording: for the prompt, the `reminder` and the client's `page`."""
    return bundled_json("templates", "prompt", locale, "words.json")


@lru_cache(maxsize=1024)
def hints(table: str, name: str) -> tuple[str, ...]:
    """One list of every locale's hints.json, which has the words that explain an author's slip."""
    files = (bundled_json("templates", "prompt", locale, "hints.json") for locale in locales())
    return tuple(word for file in files for word in file[table].get(name, ()))


def joined_by(items: list[str], word: str) -> str:
    """Such as `a, b and c`, with a locale's word for "and" or "or"."""
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def example_names() -> tuple[str, ...]:
    """Returns the names of the bundled personas, sorted."""
    names = (file.name for file in bundled("examples").iterdir())
    return tuple(sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml")))


def example_text(name: str) -> str:
    return bundled_text("examples", f"{name}.yaml")


def example_summary(name: str) -> str:
    """What a bundled persona is for: the comment on its first line."""
    return example_text(name).splitlines()[0].removeprefix("# ")
