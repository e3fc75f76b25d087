"""CSV cells for spreadsheets, which would run text that looks like a formula."""

_GUARDED = ("=", "+", "-", "@", "\t", "\r", "'")


def guard(text: str) -> str:
    return "'" + text if text.startswith(_GUARDED) else text


def unguard(cell: str) -> str:
    """The inverse of `guard`. A typed cell such as `'t Hooft` is left as it is."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_GUARDED) else cell
