"""The classes' database. Whatever a reply acknowledges has been committed here first."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from matchwits._i18n import _
from matchwits.server._refusal import Refusal

FILE = "classes.sqlite"
VERSION = 1
APPLICATION = int.from_bytes(b"MWit")
SCHEMA = f"""
CREATE TABLE classes (
    code TEXT PRIMARY KEY,
    pass TEXT NOT NULL UNIQUE,      -- the long code in the QR code
    teacher TEXT NOT NULL UNIQUE,   -- SHA-256 of the teacher's secret
    guest INTEGER NOT NULL,         -- opened from another device
    used INTEGER NOT NULL,          -- Unix time
    settings TEXT NOT NULL          -- JSON
);
CREATE TABLE machines (
    class TEXT PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
    machine TEXT NOT NULL           -- as each round begins, in the format of a machine file
);
CREATE TABLE players (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    token TEXT NOT NULL,            -- SHA-256 of the device's token
    name TEXT NOT NULL,
    desk TEXT NOT NULL,             -- JSON: the game in hand
    PRIMARY KEY (class, number)
);
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    round INTEGER NOT NULL,
    way TEXT NOT NULL,              -- together, pairs, cups or duel
    player INTEGER NOT NULL,
    rival INTEGER,                  -- in a duel
    result TEXT NOT NULL,           -- the player's: win, draw or loss
    moves TEXT NOT NULL,            -- JSON
    beads TEXT NOT NULL             -- JSON: [box, move, gain] for each change
);
CREATE INDEX games_by_class ON games (class, round);
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {VERSION};
"""
DAMAGED = _("The classes in {file} are damaged. Move that file away, or use --data.")
NEWER = _("The classes in {file} are from a newer Matchwits. Upgrade, or use --data.")
IN_USE = _("Another program is using {file}. Stop the other Matchwits, or use --data.")
UNWRITABLE = _("Matchwits cannot write {file}. Is the disk full? --data chooses another folder.")


class StoreError(Refusal):
    pass


class Store:
    """Nothing is opened or made until it is first needed."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._connection: sqlite3.Connection | None = None

    @property
    def path(self) -> Path:
        from platformdirs import user_data_path

        return (self._folder or user_data_path("matchwits", appauthor=False)) / FILE

    @property
    def exists(self) -> bool:
        try:
            return self._connection is not None or self.path.exists()
        except OSError as error:
            raise self._explain(error) from None

    def run(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._connect().execute(sql, values).fetchall()
        except (sqlite3.Error, OSError) as error:
            raise self._explain(error) from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.run("BEGIN")
        try:
            yield
            self.run("COMMIT")
        finally:
            if self._connect().in_transaction:
                self.run("ROLLBACK")

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            new = self._is_new()
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # Only the event loop uses it, but a test client runs that loop in a thread.
            connection = sqlite3.connect(
                self.path, timeout=0, isolation_level=None, check_same_thread=False
            )
            try:
                # Classes are also held in memory, so a second server must be kept out.
                # In WAL mode, NORMAL survives a killed process without a disk sync at each move.
                connection.executescript(
                    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; "
                    "PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 4000; "
                    f"PRAGMA foreign_keys = ON; BEGIN EXCLUSIVE; {SCHEMA if new else ''} COMMIT;"
                )
            except sqlite3.Error:
                connection.close()
                raise
            self._connection = connection
        return self._connection

    def _is_new(self) -> bool:
        """Reads only, so that a file which is refused stays exactly as it was."""
        path = self.path
        if not path.exists() or not path.stat().st_size:
            return True
        mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
        with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True, timeout=0)) as reader:

            def ask(question: str) -> Any:
                return reader.execute(question).fetchone()[0]

            owner, version = ask("PRAGMA application_id"), ask("PRAGMA user_version")
            if not (owner or version or ask("SELECT count(*) FROM sqlite_master")):
                return True
            if owner == APPLICATION and version > VERSION:
                raise self.refusal(NEWER)
            if (owner, version, ask("PRAGMA quick_check")) != (APPLICATION, VERSION, "ok"):
                raise self.refusal(DAMAGED)
            for table in ("classes", "machines", "players", "games"):
                ask(f"SELECT count(*) FROM {table}")
        return False

    def _explain(self, error: Exception) -> Refusal:
        kind = getattr(error, "sqlite_errorname", "")
        if kind.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            return self.refusal(IN_USE)
        damaged = kind.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"))
        return self.refusal(DAMAGED if damaged else UNWRITABLE)

    def refusal(self, sentence: str) -> StoreError:
        return StoreError(503, sentence.format(file=self.path), sentence.format(file=FILE))
