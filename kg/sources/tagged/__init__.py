"""Exports with a tag at the start of each line: RIS, Web of Science and MEDLINE."""
