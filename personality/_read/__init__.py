"""YAML nodes to values, with `extends` applied; and the schema of what is read."""
