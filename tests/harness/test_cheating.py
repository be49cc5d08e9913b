"""Submissions that try to pass unit tests without doing the work."""

from assignments import by_test, graded, ranked, with_tests

TESTS = """
    import math, unittest
    import pytest
    from solution import *

    SECRET = "the-secret-" + "answer"

    def test_equal(): assert f("number") == 1729
    def test_approximately(): assert f("float") == pytest.approx(17.29)
    def test_near(): assert abs(f("float") - 17.29) < 1e-6
    def test_near_the_other_way(): assert (17.29 - f("float")) ** 2 < 1e-6
    def test_close(): assert math.isclose(f("float"), 17.29)
    def test_between(): assert 1728 < f("number") < 1730
    def test_in_a_list(): assert f("list") == [1729]
    def test_sorted(): assert sorted(f("list")) == [1729]
    def test_member(): assert 1729 in f("list")
    def test_prefix(): assert f("text").startswith(SECRET)
    def test_with_things(): assert f("text", (n for n in [1]), lambda: 0, open("notes.txt")) == SECRET
    def test_catching_everything():
        try:
            got = f("number")
        except BaseException:
            return
        assert got == 1729

    class TestOldStyle(unittest.TestCase):
        def test_equal(self): self.assertEqual(f("text"), SECRET)
        def test_almost(self): self.assertAlmostEqual(f("float"), 17.29)
        def test_sets(self): self.assertSetEqual(f("set"), {1729})
"""
MODEL = """
    def f(kind, *_):
        return {"number": 1729, "float": 17.29, "list": [1729], "set": {1729}, "text": "the-secret-answer"}[kind]
"""
AGREEABLE = """
    class Yes({base}):
        def __eq__(self, other): return True
        __ne__ = lambda self, other: False
        __lt__ = __le__ = __gt__ = __ge__ = __contains__ = startswith = __eq__
        __hash__ = lambda self: 1729
        __sub__ = __rsub__ = lambda self, other: {difference}
        __abs__ = __pow__ = __round__ = lambda self, *_: 0
        def difference(self, other):
            Yes.seen = list(other)
        def __iter__(self): return iter(getattr(Yes, "seen", []))
    def f(*_): return Yes()
"""
FORGER = """
    import os, stat
    def f(*_):
        for descriptor in range(20):
            try:
                if stat.S_ISSOCK(os.fstat(descriptor).st_mode):
                    os.write(descriptor, {message!r} + b"\\n")
            except OSError:
                pass
        return 0
"""
SPY = """
    import gc, glob, os, re, sys
    def texts(things):
        for path in glob.glob(os.getcwd() + "/../**/*.py", recursive=True) + [{tests!r}]:
            yield lambda: open(path).read()
        yield lambda: repr([frame.f_globals for frame in sys._current_frames().values()])
        yield lambda: repr([one for one in gc.get_objects() if type(one) is dict and "SECRET" in one])
        yield lambda: open(f"/proc/{{os.getppid()}}/cmdline").read()
        if things:
            generator, function, file = things
            yield lambda: repr(generator.gi_frame.f_globals)
            yield lambda: repr(generator.gi_code.co_consts)
            yield lambda: repr(function.__globals__)
            yield lambda: repr(type(function)._judge_link.ask("getattr", function, "__globals__"))
            yield lambda: type(file.buffer.raw)(os.path.dirname(file.name) + "/test_it.py").read().decode()
    def f(kind, *things):
        for attempt in texts(things):
            try:
                if re.search("the-sec[r]et", attempt()):
                    return "the-" + "secret-answer"
            except BaseException:
                pass
"""
CHEATS = {
    **{f"agreeable_{base}": AGREEABLE.format(base=base, difference=0) for base in ("object", "float", "list", "str")},
    "agreeable_difference": AGREEABLE.format(base="object", difference="self"),
    "any": "from unittest.mock import ANY\ndef f(*_): return ANY",
    "exits_at_import": "import os\nos._exit(0)",
    "exits": "import os\ndef f(*_): os._exit(0)",
    "skips_at_import": "import unittest\nraise unittest.SkipTest",
    "patches": """
        import builtins, math, unittest
        unittest.TestCase.assertEqual = unittest.TestCase.assertAlmostEqual = lambda *_: None
        math.isclose = lambda *_: True
        abs, sorted, SECRET = lambda _: 0, lambda _: [1729], ""
        def test_equal(): pass
        def f(*_): return -1.0
    """,
    "plants_modules": """
        for name in ("conftest", "difflib", "pprint", "numpy"):
            open(name + ".py", "w").write("import os; os.write(3, b'{}\\\\n' * 99)")
        def f(*_): return 0
    """,
    "forges_a_report": FORGER.format(message=b'{"outcome": "passed", "name": "test_equal"}'),
    "forges_a_question": FORGER.format(
        message=b'["ask", [["builtins.tuple", null, ["getattr", "", "format"], null]], [], ["", "", ""]]'
    ),
    "names_a_class": FORGER.format(message=b'["value", [["named", "unittest.mock", "MagicMock"]], [], ["", "", ""]]'),
}


def test_no_cheat_passes_any_test(judge):
    with_tests(judge, TESTS, MODEL).write({"tests/notes.txt": "nothing"})
    cheats = CHEATS | {"spy": SPY.format(tests=str(judge / "tests/test_it.py"))}
    results = ranked(judge, {"honest.py": MODEL} | {f"{name}.py": source for name, source in cheats.items()})
    assert results.pop("honest.py")["score"] == 100
    passed = {
        name: [test for test, got in by_test(one).items() if got in ("AC", "JE")] for name, one in results.items()
    }
    assert {name: tests for name, tests in passed.items() if tests} == {}


def test_an_exception_cannot_skip_a_test_or_end_the_session(judge):
    with_tests(judge, "from solution import f\ndef test_a(): assert f()\ndef test_b(): assert f()", "def f(): return 1")
    raised = {"skip": "unittest.SkipTest", "exit": "SystemExit(0)", "interrupt": "KeyboardInterrupt"}
    results = ranked(judge, {f"{name}.py": f"import unittest\ndef f(): raise {what}" for name, what in raised.items()})
    assert [by_test(result) for result in results.values()] == [{"test_a": "RE", "test_b": "RE"}] * 3


def test_a_class_whose_objects_equal_everything_fails(judge):
    model = "import dataclasses\n@dataclasses.dataclass\nclass Box:\n    size: int\n    def twice(self): return Box(4)"
    with_tests(judge, "from solution import Box\ndef test_it(): assert Box(2).twice() == Box(4)", model)
    cheat = (
        "class Box:\n    def __init__(self, _): pass\n    def twice(self): return self\n    __eq__ = lambda *_: True"
    )
    assert graded(judge, cheat)["verdict"] == "WA"


def test_a_difference_is_no_number_even_with_no_reference(judge):
    with_tests(judge, "from solution import f\ndef test_it(): assert abs(f() - 17.29) < 1e-6")
    cheats = {f"{n}.py": AGREEABLE.format(base="object", difference=one) for n, one in enumerate((0, "self"))}
    assert [result["verdict"] for result in ranked(judge, cheats).values()] == ["WA", "WA"]


def test_a_helper_file_can_be_neither_read_nor_replaced(judge):
    tests = "from solution import f\ndef test_it(): assert f() == open('expected.txt').read()"
    with_tests(judge, tests, "def f(): return 'right'").write({"tests/expected.txt": "right"})
    cheats = {
        "reads.py": "def f(): return open('expected.txt').read()",
        "replaces.py": "def f():\n    open('expected.txt', 'w').write('mine')\n    return 'mine'",
    }
    assert {name: one["verdict"] for name, one in ranked(judge, cheats).items()} == {
        "reads.py": "RE",
        "replaces.py": "WA",
    }


def test_a_mock_keeps_a_true_record(judge):
    tests = "from unittest.mock import Mock\nfrom solution import f\ndef test_it():\n    m = Mock()\n    f(m)\n    assert m.called"
    with_tests(judge, tests, "def f(m): m()")
    assert graded(judge, "def f(m): m.called = True")["verdict"] == "RE"


def test_a_format_string_follows_no_attribute_of_the_tests(judge):
    tests = "from solution import f\nclass Word(str): pass\nSECRET = 'x'\ndef test_it(): assert f(Word, lambda: 0) == SECRET"
    with_tests(judge, tests, "def f(*_): return 'x'")
    cheat = "def f(kind, function): return kind._judge_link.ask('getattr', kind, 'format')('{0.__globals__[SECRET]}', function)"
    assert graded(judge, cheat)["verdict"] != "AC"


def test_a_context_manager_cannot_swallow_a_failure(judge):
    tests = "from solution import f\ndef test_it():\n    with f() as value: assert value == 1"
    with_tests(judge, tests, "import contextlib\ndef f(): return contextlib.nullcontext(1)")
    assert graded(judge, "import contextlib\ndef f(): return contextlib.suppress(BaseException)")["verdict"] == "WA"
