"""What validation finds, whichever engine found it, and the SHACL report that says so."""

from collections.abc import Iterable, Iterator

from kg.model import Data
from kg.rdf.terms import PROLOGUE, literal

SH = "http://www.w3.org/ns/shacl#"


class Finding(Data, frozen=True, order=True):
    """One SHACL validation result. Terms are N-Triples, and empty where there is none or it is a blank node."""

    severity: str  # Violation, Warning or Info
    message: str
    node: str
    shape: str = ""
    component: str = ""
    path: str = ""
    value: str = ""

    @property
    def is_violation(self) -> bool:
        return self.severity == "Violation"


def report_text(findings: Iterable[Finding], count: int) -> Iterator[bytes]:
    """SHACL §3.6. There, a graph with any result at all does not conform, even if all are warnings."""
    yield (
        f"{PROLOGUE}@prefix sh: <{SH}> .\n\n[] a sh:ValidationReport ;\n    sh:conforms {str(not count).lower()}"
    ).encode()
    for finding in findings:
        parts = {
            "a": "sh:ValidationResult",
            "sh:resultSeverity": f"sh:{finding.severity}",
            "sh:resultMessage": literal(finding.message),
            "sh:focusNode": finding.node or "[]",
            "sh:resultPath": finding.path,
            "sh:value": finding.value,
            "sh:sourceShape": finding.shape or "[]",
            "sh:sourceConstraintComponent": finding.component,
        }
        lines = " ;\n".join(f"        {predicate} {value}" for predicate, value in parts.items() if value)
        yield f" ;\n    sh:result [\n{lines}\n    ]".encode()
    yield b" .\n"
