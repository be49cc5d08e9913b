"""Finding a language's compiler or interpreter on this machine, and the files that it needs."""

from __future__ import annotations

import os
import sys
from typing import NamedTuple

from judge.errors import JudgeError
from judge.files import content
from judge.languages.python_facts import facts
from judge.model import Language

SYSTEM_RUNTIME = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom", "/dev/random"),
    *("/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
)
SYSTEM_TOOLS = ("/bin", "/usr/bin", "/usr/libexec", "/usr/include", "/usr/local/bin", "/usr/local/include")
WHERE_IS_IT = {
    "rust": ("--print", "sysroot"),
    "go": ("env", "GOROOT"),
    "javascript": ("-p", "process.execPath"),
    "java": ("-XshowSettings:properties", "-version"),
}
HOME_MARKS = {"java": "release", "go": "pkg/tool", "rust": "lib/rustlib"}
"""What lies in the folder above the real tool's."""
PROBE_SECONDS = 30


class Interpreter(NamedTuple):
    forkable: bool
    prefix: str
    path: tuple[str, ...]


class Toolchain(NamedTuple):
    tool: str
    home: str
    runtime: tuple[str, ...]
    """What a program needs to read."""
    build_tools: tuple[str, ...]
    """What a build needs besides."""
    identity: str
    """Changes when the tool does."""
    site_folders: tuple[str, ...] = ()
    python: Interpreter | None = None


def find(language: Language) -> Toolchain:
    runtime = (*SYSTEM_RUNTIME, *language.grants)
    if not language.tool:
        return Toolchain("", "", runtime, SYSTEM_TOOLS, "")
    tool = _on_path(language.tool)
    if not tool:
        advice = f" To get it: {language.install}." if language.install else ""
        raise JudgeError(f"{language.name} needs {language.tool}, which was not found.{advice}")
    if language.family == "python":
        return _python(tool, runtime)
    tool = _behind_shim(tool, language.family)
    real = os.path.realpath(tool)
    home = os.path.dirname(os.path.dirname(real))
    if language.family in ("java", "go"):
        # These have a folder of their own, which distributions spread about with links.
        runtime += (home, *_link_targets(home, "lib", "conf", "conf/security", "lib/security", "pkg", ""))
        if language.family == "java" and language.build and not os.path.exists(f"{home}/bin/javac"):
            raise JudgeError(f"java needs javac, which is not beside {real}. To get it: {language.install}.")
    else:
        runtime += (real, f"{home}/lib", f"{home}/lib64")
    beside = ("bin", "libexec", "include", *(name for name in os.listdir(home) if "-linux-" in name))
    tools = (*SYSTEM_TOOLS, *(os.path.join(home, name) for name in beside))
    return Toolchain(tool, home, runtime, tools, _identity(real))


def _on_path(name: str) -> str | None:
    folders = [""] if os.sep in name else os.get_exec_path()
    for path in (os.path.abspath(os.path.join(folder, name)) for folder in folders):
        # ccache would need to write outside the build.
        if os.path.isfile(path) and os.access(path, os.X_OK) and not os.path.realpath(path).endswith("/ccache"):
            return path
    return None


def _behind_shim(tool: str, family: str) -> str:
    """A version manager's stand-in needs a home, an environment and processes; the real tool does not."""
    real = os.path.realpath(tool)
    with open(real, "rb") as file:
        is_script = file.read(2) == b"#!"
    renamed = os.path.basename(real) != os.path.basename(tool)
    mark = HOME_MARKS.get(family)
    away = mark and not os.path.exists(os.path.join(os.path.dirname(os.path.dirname(real)), mark))
    if family not in WHERE_IS_IT or not (is_script or renamed or away):
        return tool
    said = ask(tool, *WHERE_IS_IT[family])
    if family == "javascript":
        return said
    home = said.partition("java.home = ")[2].splitlines()[0] if family == "java" else said
    return os.path.join(home, "bin", {"rust": "rustc"}.get(family, family))


def ask(*command: str) -> str:
    """Put a fixed question to the user's own tool, in the user's own environment."""
    import subprocess

    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=PROBE_SECONDS, check=False
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise JudgeError(f"{command[0]} does not start: {error}") from None
    if done.returncode:
        raise JudgeError(f"{command[0]} does not work: {content.excerpt(done.stderr).strip()}")
    return os.fsdecode(done.stdout or done.stderr).strip()


def _link_targets(home: str, *folders: str) -> list[str]:
    present = filter(os.path.isdir, (os.path.join(home, folder) for folder in folders))
    return [entry.path for folder in present for entry in os.scandir(folder) if entry.is_symlink()]


def _identity(real: str) -> str:
    # Hashing a 90 MB binary would slow every command. No program can set the change time back.
    status = os.stat(real)
    return content.key(real, status.st_size, status.st_ctime_ns)


def _python(tool: str, runtime: tuple[str, ...]) -> Toolchain:
    if tool == sys.executable:
        known = facts()
    else:
        import ast

        try:
            known = ast.literal_eval(ask(tool, "-E", facts.__code__.co_filename))
        except (SyntaxError, ValueError):
            raise JudgeError(f"{tool} does not answer as a Python interpreter does") from None
    tool, forkable, prefix, library, sites, others = known
    interpreter = Interpreter(forkable, prefix, (*library, *sites))
    runtime += (*library, *sites, *others)
    return Toolchain(tool, prefix, runtime, (), _identity(os.path.realpath(tool)), tuple(sites), interpreter)
