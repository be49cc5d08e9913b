"""The files that `judge init` starts a project with."""

import os
from pathlib import Path

from judge.errors import InputError
from judge.files import storage
from judge.formats.folder import GENERATED
from judge.formats.locate import PROJECT_FILE
from judge.programs.assembly import walk

_PACKAGE = Path(__file__).parents[1]
_IGNORED = f"/cases/*/{GENERATED}/\n__pycache__/\n".encode()


def files_for(example: str | None) -> dict[str, bytes]:
    if not example:
        return _tree(_PACKAGE / "workflows/starter", _PACKAGE / "workflows/starter")
    # A wheel carries the repository's top-level folders; a checkout has them beside the package.
    root = _PACKAGE / "examples" if (_PACKAGE / "examples/cases").is_dir() else _PACKAGE.parent
    files = {PROJECT_FILE: _family_config(root / PROJECT_FILE, example)}
    for top in ("cases", "generators", "solutions", "solutions/common"):
        for folder in (root / top).iterdir():
            if _in_family(folder.name, example):
                files |= _tree(folder, root)
    return files


def _in_family(name: str, family: str) -> bool:
    return name.partition("-")[0] == family


def _tree(folder: Path, root: Path) -> dict[str, bytes]:
    paths = (path.relative_to(root) for path in walk(folder, follow_links=True))
    return {path.as_posix(): (root / path).read_bytes() for path in paths if GENERATED not in path.parts}


def _family_config(file: Path, family: str) -> bytes:
    """Cut from the text, so that comments and layout stay."""
    import yaml

    text = file.read_text(encoding="utf-8")
    lines = text.splitlines(keepends=True)
    document = yaml.compose(text)
    assert document
    [(_, problems)] = document.value
    spans = [
        (key.start_mark.line, value.end_mark.line) for key, value in problems.value if _in_family(key.value, family)
    ]
    return (
        "".join(["problems:\n", *(line for start, end in spans for line in lines[start:end])]).rstrip().encode() + b"\n"
    )


def write(folder: Path, files: dict[str, bytes]) -> None:
    """All of them or none: nothing is overwritten."""
    if taken := next((name for name in files if os.path.lexists(folder / name)), None):
        raise InputError(f"{folder / taken}: exists already, and init overwrites nothing")
    extra = {} if os.path.lexists(folder / ".gitignore") else {".gitignore": _IGNORED}
    for name, data in (files | extra).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        storage.replace(folder / name, data)
