"""YAML with positions: parsing, plain data, and edits that keep the rest of the text."""
