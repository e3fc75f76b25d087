"""Which credits are one person."""

from kg.identity.people.stage import identify_people

__all__ = ["identify_people"]
