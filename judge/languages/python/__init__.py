"""Python, under CPython or PyPy. Under CPython, each run is a fork of a warm interpreter."""

from __future__ import annotations

import codecs
import os
import re
import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

from judge.files import content, paths
from judge.languages import templates
from judge.languages.conventions import Conventions, Mutant, Portable
from judge.languages.python import imports, interpreter, notebooks, slips
from judge.languages.python.interpreter import Interpreter
from judge.languages.toolchain import Built, Toolchain
from judge.model.program import Language, Manner, Program
from judge.model.run import Limits
from judge.sandbox.interface import Command

if TYPE_CHECKING:
    from judge.sandbox.launcher.wire import Script

PYTHON = Language(
    name="python",
    family="python",
    suffixes=(".py", ".py3", notebooks.SUFFIX),
    tool=sys.executable,
    run=("{tool}", "-B", "{entry}"),
    install="install it from python.org",
)
PYPY = replace(
    PYTHON,
    name="pypy",
    suffixes=(".pypy",),
    tool="pypy3",
    # The default nursery is half the processor's cache, which can be most of a memory limit.
    environment=(("PYPY_GC_NURSERY", "4MB"), ("PYPY_GC_MAX_DELTA", "{memory_mib*0.1}MB")),
    install="apt install pypy3, or brew install pypy3",
)
CODE_FILE, START_UP_FOLDER = ".code", ".start-up"
_HERE = Path(__file__).parent
_HARNESS = _HERE.parents[1] / "harness"
_ASIDE = r"(?i)(^|/)(test_[^/]*|[^/]*_tests?|conftest|setup)\.py$"
_TOP_LEVEL_ACTION = rb"""(?m)^(?!(?:def|class|async|import|from)\b|[\s#@"')\]}]).*(?:\(|:\s*$)"""


class Python(Conventions):
    """The build compiles the source to bytecode, so that a syntax error is a CE."""

    rows = (PYTHON, PYPY)
    sample = "main.py", "print(1)"
    interpreters = ((b"pypy", "pypy"), (b"python", "python"))
    opens_files = rb"""\bopen\s*\(\s*[rf]?["'](?!/dev/std)"""
    crash_pattern = r"^\[ended by an uncaught exception\]$"
    has_harness = True

    def as_source(self, name: str, source: bytes) -> tuple[str, bytes]:
        """A notebook is its code cells."""
        stem, suffix = os.path.splitext(name)
        return (f"{stem}.py", notebooks.as_source(source)) if suffix.lower() == notebooks.SUFFIX else (name, source)

    def is_aside(self, name: str, source: bytes) -> bool:
        """Also tests and packaging, by their usual names."""
        return re.search(_ASIDE, name) is not None or super().is_aside(name, source)

    def likely_entries(self, sources: Mapping[str, bytes]) -> list[str]:
        """Those that no other imports; and of several such, those that do more than define things."""
        imported = {part for name, source in sources.items() for part in imports.names_in(source) - {Path(name).stem}}
        free = [name for name in sources if Path(name).stem not in {*imported, "__init__"}]
        if len(free) == 1:
            return free
        acting = [name for name in free if re.search(_TOP_LEVEL_ACTION, sources[name].removeprefix(codecs.BOM_UTF8))]
        return [name for name in acting if not sources[name].startswith(notebooks.HEADER)] or acting

    def with_driver(self, program: Program, driver: Program) -> Program:
        """The submission stays the entry, so that its syntax errors are a CE. The harness runs the driver."""
        return replace(program.overlaid(dict(driver.files)), manner=replace(program.manner, driver=driver.entry))

    def reworded(self, program: Program, text: str) -> str:
        """A notebook's lines are given by cell."""
        for name, source in program.files:
            if source.startswith(notebooks.HEADER):
                text = notebooks.by_cell(name, source, text)
        return text

    def wanted_files(self, source: bytes) -> list[str]:
        """The modules and packages that it imports."""
        return sorted(imports.top_names(imports.modules_in(source)))

    def library_files(self, folder: Path, wanted: str) -> list[Path]:
        """A module, or a package with all its files."""
        if os.path.isfile(folder / wanted / "__init__.py"):
            return list(paths.own_files_under(folder / wanted))
        return super().library_files(folder, f"{wanted}.py")

    def find_toolchain(self, language: Language) -> Interpreter:
        """By asking the interpreter, which sees through any shim."""
        return interpreter.find(language)

    def packages(self, program: Program) -> tuple[str, ...]:
        """What it imports that is neither its own nor standard."""
        return imports.foreign(program)

    def installed(self, tools: Toolchain, packages: Sequence[str]) -> str:
        """Every file of these packages counts; of the others, their names and versions."""
        assert isinstance(tools, Interpreter)
        return content.key(tools.identity, [interpreter.state_of_site(site, packages) for site in tools.sites])

    def extra_files(self, program: Program) -> dict[str, bytes]:
        """A program that may use `multiprocessing` gets locks that work in the sandbox."""
        if "multiprocessing" not in imports.top_names(imports.imported_by(program)):
            return {}
        return {f"{START_UP_FOLDER}/sitecustomize.py": (_HERE / "local_locks.py").read_bytes()}

    def build_command(self, built: Built, limits: Limits) -> Command | None:
        """The judge's own compile step, unless judge.yaml gives a build."""
        program, step = built.program, str(_HERE / "compile_step.py")
        if program.language.build:
            return super().build_command(built, limits)
        modules = [name for name, _ in program.files if name.endswith(".py") and name != program.entry]
        argv = (step, program.entry, CODE_FILE, *modules)
        command = Command(
            argv=(built.toolchain.tool, "-I", *argv),
            folder=built.folder,
            runtime=built.toolchain.runtime,
            own=(step,),
            writable=(built.folder,),
        )
        return _forked(command, argv, built.toolchain, None)

    def run_command(self, built: Built, limits: Limits) -> Command:
        """A fork, unless the program needs an interpreter that starts in another way."""
        program, language = built.program, built.program.language
        entry, settings = os.path.join(built.folder, program.entry), _harness_settings(program)
        start = [str(_HARNESS / "start.py"), repr(settings)] if settings else []
        sources = {"sources": self.sources(program)} if "{sources}" in language.run else {}
        command = templates.run_command(built, limits, {"entry": [*start, entry], **sources})
        if settings:
            command = replace(command, own=(*command.own, str(_HARNESS)))
        start_up = os.path.join(built.folder, START_UP_FOLDER)
        if program.manner.processes == 1 and program.manner.role != "tester" and os.path.isdir(start_up):
            return replace(command, environment=(("PYTHONPATH", start_up), *command.environment))
        is_set_up_otherwise = any(name.startswith("PYTHON") for name, _ in language.environment)
        # A launcher has loaded standard modules already, so a program cannot replace one there.
        if language.run != PYTHON.run or language.build or is_set_up_otherwise or imports.shadows_a_module(program):
            return command
        return _forked(command, (entry,), built.toolchain, program)

    def mutants(self, program: Program) -> Iterator[Mutant]:
        """Of the entry, and of every module that is its own."""
        for name, source in imports.sources_of(program).items():
            if name not in program.lent:
                yield from slips.mutants_of(name, source)

    def portable(self, program: Program) -> Portable:
        """By the system's python3."""
        return Portable(run=f'python3 "$here"/{shlex.quote(program.entry)}')

    def portable_entry(self, program: Program) -> str:
        """Other judges look for `main` in a folder."""
        return "" if len(program.files) == 1 else f"main{Path(program.entry).suffix}"

    def reserves_address_space(self, program: Program) -> bool:
        """numpy does."""
        return not imports.HEAVY.isdisjoint(imports.foreign(program))


def _harness_settings(program: Program) -> dict[str, object] | None:
    """None if it runs as a plain script."""
    manner = program.manner
    if manner == Manner(input_file=manner.input_file, output_file=manner.output_file):
        return None
    imported = imports.top_names(imports.imported_by(program))
    uses_processes = manner.processes > 1 and not imported.isdisjoint({"multiprocessing", "concurrent"})
    return asdict(manner) | {"uses_processes": uses_processes}


def _forked(command: Command, argv: tuple[str, ...], tools: Toolchain, program: Program | None) -> Command:
    """The command as a fork, if this interpreter allows it. With no `program`, argv[0] is the judge's own."""
    assert isinstance(tools, Interpreter)
    if not tools.forkable:
        return command
    settings = _harness_settings(program) if program else None
    script: Script = {
        "code_file": os.path.join(command.folder, CODE_FILE) if program else "",
        "path": [*tools.library, *tools.sites],
        "prefix": tools.home,
        "preload": imports.preloads(program) if program else [],
        "site_folders": list(tools.sites) if program and imports.foreign(program) else [],
        "harness": (str(_HARNESS / "start.py"), settings) if settings else None,
    }
    return replace(command, argv=argv, script=script, interpreter=tools.tool)


CONVENTIONS = Python()
