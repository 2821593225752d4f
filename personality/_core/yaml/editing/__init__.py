"""Edits that change only their own lines.

`document` sets and removes by path, and `moves` renames and moves entries. Both have an `Edit` find
the place, and `splicing` write the change into an `EditedText`, as `plans` say which entries stay.
The result is parsed, and kept only if its data is exactly what was meant.
"""
