"""Small problems of each kind, for tests to grade."""

import json
from textwrap import dedent


def problem(judge, *files, **keys):
    """Write a project whose one problem is `p`. JSON is YAML too."""
    judge.write({"judge.yaml": json.dumps({"problems": {"p": keys}})})
    judge.write(*({name: dedent(text) for name, text in table.items()} for table in files))
    return judge


def with_tests(judge, tests, reference=None, **keys):
    """The tests import `solution`."""
    files = {"tests/test_it.py": tests} | ({"model.py": reference} if reference else {})
    keys = (
        {"tests": "tests/test_it.py", "submit": "solution.py"} | ({"reference": "model.py"} if reference else {}) | keys
    )
    return problem(judge, files, **keys)


def graded(judge, source, *options, name="ann.py"):
    judge.write({f"class/{name}": dedent(source)})
    return judge.grade("p", f"class/{name}", *options)


def ranked(judge, sources):
    """Each source's result, by its name."""
    judge.write({f"class/{name}": dedent(source) for name, source in sources.items()})
    return judge.rank("p", "class")


def by_test(result):
    return {case["name"].partition("/")[2]: case["verdict"] for case in result["cases"]}


def notebook(*sources):
    cells = [{"cell_type": "code", "source": source.splitlines(keepends=True), "outputs": []} for source in sources]
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": "# print(0)"}, *cells]})
