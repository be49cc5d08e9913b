"""The files that `judge init` starts a project with."""

import os
from pathlib import Path

import yaml

from judge.cases.generated import GENERATED
from judge.errors import InputError
from judge.files import content, paths, storage
from judge.formats.locate import PROJECT_FILE

STARTERS = ("sum", "calls", "tests", "driver", "files", "prompts", "processes", "notebook")
"""A small project for each kind of assignment."""
FAMILIES = ("fruit", "wine")
_STARTERS = Path(__file__).with_name("starters")
_PACKAGE = Path(__file__).parents[1]
_IGNORED = f"/cases/*/{GENERATED}/\n__pycache__/\n".encode()


def files_for(example: str) -> dict[str, bytes]:
    """Those of a starter, or of a bundled family of problems."""
    if example in STARTERS:
        return _tree(_STARTERS / example, _STARTERS / example)
    # A wheel carries the repository's top-level folders; a checkout has them beside the package.
    root = _PACKAGE / "examples" if (_PACKAGE / "examples/cases").is_dir() else _PACKAGE.parent
    files = {PROJECT_FILE: _family_config(root / PROJECT_FILE, example)}
    for top in ("cases", "generators", "solutions", "solutions/common"):
        for folder in (root / top).iterdir():
            if _in_family(folder.name, example):
                files |= _tree(folder, root)
    return files


def write_project(folder: Path, files: dict[str, bytes]) -> None:
    """All of them or none: raises InputError rather than overwrite one."""
    if taken := next((name for name in files if os.path.lexists(folder / name)), None):
        raise InputError(f"{folder / taken}: exists already, and init overwrites nothing")
    folder.mkdir(parents=True, exist_ok=True)
    storage.lay(folder, files.items())
    if not os.path.lexists(folder / ".gitignore"):
        content.save(_IGNORED, folder / ".gitignore")


def _in_family(name: str, family: str) -> bool:
    return name.partition("-")[0] == family


def _tree(folder: Path, root: Path) -> dict[str, bytes]:
    names = (path.relative_to(root) for path in paths.own_files_under(folder))
    return {name.as_posix(): (root / name).read_bytes() for name in names if GENERATED not in name.parts}


def _family_config(file: Path, family: str) -> bytes:
    """Cut from the text, so that comments and layout stay."""
    text = file.read_text(encoding="utf-8")
    lines = text.splitlines(keepends=True)
    document = yaml.compose(text)
    assert document
    [(_, problems)] = document.value
    kept = ["problems:\n"]
    for key, value in problems.value:
        if _in_family(key.value, family):
            kept += lines[key.start_mark.line : value.end_mark.line]
    return "".join(kept).rstrip().encode() + b"\n"
