"""Text, names, dates and identifiers: small pure functions."""
