"""Edits that change only their own lines.

`document` sets and removes by path. It has an `Edit` find the place, and `splicing` write the
change into an `EditedText`, as `plans` say which entries stay.
The result is parsed, and kept only if its data is exactly what was meant.
"""
