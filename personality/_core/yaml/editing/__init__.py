"""Edits that change only their own lines.

`document` sets and removes by path, and `moves` renames and moves entries. Both have `plans` find
the place and decide which entries stay, and `splicing` write that into an `EditedText`. The result
is parsed, and kept only if its data is exactly what was meant, so a slip cannot corrupt a value.
"""
