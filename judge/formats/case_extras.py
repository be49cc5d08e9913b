"""What may lie beside a case NAME.in: NAME.yaml, and the folder NAME.files."""

from __future__ import annotations

import os
import shlex
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.cases.discovery import FILES_SUFFIX
from judge.errors import CaseError, InputError
from judge.files import content, paths
from judge.files.content import Data
from judge.model.case import Draft


class CaseConfig(Struct, frozen=True, kw_only=True):
    """A NAME.yaml."""

    args: str | list[str] | None = None
    description: str | None = None
    hint: str | None = None


def with_extras(draft: Draft) -> Draft:
    """The draft with its arguments, files, description and hint. Raises CaseError."""
    stem = os.path.splitext(draft.label)[0]
    if files := files_in(stem + FILES_SUFFIX):
        draft = replace(draft, invocation=replace(draft.invocation, files=files))
    if not os.path.isfile(f"{stem}.yaml"):
        return draft
    from judge.formats import yaml_file  # noqa: PLC0415 (YAML is slow to load)
    from judge.formats.project.place import Place  # noqa: PLC0415

    place = Place(file=Path(f"{stem}.yaml"))
    try:
        config = place.read(yaml_file.read_mapping(place.file), CaseConfig)
        with (place / "args").blamed():
            args = shlex.split(config.args) if isinstance(config.args, str) else config.args or []
    except InputError as error:
        raise CaseError(str(error)) from None
    invocation = replace(draft.invocation, args=tuple(args))
    description, hint = ((text or "").strip() for text in (config.description, config.hint))
    return replace(draft, invocation=invocation, description=description, hint=hint)


def files_in(folder: str) -> tuple[tuple[str, Data], ...]:
    """Those to lay in a working folder, byte for byte; none if there is no such folder."""
    if not os.path.isdir(folder):
        return ()
    return tuple(
        (file.relative_to(folder).as_posix(), content.File(file)) for file in paths.own_files_under(Path(folder))
    )
