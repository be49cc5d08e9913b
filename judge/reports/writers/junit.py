"""The report for a CI server."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from judge.model.result import CaseResult, Report, Result, Verdict
from judge.reports import text
from judge.reports.style import Style

_TAGS = {Verdict.AC: "", Verdict.SKIP: "skipped", Verdict.JE: "error"}


def render(report: Report, style: Style) -> Iterator[str]:
    """A suite per solution, and a test per case."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="judge">\n'
    for result in report.results:
        yield tostring(_suite(result), encoding="unicode") + "\n"
    yield "</testsuites>\n"


def _suite(result: Result) -> Element:
    name = text.line(f"{result.problem}/{result.solution}")
    cases = result.cases or (CaseResult(name="build", group="", verdict=result.verdict, message=result.message),)
    tags = [_TAGS.get(case.verdict, "failure") for case in cases]
    counts = {"failures": tags.count("failure"), "errors": tags.count("error"), "skipped": tags.count("skipped")}
    attributes = {key: str(count) for key, count in counts.items()}
    suite = Element("testsuite", attributes, name=name, tests=str(len(cases)), time=f"{result.cpu_s:.3f}")
    for case, tag in zip(cases, tags, strict=True):
        test = SubElement(suite, "testcase", name=text.line(case.name), classname=name)
        if not case.withheld:
            test.set("time", f"{case.cpu_s:.3f}")
        if tag == "skipped":
            SubElement(test, tag)
        elif tag:
            message = f"{case.verdict}: {text.first_line(case.message, 200)}"
            SubElement(test, tag, type=case.verdict.value, message=message).text = text.explanation(case)
    return suite
