from collections.abc import Sequence


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def numeral(number: int) -> str:
    """With a sign only if it is negative."""
    return signed(number).removeprefix("+")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(names: Sequence[str], most: int = 6) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """For a terminal, which would obey the control characters in a user's text."""
    return "".join(each if each.isprintable() else " " for each in text)
