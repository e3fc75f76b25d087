"""XML exports: dblp, PubMed and arXiv."""
