"""Making one submission into a program, under a problem's rules."""

from __future__ import annotations

import contextlib
import functools
import itertools
import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from judge.errors import some_of
from judge.files import paths
from judge.languages import conventions_of
from judge.languages.conventions import language_of
from judge.model.problem import Problem
from judge.model.program import Language, Program
from judge.programs.assembly import (
    ENTRY_NAMES,
    MAX_BYTES,
    MAX_FILES,
    TOO_LARGE,
    Unusable,
    from_files,
    stem_of,
)
from judge.programs.fitting import admitted, as_submitted
from judge.programs.libraries import with_imports
from judge.programs.nodes import Node, is_zip

if TYPE_CHECKING:
    from judge.programs.zipped import Unzipper

DOCUMENTS = frozenset({".pdf", ".doc", ".docx", ".ppt", ".pptx", ".xlsx", ".png", ".jpg", ".jpeg", ".gif", ".mp4"})
MAX_DEPTH = 64


class Admitter:
    """Reads submissions to one problem. None gets any of the problem's own files."""

    def __init__(self, problem: Problem, *, several: bool = False, zip_encoding: str = "utf-8") -> None:
        """With `several` problems, each submission must have a part named for this one."""
        self.problem, self.several, self.zip_encoding = problem, several, zip_encoding
        self.languages = problem.admission.languages
        self.notes: list[str] = []
        self._own_paths = problem.own_paths()
        self._solutions = {os.path.realpath(own.program.path): own.program for own in problem.solutions}

    @functools.cached_property
    def unzipper(self) -> Unzipper:
        """One for all of a class's zips."""
        from judge.programs.zipped import Unzipper  # noqa: PLC0415 (zipfile is slow to load)

        return Unzipper(self.zip_encoding, self.notes)

    def program_of(self, node: Node) -> Program:
        """Never raises for a submission's sake: what is no program comes back defective."""
        try:
            if node.path and self._leads_into_problem(node.path):
                raise Unusable("is a link to the problem's own files")
            if node.path and (own := self._solutions.get(os.path.realpath(node.path))):
                return own
            files, entry = self._part_for_problem(_unwrapped(self._files_of(node)))
            files, entry = as_submitted(files, entry, self.problem.admission)
        except Unusable as reason:
            return Program.defective(str(reason), name=node.name, path=node.label)
        program = from_files(files, self.languages, name=node.name, path=node.label, entry=entry)
        rules = self.problem.admission
        return admitted(with_imports(program, rules.library, self._own_paths), rules)

    @contextlib.contextmanager
    def for_this_problem_alone(self) -> Iterator[None]:
        """Meanwhile, submissions need no part named for the problem."""
        several, self.several = self.several, False
        try:
            yield
        finally:
            self.several = several

    def _leads_into_problem(self, path: Path) -> bool:
        """Whether a link on the way, other than one that the problem itself is named through, enters its files."""
        links = [step for step in (path, *path.parents) if os.path.islink(step)]
        if not links:
            return False
        home = self.problem.home
        # Solutions may well lie in the same folder as bare cases.
        private = self._own_paths - paths.real_paths([home.root, home.cases]) | paths.real_paths(
            self.problem.case_files()
        )
        spelt = [os.path.abspath(own) for own in home.own_files]
        spelt += [os.path.abspath(program.path) for program in self.problem.own_programs()]
        return any(
            paths.is_within_any(link, private) and not any(paths.is_within(own, os.path.abspath(link)) for own in spelt)
            for link in links
        )

    def _files_of(self, node: Node) -> dict[str, bytes]:
        """A student's own zip stands for its contents, if there is no source beside it. One level only."""
        leaves = self._leaves(node)
        zips = [leaf for leaf in leaves.values() if is_zip(leaf)]
        if len(zips) != 1 or any(language_of(name, self.languages) for name in leaves):
            return _read(leaves)
        if (zips[0].size() or 0) > MAX_BYTES:
            raise Unusable(TOO_LARGE)
        with self.unzipper.opened(zips[0]) as inside:
            return _read(self._leaves(inside))

    def _leaves(self, node: Node) -> dict[str, Node]:
        if not node.is_folder:
            if node.size() is None:
                raise Unusable("is neither a file nor a folder")
            return {node.name: node}
        leaves = dict(itertools.islice(_walk(node, "", self._withheld_from(node)), 10 * MAX_FILES + 1))
        if len(leaves) > 10 * MAX_FILES:
            raise Unusable(TOO_LARGE)
        return leaves

    def _withheld_from(self, folder: Node) -> set[str]:
        """A submission's folder may hold the problem's files, as in `judge grade sum .`."""
        if not folder.path:
            return set()
        real = os.path.realpath(folder.path)
        withheld = {path for path in self._own_paths if path != real and paths.is_within(path, real)}
        if paths.is_within(real, os.path.realpath(self.problem.home.cases)):
            withheld |= paths.real_paths(self.problem.case_files())
        return withheld

    def _part_for_problem(self, files: dict[str, bytes]) -> tuple[dict[str, bytes], str]:
        """Of a folder that answers several problems, the files for this one, and its entry if that is plain."""
        wanted = self.problem.name.lower()
        sources = [name for name in files if "/" not in name and language_of(name, self.languages)]
        if not self.several and any(stem_of(name) in ENTRY_NAMES for name in sources):
            return files, ""
        named = [name for name in sources if stem_of(name) == wanted]
        if len(named) == 1:
            others = {name.lower() for name in self.problem.admission.siblings}
            ours = {name: data for name, data in files.items() if stem_of(name.partition("/")[0]) not in others}
            # In add/add.c with add/lab.c, the first may be only a module.
            conventions = conventions_of(language_of(named[0], self.languages) or Language(name=""))
            is_module = conventions.main_pattern and not conventions.defines_main(files[named[0]])
            return ours, "" if is_module else named[0]
        inside = {name.partition("/")[2]: data for name, data in files.items() if name.lower().startswith(f"{wanted}/")}
        if inside:
            return inside, ""
        if self.several:
            raise Unusable(f"nothing was handed in for this problem: expected one file or folder named {wanted}")
        return files, ""


def _walk(folder: Node, prefix: str, withheld: Collection[str]) -> Iterator[tuple[str, Node]]:
    """A submitted link could point at an answer, so none is followed."""
    if prefix.count("/") > MAX_DEPTH:
        raise Unusable(f"its folders are more than {MAX_DEPTH} deep")
    children = folder.children() or []
    is_environment = any(child.name == "pyvenv.cfg" for child in children)
    for child in children:
        if paths.is_litter(child.name) or child.is_link:
            continue
        if withheld and child.path and os.path.realpath(child.path) in withheld:
            continue
        if not child.is_folder:
            if child.size() is not None:
                yield prefix + child.name, child
        elif not (is_environment and child.name.lower() in paths.VIRTUAL_ENVIRONMENT):
            yield from _walk(child, f"{prefix}{child.name}/", withheld)


def _read(leaves: Mapping[str, Node]) -> dict[str, bytes]:
    """Reports and pictures can be large, so one is read only if it fits and another file mentions it."""
    sizes = {name: leaf.size() or 0 for name, leaf in leaves.items()}
    documents = [name for name in leaves if Path(name).suffix.lower() in DOCUMENTS]
    needed = sorted(leaves.keys() - documents)
    room = MAX_BYTES - sum(sizes[name] for name in needed)
    if room < 0 or len(needed) > MAX_FILES:
        raise Unusable(TOO_LARGE)
    files = {name: leaves[name].read() for name in needed}
    if documents and not files:
        raise Unusable(f"no source file was handed in, only {some_of(documents)}")
    texts = list(files.values())
    for name in documents[: MAX_FILES - len(files)]:
        if sizes[name] <= room and any(os.fsencode(leaves[name].name) in text for text in texts):
            files[name] = leaves[name].read()
            room -= sizes[name]
    return files


def _unwrapped(files: dict[str, bytes]) -> dict[str, bytes]:
    """Less any folders that enclose them all."""
    while len(tops := {name.partition("/")[0] for name in files}) == 1 and tops.isdisjoint(files):
        files = {name.partition("/")[2]: data for name, data in files.items()}
    return files
