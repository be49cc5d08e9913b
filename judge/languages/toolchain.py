"""Finding a language's compiler or interpreter on this machine, and the files that it needs."""

from __future__ import annotations

import os
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import JudgeError
from judge.files import content, paths
from judge.model.program import Language, Program

SYSTEM_RUNTIME = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom", "/dev/random"),
    *("/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
)
SYSTEM_TOOLS = ("/bin", "/usr/bin", "/usr/libexec", "/usr/include", "/usr/local/bin", "/usr/local/include")
PROBE_SECONDS = 30


class Toolchain(Struct, frozen=True, kw_only=True):
    """A language's tool as it is installed here."""

    tool: str
    home: str
    """The folder above the tool's own."""
    runtime: tuple[str, ...]
    """What a program needs to read."""
    build_tools: tuple[str, ...]
    """What a build needs besides."""
    identity: str
    """Changes when the tool does, or a file that judge.yaml grants or names in a command."""


class Built(Struct, frozen=True, kw_only=True):
    """A program in the folder that it is built and run in."""

    program: Program
    """As laid out, which may have renamed its files."""
    toolchain: Toolchain
    folder: str


def on_path(language: Language) -> str:
    """The absolute path of its tool. Raises JudgeError, with advice, if there is none."""
    folders = [""] if os.sep in language.tool else os.get_exec_path()
    for folder in folders:
        path = os.path.abspath(os.path.join(folder, language.tool))
        # ccache would need to write outside the build.
        if os.path.isfile(path) and os.access(path, os.X_OK) and not os.path.realpath(path).endswith("/ccache"):
            return path
    advice = f" To get it: {language.install}." if language.install else ""
    raise JudgeError(f"{language.name} needs {language.tool}, which was not found.{advice}")


def without_a_tool(language: Language) -> Toolchain:
    """The toolchain of programs that run as they are."""
    runtime = (*SYSTEM_RUNTIME, *language.grants)
    return Toolchain(tool="", home="", runtime=runtime, build_tools=SYSTEM_TOOLS, identity=identity_of(language))


def around(tool: str, language: Language, runtime: Sequence[str]) -> Toolchain:
    """The toolchain of a tool that lies in `bin`, beside `lib` and the like."""
    real = os.path.realpath(tool)
    home = os.path.dirname(os.path.dirname(real))
    beside = ("bin", "libexec", "include", *(name for name in os.listdir(home) if "-linux-" in name))
    return Toolchain(
        tool=tool,
        home=home,
        runtime=(*SYSTEM_RUNTIME, *language.grants, *runtime, real, f"{home}/lib", f"{home}/lib64"),
        build_tools=(*SYSTEM_TOOLS, *(os.path.join(home, name) for name in beside)),
        identity=identity_of(language, real),
    )


def with_whole_home(tools: Toolchain, *folders: str) -> Toolchain:
    """For a tool with a folder of its own, which distributions spread about with links in these subfolders."""
    present = filter(os.path.isdir, (os.path.join(tools.home, folder) for folder in folders))
    links = [entry.path for folder in present for entry in os.scandir(folder) if entry.is_symlink()]
    return replace(tools, runtime=(*tools.runtime, tools.home, *links))


def identity_of(language: Language, *tools: str) -> str:
    """By sizes and times, since hashing a 90 MB compiler would slow every command."""
    named = [word for word in (*language.build, *language.run) if os.path.isabs(word) and os.path.isfile(word)]
    granted = [path for path in language.grants if not paths.is_within_any(path, ("/proc", "/sys", "/dev"))]
    return content.key([(path, paths.state_of(path)) for path in (*tools, *named, *granted)])


def may_be_shim(tool: str, home_mark: str = "") -> bool:
    """Whether a tool may only stand for the real one, in whose home `home_mark` lies."""
    real = os.path.realpath(tool)
    with open(real, "rb") as file:
        is_script = file.read(2) == b"#!"
    is_renamed = os.path.basename(real) != os.path.basename(tool)
    is_at_home = os.path.exists(os.path.join(os.path.dirname(os.path.dirname(real)), home_mark))
    return is_script or is_renamed or not is_at_home


def ask(*command: str) -> str:
    """Put a fixed question to the user's own tool, in the user's own environment. Raises JudgeError."""
    import subprocess  # noqa: PLC0415 (it is slow to load, and most commands ask nothing)

    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=PROBE_SECONDS, check=False
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise JudgeError(f"{command[0]} does not start: {error}") from None
    if done.returncode:
        raise JudgeError(f"{command[0]} does not work: {content.excerpt(done.stderr).strip()}")
    return os.fsdecode(done.stdout or done.stderr).strip()
