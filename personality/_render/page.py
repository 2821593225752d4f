"""The HTML page of `compare`."""

from typing import Any

import jinja2

from .._bundled import bundled_text


def comparison_page(**values: Any) -> str:
    """Every value is escaped."""
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(bundled_text("templates", "compare.html")).render(values) + "\n"
