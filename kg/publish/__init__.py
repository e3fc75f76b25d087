"""Ways out of the graph: exports, charts and triple stores."""
