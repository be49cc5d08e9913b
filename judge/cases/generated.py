"""A problem's `generated` folder, and the manifest that says what each file in it was made from."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path

from judge.files import content, storage
from judge.files.content import Data, File
from judge.formats.folder import GENERATED, find_cases
from judge.model import Case

MANIFEST = ".manifest.json"
FORMAT_VERSION = 1


class Store:
    def __init__(self, folder: Path, home: Path) -> None:
        """`folder` is where files are written: `home`, unless that is read-only."""
        self.folder, self.home = folder, home
        self.notes: list[str] = []
        self.planned: set[str] = set()
        self.entries = _entries(folder)
        """Per file: the key of what it was made from, and the digest of what was written."""
        self.saved = dict(self.entries)

    def current(self, name: str, key: str) -> File | None:
        made_from, written = self.entries.get(name, ("", ""))
        file = File(f"{self.folder}/{name}")
        return file if made_from == key and _digest(file) == written else None

    def put(self, name: str, key: str, data: Data) -> File:
        path, digest = self.folder / name, content.digest(data)
        found = _digest(File(path))
        if found != digest:
            if not found:
                path.parent.mkdir(exist_ok=True)
            elif found != self.entries.get(name, ("", ""))[1]:
                self._set_aside(path, found)
            storage.replace(path, data)
        self.entries[name] = [key, digest]
        file = File(path)
        file.known_digest = digest
        return file

    def _set_aside(self, path: Path, digest: str) -> None:
        kept = path.with_name(f"{path.name}.edited-{digest[:6]}")
        path.rename(kept)
        self.notes.append(f"{path} had been edited, and is made again; the edited one is {kept.name}")

    def keep_only(self, names: set[str]) -> None:
        """Remove what an earlier plan made."""
        self.planned = names
        for name in self.entries.keys() - names:
            path = self.folder / name
            if (found := _digest(File(path))) == self.entries.pop(name)[1]:
                path.unlink()
                with contextlib.suppress(OSError):
                    path.parent.rmdir()
            elif found:
                self._set_aside(path, found)

    def foreign_cases(self) -> list[Case]:
        """Cases that a person put here."""
        if not self.home.is_dir():
            return []
        cases, _ = find_cases(self.home, self.planned | _entries(self.home).keys())
        return [case._replace(name=f"{GENERATED}/{case.name}", group=case.group or GENERATED) for case in cases]

    def save(self) -> None:
        if self.entries != self.saved:
            manifest = {"format": FORMAT_VERSION, "files": dict(sorted(self.entries.items()))}
            storage.replace(self.folder / MANIFEST, json.dumps(manifest).encode())


def _digest(file: File) -> str:
    try:
        return content.digest(file)
    except FileNotFoundError:
        return ""


def _entries(folder: Path) -> dict[str, list[str]]:
    """A manifest that cannot be read only means that everything is made again."""
    try:
        files = json.loads((folder / MANIFEST).read_bytes())["files"]
        inside = [name for name in files if not os.path.isabs(name) and ".." not in name.split("/")]
        return {name: [files[name][0], files[name][1]] for name in inside}
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return {}


@contextlib.contextmanager
def open_store(home: Path) -> Iterator[Store]:
    folder = home
    if not storage.can_write(home):
        folder = storage.cache_file("read-only-projects", content.key(os.path.realpath(home)))
        folder.mkdir(exist_ok=True)
    with storage.locked(folder):
        store = Store(folder, home)
        try:
            yield store
        finally:
            store.save()
