import hashlib
import secrets


def new_key() -> str:
    """A public name for a row. Random, so that it says nothing about other rows."""
    return secrets.token_hex(6)


def new_token() -> str:
    """The secret in a link: 128 bits, in characters that chat apps leave alone."""
    return secrets.token_hex(16)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
