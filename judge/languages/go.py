"""Go, with the standard library only."""

import os

from judge.languages import toolchain
from judge.languages.conventions import Conventions
from judge.languages.templates import words
from judge.languages.toolchain import Toolchain
from judge.model.program import Language, Program


class Go(Conventions):
    """The files beside the entry are its package."""

    rows = (
        Language(
            name="go",
            family="go",
            suffixes=(".go",),
            tool="go",
            build=words("{tool} build -buildvcs=false -o {executable} {sources}"),
            environment=(
                ("GOCACHE", "{cache}"),
                ("GOMEMLIMIT", "{memory_mib*0.8}MiB"),
                ("GOMAXPROCS", "2"),
                ("GOTOOLCHAIN", "local"),
                ("GOPROXY", "off"),
                ("GOTELEMETRY", "off"),
                ("CGO_ENABLED", "0"),
            ),
            install="apt install golang-go, or brew install go",
        ),
    )
    sample = "main.go", 'package main\nimport "fmt"\nfunc main() { fmt.Println(1) }'
    main_pattern = rb"\bfunc\s+main\s*\("
    crash_pattern = r"^goroutine \d+ |^\t.*\.go:\d+"
    opens_files = rb'\b(?:os|ioutil)\.(?:Open|Create|ReadFile|WriteFile)\s*\(\s*"(?!/dev/std)'

    def is_aside(self, name: str, source: bytes) -> bool:
        """Also a file that Go takes for a test."""
        return name.endswith("_test.go") or super().is_aside(name, source)

    def real_tool(self, tool: str) -> str:
        """The `go` in the root that it reports."""
        if not toolchain.may_be_shim(tool, "pkg/tool"):
            return tool
        return os.path.join(toolchain.ask(tool, "env", "GOROOT"), "bin", "go")

    def find_toolchain(self, language: Language) -> Toolchain:
        """It builds the standard library from the source in its home."""
        return toolchain.with_whole_home(super().find_toolchain(language), "", "lib", "pkg")

    def as_required(self, program: Program, name: str, source: bytes) -> tuple[str, bytes]:
        """A lone file is renamed, since a name such as a_test.go means something to Go."""
        return ("main.go", source) if len(program.files) == 1 else super().as_required(program, name, source)

    def sources(self, program: Program) -> list[str]:
        """Less those of other packages."""
        beside = os.path.dirname(program.entry)
        return [name for name in super().sources(program) if os.path.dirname(name) == beside]


CONVENTIONS = Go()
