"""Where the shipped shapes and questions are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_HOME = _PACKAGE if (_PACKAGE / "shapes").is_dir() else _PACKAGE.parent

SHAPES = _HOME / "shapes"
QUERIES = _HOME / "queries"
