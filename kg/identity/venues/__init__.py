"""Which journal or conference series, and which proceedings or edited book, each work is part of."""

from kg.identity.venues.sightings import sighting_of
from kg.identity.venues.stage import identify_venues

__all__ = ["identify_venues", "sighting_of"]
