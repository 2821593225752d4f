"""`hold`: the one folder that reaches a model, through the host's own SDK client."""
