"""Where a report goes, in which format, and whether its reader is a student."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.files.paths import AnyPath
from judge.model.result import Report
from judge.reports import feedback, student_view, text
from judge.reports.style import Style
from judge.reports.writers import WRITERS, Writer, format_for
from judge.workflows.destination import Destination
from judge.workflows.request import Request


class Delivery(Struct, frozen=True, kw_only=True):
    """Its fields are named as their options are."""

    format: str | None = None
    output: AnyPath | None = None
    student: bool = False
    feedback: AnyPath | None = None
    by: str | None = None

    @staticmethod
    def asked_by(options: Mapping[str, Any]) -> Delivery:
        """From a command's options, or the API's. Others are passed over."""
        return Delivery(**{name: options[name] for name in Delivery.__struct_fields__ if name in options})

    @property
    def writer(self) -> Writer:
        """Raises InputError for a format that there is none for."""
        writers = {writer.name: writer for writer in WRITERS}
        return writers[format_for(self.format, self.output, list(writers))]

    @property
    def is_for_students(self) -> bool:
        """Whether students read the report, and all that the command says besides."""
        return self.student or self.writer.for_one_student

    def carry_out(self, workflow: Callable[[Request], Report], request: Request) -> Report:
        """Run a workflow, and write the files that were asked for. Returns the report as its reader may see it."""
        destination = Destination(path=Path(self.output), kind="report") if self.output else None
        if self.feedback:
            feedback.reserve(Path(self.feedback))
        request = replace(
            request,
            for_students=self.is_for_students or bool(self.feedback),
            pictures=self.writer.draws,
            one_entrant=self.writer.for_one_student,
            destination=destination,
        )
        with student_view.discreet_errors() if self.is_for_students else contextlib.nullcontext():
            report = workflow(request)
        view = self.view_of(report)
        if destination:
            destination.write(text.encoded(self.text_of(view)))
        if self.feedback:
            feedback.write_feedback(report, Path(self.feedback))
        return view

    def view_of(self, report: Report) -> Report:
        """The report, less what its reader must not see."""
        return student_view.for_students(report) if self.is_for_students else report

    def text_of(self, view: Report, style: Style | None = None) -> Iterator[str]:
        """What `view_of` gave, in the chosen format."""
        style = replace(style or Style(), by_group=self.by == "group")
        return self.writer.render(view, replace(style, rerun=None) if self.is_for_students else style)
