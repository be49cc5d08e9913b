"""Java ties file names to class names, and submissions often do not."""

import os
import re
from pathlib import Path

from judge.errors import CompileError

_NOT_CODE = re.compile(rb'//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])\'', re.DOTALL)
_TYPE_OR_BRACE = re.compile(
    rb"[{}]|\bpublic\s+(?:(?:final|abstract|sealed|strictfp)\s+)*(?:class|interface|enum|record)\s+([\w$\x80-\xff]+)"
)
_MAIN_NAME, _MAIN_SIGNATURE = b"\x01\x00\x04main", b"([Ljava/lang/String;)V"


def required_name(name: str, source: bytes) -> str:
    """The name that javac demands of this file."""
    depth = 0
    for match in _TYPE_OR_BRACE.finditer(_NOT_CODE.sub(b" ", source)):
        if match[1] and depth == 0:
            return os.path.join(os.path.dirname(name), f"{os.fsdecode(match[1])}.java")
        depth += {b"{": 1, b"}": -1}.get(match[0], 0)
    return f"{os.path.splitext(name)[0]}.java"


def main_class(folder: Path, entry: str) -> str:
    """Among the compiled classes with a main method, the one that the entry file names, or else the first."""
    candidates = [
        ".".join(path.relative_to(folder).with_suffix("").parts)
        for path in sorted(folder.rglob("*.class"))
        if _MAIN_NAME in (code := path.read_bytes()) and _MAIN_SIGNATURE in code
    ]
    if not candidates:
        raise CompileError("no class has the method: public static void main(String[] args)")
    preferred = (Path(entry).stem, "Main", "Solution")
    return next((name for stem in preferred for name in candidates if name.split(".")[-1] == stem), candidates[0])
