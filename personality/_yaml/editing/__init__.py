"""Edits that change only their own lines."""
