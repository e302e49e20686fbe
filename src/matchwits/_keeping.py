"""While a command runs, a file that it would overwrite is kept beside the new one."""

import hashlib
import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path

LONGEST_STEM = 220  # bytes; a whole name may have 255

keeper: ContextVar["Keeper | None"] = ContextVar("keeper", default=None)


class Keeper:
    """`tell` is given the name of each file that was replaced, and where its old contents are."""

    def __init__(self, tell: Callable[[Path, Path], None]) -> None:
        self._tell = tell
        # What may be replaced with no copy. Another program's change to the file ends that.
        self._spent: dict[Path, bytes] = {}

    def release(self, target: Path, data: bytes) -> None:
        """These contents are only an earlier state of what will be written there."""
        self._spent[target] = hashlib.sha256(data).digest()

    def hold(self, target: Path) -> None:
        """Keep what is there now, even if this command wrote it."""
        self._spent.pop(target, None)

    def replace(self, target: Path, draft: Path, data: bytes) -> None:
        """Put `draft`, which holds `data`, in the place of `target`."""
        old = _contents(target)
        if not target.exists() or (old is not None and self._is_spent(target, old, data)):
            draft.replace(target)
        else:
            self._replace_keeping(target, draft, old)
        self.release(target, data)

    def _is_spent(self, target: Path, old: bytes, new: bytes) -> bool:
        return not old or self._spent.get(target) == hashlib.sha256(old).digest() or _same(old, new)

    def _replace_keeping(self, target: Path, draft: Path, old: bytes | None) -> None:
        copies = _copies(target)
        for copy in copies.values():
            if old and copy.is_file() and not copy.is_symlink() and _same(old, _contents(copy)):
                draft.replace(target)
                self._tell(target, copy)
                return
        copy = _reserve(target, max(copies, default=0) + 1)
        try:
            target.replace(copy)  # a move needs no room on the disk, and keeps the file's date
            draft.replace(target)
        finally:
            if not draft.exists():
                self._tell(target, copy)
            elif target.exists():
                copy.unlink()
            else:
                copy.replace(target)


@contextmanager
def keeping(tell: Callable[[Path, Path], None]) -> Iterator[None]:
    token = keeper.set(Keeper(tell))
    try:
        yield
    finally:
        keeper.reset(token)


def _contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def _same(one: bytes, other: bytes | None) -> bool:
    if other and one.startswith(b"PK") and other.startswith(b"PK"):
        return _workbook(one) == _workbook(other)
    return one == other


def _workbook(data: bytes) -> object:
    """An xlsx file's parts, without the time at which it was written."""
    from zipfile import BadZipFile, ZipFile

    with suppress(BadZipFile, ValueError, NotImplementedError), ZipFile(io.BytesIO(data)) as book:
        parts = {part.filename: (part.CRC, part.file_size) for part in book.infolist()}
        return parts | {"docProps/core.xml": None}
    return data


def _prefix(target: Path) -> str:
    stem = target.stem
    while len(os.fsencode(stem)) > LONGEST_STEM:
        stem = stem[:-1]
    return f"{stem}-old-"


def _copies(target: Path) -> dict[int, Path]:
    """Those that were kept before, by their numbers."""
    name = re.compile(f"{re.escape(_prefix(target))}([0-9]{{1,9}}){re.escape(target.suffix)}")
    with suppress(PermissionError):  # a drop box can be written to, but not listed
        found = ((name.fullmatch(path.name), path) for path in target.parent.iterdir())
        return {int(match[1]): path for match, path in found if match}
    return {}


def _reserve(target: Path, first: int) -> Path:
    """A new empty file, so that two commands at once cannot choose the same name."""
    numbers = count(first)
    while True:
        copy = target.with_name(f"{_prefix(target)}{next(numbers)}{target.suffix}")
        with suppress(FileExistsError):
            copy.touch(exist_ok=False)
            return copy
