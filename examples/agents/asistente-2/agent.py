"""Centinela keeps a pasted private key from reaching the model."""


def refuse_private_keys(message):
    if "PRIVATE KEY-----" in message:
        return "Ha pegado una clave privada. Dela por comprometida y genere otra."
    return None


def rules():
    return [refuse_private_keys]
