"""A static site's folder. It keeps a list of the files that were written, and no other file is ever replaced."""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kg.batch.files import write_parts
from kg.errors import Error

_PRIVATE = ".kg-site"


@contextmanager
def replacing_site(folder: Path) -> Iterator[tuple[Path, Path]]:
    """A folder for the new files, and one for scratch. The old site stays as it is unless all goes well."""
    private, is_new = folder / _PRIVATE, not folder.exists()
    if not is_new and not private.is_dir() and (not folder.is_dir() or any(folder.iterdir())):
        raise Error(f"{folder} is not empty, and was not written by `kg site`. Name a new or empty folder.")
    private.mkdir(parents=True, exist_ok=True)
    with (private / "lock").open("ab") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Error(f"another `kg site` is writing {folder}.") from None
        scratch = private / "scratch"
        shutil.rmtree(scratch, ignore_errors=True)
        (scratch / "new").mkdir(parents=True)
        try:
            yield scratch / "new", scratch
            _move_in(scratch / "new", folder)
        finally:
            shutil.rmtree(scratch if (private / "files").exists() else private, ignore_errors=True)
            if is_new:
                with suppress(OSError):
                    folder.rmdir()


def _move_in(staged: Path, folder: Path) -> None:
    inventory = folder / _PRIVATE / "files"
    new = _files(staged, staged)
    present = {name for top in folder.iterdir() if not top.name.startswith(".") for name in _files(top, folder)}
    old = present.intersection(inventory.read_text(encoding="utf-8").splitlines() if inventory.exists() else ())
    if foreign := sorted(new & present - old):
        raise Error(f"{folder / foreign[0]} was not written by `kg site`, which needs that name. Move it away.")
    # Listed before they are moved, so that they are still ours after a kill.
    _list(inventory, old | new)
    for name in {name.rpartition("/")[0] for name in new}:
        (folder / name).mkdir(exist_ok=True)
    for name in new:
        (staged / name).replace(folder / name)
    for name in old - new:
        (folder / name).unlink()
    _list(inventory, new)


def _files(top: Path, root: Path) -> set[str]:
    paths = top.rglob("*") if top.is_dir() else [top]
    return {path.relative_to(root).as_posix() for path in paths if not path.is_dir()}


def _list(inventory: Path, names: set[str]) -> None:
    write_parts(inventory, (f"{name}\n".encode() for name in sorted(names)))
