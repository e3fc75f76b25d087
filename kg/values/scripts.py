"""Raised digits, which would change their meaning if they were written on the line: 10⁶ is not 106."""

_PLAIN = "0123456789+-−"
_RAISED = str.maketrans(_PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


def superscript(text: str) -> str:
    """Raised if it is a number, else as it is."""
    return text if text.strip(_PLAIN) else text.translate(_RAISED)
