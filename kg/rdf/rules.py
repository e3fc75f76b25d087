"""The ontology and the user's shapes, as a build meets them. rdflib, owlrl and pySHACL load only when needed."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from kg.batch.crew import scratch_file
from kg.batch.shelf import Shelf, write_shelf
from kg.model import Notice
from kg.rdf.findings import Finding
from kg.rdf.inference import Table


class Rules:
    """Closes the ontology while the workers read. A mistake in the user's own files stops the build at once."""

    def __init__(self, ontology: tuple[Path, ...], shapes: tuple[Path, ...]) -> None:
        if shapes:
            from kg.rdf.validation import check_user_shapes

            check_user_shapes(shapes)
        background = ThreadPoolExecutor(1)
        self._closure = background.submit(_close, ontology)
        background.shutdown(wait=False)
        if ontology:
            self._closure.result()

    def table(self) -> Table:
        return self._closure.result()[0]

    @property
    def notices(self) -> list[Notice]:
        return self._closure.result()[1]


def apply_user_shapes(shapes: tuple[Path, ...], graph: Path, folder: Path) -> tuple[Shelf[Finding], list[Notice]]:
    """They may look anywhere, so they see the whole graph at once."""
    findings: list[Finding] = []
    notices: list[Notice] = []
    if shapes:
        from kg.rdf.files import read_graph
        from kg.rdf.validation import validate_with_user_shapes

        findings, notices = validate_with_user_shapes(read_graph([graph]), shapes)
    return write_shelf(scratch_file(folder), findings, Finding), notices


def _close(ontology: tuple[Path, ...]) -> tuple[Table, list[Notice]]:
    from kg.rdf.ontology import inference_table

    return inference_table(ontology)
