"""A problem's `generated` folder, and the manifest that says what each file in it was made from."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Collection, Iterator
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.cases.discovery import find_cases
from judge.files import cache, content, storage
from judge.files.content import Data, File
from judge.model.case import Draft

GENERATED = "generated"
MANIFEST, JOURNAL = ".manifest.json", ".journal"
FORMAT_VERSION = 1


class Origin(Struct, frozen=True, kw_only=True):
    """Of one file: the key of what it was made from, and the digest of what was written."""

    key: str = ""
    digest: str = ""


class Store:
    """An open `generated` folder. It never overwrites or removes what a person wrote there."""

    def __init__(self, folder: Path, home: Path) -> None:
        """`folder` is where files are written: `home`, unless that is read-only."""
        self.folder, self.home = folder, home
        self.notes: list[str] = []
        self._planned: Collection[str] = ()
        self._origins = _read_origins(folder)
        self._saved = dict(self._origins)

    def current(self, name: str, key: str) -> File | None:
        """The file, if it was made from `key` and has not changed since."""
        origin = self._origins.get(name, Origin())
        file = _opened(f"{self.folder}/{name}") if origin.key == key else None
        return file if file and content.digest(file) == origin.digest else None

    def put(self, name: str, key: str, data: Data) -> File:
        """Write a file. One that a person has edited is set aside first."""
        path, origin = self.folder / name, Origin(key=key, digest=content.digest(data))
        found = _digest_at(path)
        if found and found not in (origin.digest, self._origins.get(name, Origin()).digest):
            self._set_aside(path, found)
        # First, so that a judge that is killed leaves no file that could pass for a person's.
        with open(self.folder / JOURNAL, "a", encoding="ascii") as journal:
            journal.write(f"\n{json.dumps({name: [origin.key, origin.digest]})}")
        self._origins[name] = origin
        if found != origin.digest:
            path.parent.mkdir(exist_ok=True)
            storage.write_file(path, data)
        file = File(path)
        file.known_digest = origin.digest
        return file

    def _set_aside(self, path: Path, digest: str) -> None:
        kept = path.with_name(f"{path.name}.edited-{digest[:6]}")
        path.rename(kept)
        self.notes.append(f"{path} had been edited, and is made again; the edited one is {kept.name}")

    def keep_only(self, names: Collection[str]) -> None:
        """Remove what an earlier plan made."""
        self._planned = names
        for name in self._origins.keys() - names:
            path = self.folder / name
            if (found := _digest_at(path)) == self._origins.pop(name).digest:
                path.unlink()
                with contextlib.suppress(OSError):
                    path.parent.rmdir()
            elif found:
                self._set_aside(path, found)

    def foreign_cases(self) -> list[Draft]:
        """Cases that a person put here."""
        if not self.home.is_dir():
            return []
        ours = {*self._planned, *(self._saved if self.home == self.folder else _read_origins(self.home))}
        found = find_cases(self.home, ours)
        self.notes += found.notes
        return [replace(one, name=f"{GENERATED}/{one.name}", group=one.group or GENERATED) for one in found.drafts]

    def save(self) -> None:
        """Write the manifest, which then says all that the journal did."""
        if self._origins != self._saved or (self.folder / JOURNAL).exists():
            files = {name: [origin.key, origin.digest] for name, origin in sorted(self._origins.items())}
            storage.write_file(self.folder / MANIFEST, json.dumps({"format": FORMAT_VERSION, "files": files}).encode())
            (self.folder / JOURNAL).unlink(missing_ok=True)


def _opened(path: str | Path) -> File | None:
    try:
        return File(path)
    except FileNotFoundError:
        return None


def _digest_at(path: Path) -> str:
    return content.digest(file) if (file := _opened(path)) else ""


def _read_origins(folder: Path) -> dict[str, Origin]:
    """A manifest that cannot be read only means that everything is made again."""
    listings = []
    with contextlib.suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        listings.append(json.loads((folder / MANIFEST).read_bytes())["files"])
    with contextlib.suppress(FileNotFoundError):
        for line in (folder / JOURNAL).read_bytes().splitlines():
            with contextlib.suppress(ValueError):  # it is empty, or was cut short
                listings.append(json.loads(line))
    origins = {}
    for listing in listings:
        with contextlib.suppress(msgspec.ValidationError):
            for name, (key, digest) in msgspec.convert(listing, dict[str, tuple[str, str]]).items():
                if not os.path.isabs(name) and ".." not in name.split("/"):
                    origins[name] = Origin(key=key, digest=digest)
    return origins


@contextlib.contextmanager
def open_store(home: Path) -> Iterator[Store]:
    """The store of a `generated` folder, with other judges kept out until the block ends."""
    folder = home
    if not storage.can_write(home):
        folder = cache.place("read-only-projects", content.key(os.path.realpath(home)))
        folder.mkdir(exist_ok=True)
    with storage.locked(folder):
        store = Store(folder, home)
        try:
            yield store
        finally:
            store.save()
