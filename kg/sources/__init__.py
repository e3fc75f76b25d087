"""From files to records: a module per format."""
