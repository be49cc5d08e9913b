"""Rust, with the standard library only."""

import os

from judge.languages import toolchain
from judge.languages.conventions import Conventions
from judge.languages.templates import words
from judge.model.program import Language


class Rust(Conventions):
    """The compiler is given the entry, and finds the modules itself."""

    rows = (
        Language(
            name="rust",
            family="rust",
            suffixes=(".rs",),
            tool="rustc",
            build=words("{tool} -O --edition 2021 --crate-name main -C strip=debuginfo -o {executable} {entry}"),
            install="install it from rustup.rs",
        ),
    )
    sample = "main.rs", 'fn main() { println!("1"); }'
    main_pattern = rb"\bfn\s+main\s*\("
    crash_pattern = r"^thread 'main'.* panicked|RUST_BACKTRACE"
    opens_files = rb'(?:File::(?:open|create)|fs::(?:read\w*|write))\s*\(\s*"(?!/dev/std)'

    def is_aside(self, name: str, source: bytes) -> bool:
        """Also what Cargo builds apart from the program."""
        is_cargos = name == "build.rs" or name.startswith(("examples/", "benches/", "target/"))
        return is_cargos or super().is_aside(name, source)

    def real_tool(self, tool: str) -> str:
        """The `rustc` in the sysroot that it reports."""
        if not toolchain.may_be_shim(tool, "lib/rustlib"):
            return tool
        return os.path.join(toolchain.ask(tool, "--print", "sysroot"), "bin", "rustc")


CONVENTIONS = Rust()
