"""The formats that a build reads. A file is of the first that recognises it."""

from kg.sources.format import Format

FORMATS: tuple[Format, ...] = (
)
