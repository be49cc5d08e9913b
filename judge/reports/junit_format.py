"""The report for a CI server: a suite per solution, and a test per case."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from judge.model import CaseResult, Result, Verdict
from judge.reports import text
from judge.reports.report import Report

_TAGS = {Verdict.AC: "", Verdict.SKIP: "skipped", Verdict.JE: "error"}


def render(report: Report) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="judge">\n'
    for result in report.results:
        yield tostring(_suite(result), encoding="unicode") + "\n"
    yield "</testsuites>\n"


def _suite(result: Result) -> Element:
    name = text.line(f"{result.problem}/{result.solution}")
    cases = result.cases or (CaseResult("build", "", result.verdict, message=result.message),)
    tags = [_TAGS.get(case.verdict, "failure") for case in cases]
    counts = {
        key: str(tags.count(tag)) for key, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped"))
    }
    suite = Element("testsuite", counts, name=name, tests=str(len(cases)), time=f"{result.cpu_s:.3f}")
    for case, tag in zip(cases, tags, strict=True):
        test = SubElement(suite, "testcase", name=text.line(case.name), classname=name, time=f"{case.cpu_s:.3f}")
        if tag == "skipped":
            SubElement(test, tag)
        elif tag:
            message = f"{case.verdict}: {text.first_line(case.message, 200)}"
            SubElement(test, tag, type=case.verdict.value, message=message).text = text.explanation(case)
    return suite
