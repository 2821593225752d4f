"""The `personality` command."""
