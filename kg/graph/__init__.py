"""The graph folder, its query store, and the questions asked of it."""
