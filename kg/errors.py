"""The errors that users see. Each message names the place, the cause and the mend."""


class Error(Exception):
    """The job was not done, and nothing changed."""


class SourceError(Error):
    """A source file cannot be read, or cannot be read any further."""


def counted(number: int, singular: str, plural: str = "") -> str:
    """'1 work', '1,204 works'."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"
