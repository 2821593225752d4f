"""Alba leaves every message to the model."""


def rules():
    return []
