"""The pages. Each is a function of a `Visit`."""
