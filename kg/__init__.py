"""Build one validated RDF graph from a heap of bibliographic exports."""

from kg.errors import Error

__version__ = "0.1.0"
__all__ = ["Error"]
