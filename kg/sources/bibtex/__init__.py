"""BibTeX and biblatex, and BibBase's JSON rendering of them."""
