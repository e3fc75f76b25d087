"""The HTTP and SPARQL clients."""
