"""Stable IRIs: each entity gets the id that it had in earlier builds, or else a new one."""

from kg.identity.iris.minting import Iris, mint_iris

__all__ = ["Iris", "mint_iris"]
