"""Puts a site in a folder. It removes only files that an earlier build listed as its own."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from matchwits._files import write_atomically
from matchwits._i18n import _
from matchwits.errors import MatchwitsError

RECORD, FORMAT = "matchwits-site.json", 1
CLUTTER = {".git", ".DS_Store", "Thumbs.db", "desktop.ini"}


def own_files(folder: Path) -> list[str]:
    """What the last build wrote. A folder with other things in it, and no site, is refused."""
    with _explaining(folder):
        if not folder.exists() or {path.name for path in folder.iterdir()} <= CLUTTER:
            return []
    problem = _("{folder} has other things in it, so it was left alone. Choose a new folder.")
    with suppress(OSError, ValueError, LookupError, TypeError):
        record, top = json.loads((folder / RECORD).read_bytes()), folder.resolve()
        if record["format"] == FORMAT:
            return [name for name in record["files"] if top in (top / name).resolve().parents]
        problem = _("The site in {folder} is from a newer Matchwits. Choose a new folder.")
    raise MatchwitsError(problem.format(folder=folder))


def write_site(folder: Path, files: Mapping[str, bytes], version: str) -> None:
    """A visitor gets the old site until index.html is replaced, and the new one from then on."""
    old = own_files(folder)
    last = ("sw.js", "index.html")
    with _explaining(folder):
        before = {n: (folder / n).read_bytes() for n in (RECORD, *last) if (folder / n).is_file()}
        added = [name for name in (RECORD, *files) if not (folder / name).exists()]
    try:
        # Listed first, so that a build that is killed leaves nothing unaccounted for.
        _put(folder / RECORD, _record({*old, *files}, ""))
        for name in sorted(files, key=lambda name: (name in last, name == last[-1])):
            _put(folder / name, files[name])
        _put(folder / RECORD, _record(files, version))
    except BaseException:
        _remove(folder, added)
        for name, data in before.items():
            _put(folder / name, data)
        raise
    _remove(folder, set(old) - set(files))


def _record(names: Iterable[str], version: str) -> bytes:
    record = {"format": FORMAT, "version": version, "files": sorted(names)}
    return json.dumps(record, indent=1).encode()


def _put(path: Path, data: bytes) -> None:
    """An unchanged file keeps its date, so that it need not be uploaded again."""
    with _explaining(path.parent):
        if path.is_file() and path.read_bytes() == data:
            return
        path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data)


def _remove(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        with suppress(OSError):
            (folder / name).unlink()
            for inner in Path(name).parents[:-1]:
                (folder / inner).rmdir()  # only once it is empty


@contextmanager
def _explaining(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = _("Cannot put a site in {folder}: {cause}. Choose another folder.")
        raise MatchwitsError(problem.format(folder=folder, cause=error.strerror)) from None
