"""Bibliographic services, saved as source files so that builds stay offline."""
