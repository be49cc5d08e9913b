"""JavaScript, under Node."""

import os
import re
import shlex
from collections.abc import Mapping

from judge.languages import toolchain
from judge.languages.conventions import Conventions, Portable
from judge.languages.templates import words
from judge.model.program import Language, Program

_RELATIVE_IMPORT = rb"""(?:require\s*\(|import\s*\(|from|import)\s*["'](\.{1,2}/[^"'\n]*)["']"""


class JavaScript(Conventions):
    """The build only checks the entry's syntax."""

    rows = (
        Language(
            name="javascript",
            family="javascript",
            suffixes=(".js", ".mjs", ".cjs"),
            tool="node",
            build=("{tool}", "--check", "{entry}"),
            run=words(
                "{tool} --stack-size={stack_mib*1000} --max-old-space-size={memory_mib*4}"
                " --max-semi-space-size=4 --heap-growing-percent=25 {entry}"
            ),
            # Node will not start if it cannot read this file, and each build of it looks in another place.
            environment=(("OPENSSL_CONF", os.devnull),),
            install="apt install nodejs, or brew install node",
        ),
    )
    sample = "main.js", "console.log(1)"
    runtime = ("/usr/share/nodejs", "/usr/share/icu")
    interpreters = ((b"node", "javascript"),)
    crash_pattern = r"^Node\.js v\d|^    at .*\n\Z"
    opens_files = rb"""(?:(?:read|write)File(?:Sync)?|create\w+Stream)\s*\(\s*["'](?!/dev/std)"""

    def is_aside(self, name: str, source: bytes) -> bool:
        """Also tests and tools' settings, by their usual names."""
        return re.search(r"\.(test|spec|config)\.\w+$", name) is not None or super().is_aside(name, source)

    def likely_entries(self, sources: Mapping[str, bytes]) -> list[str]:
        """Those that no other imports."""
        imported = {
            os.path.normpath(os.path.join(os.path.dirname(name), os.fsdecode(wanted)))
            for name, source in sources.items()
            for wanted in re.findall(_RELATIVE_IMPORT, source)
        }
        return [
            name
            for name in sources
            if imported.isdisjoint({name, os.path.splitext(name)[0], name.removesuffix("/index.js")})
        ]

    def real_tool(self, tool: str) -> str:
        """The executable that it reports."""
        return toolchain.ask(tool, "-p", "process.execPath") if toolchain.may_be_shim(tool) else tool

    def portable(self, program: Program) -> Portable:
        """By the system's Node."""
        return Portable(run=f'node "$here"/{shlex.quote(program.entry)}')


CONVENTIONS = JavaScript()
