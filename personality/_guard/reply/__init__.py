"""A reply's text, taken apart. Nothing here knows of a persona."""
