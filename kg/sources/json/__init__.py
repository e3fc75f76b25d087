"""JSON exports: CSL, Crossref, OpenAlex and dblp."""
