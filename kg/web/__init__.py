"""The explorer, linked data and the SPARQL endpoint."""
