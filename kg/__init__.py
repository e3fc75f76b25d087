"""Build one validated RDF graph from a heap of bibliographic exports.

    graph = kg.build(["exports/"])
    graph.query("coauthors", {"person": "Ada Lovelace"})

Only what this module exports is public.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kg.errors import Error
from kg.version import __version__

if TYPE_CHECKING:
    from kg.api import Graph, build, open

__all__ = ["Error", "Graph", "__version__", "build", "open"]


def __getattr__(name: str) -> Any:
    """The API loads on first use, so that the command starts quickly."""
    if name in __all__:
        return getattr(import_module("kg.api"), name)
    raise AttributeError(f"module 'kg' has no attribute {name!r}")
