"""The guard: it reads a reply, applies the rules, and holds a model to its persona."""
