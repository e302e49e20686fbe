"""Puts a site in a folder. It destroys only files that are as an earlier build left them."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from matchwits._files import write_atomically
from matchwits._i18n import _
from matchwits.errors import MatchwitsError
from matchwits.site._cache import digest

RECORD, FORMAT = "matchwits-site.json", 1
CLUTTER = {".git", ".DS_Store", "Thumbs.db", "desktop.ini"}
COPYING_SECONDS = 60  # the files of a folder that was copied may differ in age by this much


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
        unedited = _unedited(folder, old)
    digests = {digest(data) for data in files.values()}
    try:
        # Listed first, so that a build that is killed leaves nothing unaccounted for.
        _put(folder / RECORD, _record({*old, *files}, {*unedited.values(), *digests}, ""))
        for name in sorted(files, key=lambda name: (name in last, name == last[-1])):
            _put(folder / name, files[name], keep=name not in unedited)
        _put(folder / RECORD, _record(files, digests, version))
    except BaseException:
        _remove(folder, added)
        for name, data in before.items():
            _put(folder / name, data)
        raise
    _remove(folder, set(unedited) - set(files))


def _unedited(folder: Path, names: list[str]) -> dict[str, str]:
    """The digests of those files that nobody has changed since they were built."""
    found = {n: digest((folder / n).read_bytes()) for n in names if (folder / n).is_file()}
    if not found:
        return {}
    built = json.loads((folder / RECORD).read_bytes()).get("digests")
    if isinstance(built, list):
        return {name: check for name, check in found.items() if check in built}
    # A record need not have digests. It is written last, so whatever is newer has been edited.
    latest = (folder / RECORD).stat().st_mtime + COPYING_SECONDS
    return {n: check for n, check in found.items() if (folder / n).stat().st_mtime <= latest}


def _record(names: Iterable[str], digests: Iterable[str], version: str) -> bytes:
    record = {"format": FORMAT, "version": version, "files": sorted(names)}
    return json.dumps(record | {"digests": sorted(digests)}, indent=1).encode()


def _put(path: Path, data: bytes, *, keep: bool = False) -> None:
    """An unchanged file keeps its date, so that it need not be uploaded again."""
    with _explaining(path.parent):
        if path.is_file() and path.read_bytes() == data:
            return
        path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data, keep=keep)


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
