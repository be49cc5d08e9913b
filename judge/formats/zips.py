"""Unpacking a zipped problem into the cache, once."""

import contextlib
from pathlib import Path

from judge.errors import InputError
from judge.files import cache, content, paths
from judge.files.archives import Archive, BadArchive
from judge.files.content import File

SUFFIXES = (".zip", ".kpp")


def unpacked(path: Path) -> Path:
    """The folder that a zip holds, less any that only enclose it. Raises InputError."""
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: is a file, but PROBLEM must be a name in judge.yaml, a folder or a zip")
    folder = cache.place("packages", content.digest(File(path)))
    if not cache.is_intact(folder):
        try:
            with contextlib.closing(Archive(path)) as archive, cache.sealing(folder) as staging:
                archive.unpack(staging)
        except BadArchive as error:
            raise InputError(f"{path}: {error}") from None
    while not (folder / "data").is_dir():
        inside = [member for member in folder.iterdir() if not paths.is_litter(member.name)]
        if len(inside) != 1 or not inside[0].is_dir() or inside[0].is_symlink():
            break
        folder = inside[0]
    return folder
