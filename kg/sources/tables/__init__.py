"""Tables with a row for each record: CSV, TSV and xlsx."""
