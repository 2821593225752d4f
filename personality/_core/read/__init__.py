"""YAML nodes to values, with `extends` and locks applied."""
