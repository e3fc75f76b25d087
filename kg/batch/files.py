"""Writing a file so that it appears whole or not at all."""

import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO


@contextmanager
def written_aside(path: Path) -> Iterator[BinaryIO]:
    """Two writers of one path, such as a task that a cluster runs twice, do not mix."""
    aside = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        with aside.open("wb") as file:
            yield file
        aside.replace(path)
    finally:
        aside.unlink(missing_ok=True)


def write_parts(path: Path, *parts: Iterable[bytes]) -> str:
    """Writes all the parts' chunks in order, and returns the file's SHA-256."""
    digest = sha256()
    with written_aside(path) as file:
        for chunks in parts:
            for chunk in chunks:
                file.write(chunk)
                digest.update(chunk)
    return digest.hexdigest()
