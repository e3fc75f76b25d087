"""Which records describe the same work, and what that work then says."""

from kg.identity.works.disagreements import disagreements
from kg.identity.works.stage import identify_works

__all__ = ["disagreements", "identify_works"]
