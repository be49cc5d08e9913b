"""Unpacking a zipped package into the cache, once."""

import contextlib
import os
from pathlib import Path

from judge.errors import InputError
from judge.files import content, storage
from judge.files.archives import Archive, BadArchive, Entry
from judge.programs.assembly import is_litter

MAX_BYTES = 8 << 30


def unpacked(path: Path) -> Path:
    """The package's folder."""
    folder = storage.cache_file("packages", content.digest(content.File(path)))
    if not folder.is_dir():
        try:
            with contextlib.closing(Archive(path)) as archive, storage.new_folder(folder) as staging:
                _unpack(archive, staging)
        except BadArchive as error:
            raise InputError(f"{path}: {error}") from None
    while not (folder / "data").is_dir():
        inside = [member for member in folder.iterdir() if not is_litter(member.name)]
        if len(inside) != 1 or not inside[0].is_dir():
            break
        folder = inside[0]
    return folder


def _unpack(archive: Archive, folder: Path) -> None:
    if sum(entry.info.file_size for entry in archive.entries) > MAX_BYTES:
        raise BadArchive(f"unpacks to more than {MAX_BYTES >> 30} GiB")
    links: dict[str, str] = {}
    for entry in archive.entries:
        if not entry.is_safe:
            raise BadArchive(f"the path {entry.name} is too long or leads outside the archive")
        try:
            (folder / entry.name).parent.mkdir(parents=True, exist_ok=True)
            if entry.is_link:
                links[entry.name] = _target(archive, entry)
            else:
                with open(folder / entry.name, "xb") as file:
                    file.writelines(archive.chunks(entry))
        except (FileExistsError, NotADirectoryError):
            raise BadArchive(f"holds two things named {entry.name}") from None
    # Last, so that nothing is written through one. Each is made relative to a path known to lie inside.
    for name, target in links.items():
        if os.path.lexists(folder / name):
            raise BadArchive(f"holds two things named {name}")
        (folder / name).symlink_to(os.path.relpath(target, os.path.dirname(name) or "."))


def _target(archive: Archive, link: Entry) -> str:
    written = os.fsdecode(next(archive.chunks(link), b""))
    target = os.path.normpath(os.path.join(os.path.dirname(link.name), written))
    if not link._replace(name=target).is_safe or "\0" in target:
        raise BadArchive(f"the link {link.name} leads outside the archive")
    return target
