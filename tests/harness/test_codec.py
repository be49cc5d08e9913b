"""The decoder, on what an encoder writes and on what a forger might."""

import collections
import json
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.harness.codec import Decoder, Encoder
from judge.harness.kinds import KINDS
from judge.harness.link import Broken, Link, Side
from judge.harness.mirrors import MirrorType
from judge.harness.wariness import Wary


class Script:
    """A channel that gives these messages, and then ends."""

    def __init__(self, *messages):
        self.messages, self.sent = list(messages), []

    def send(self, message):
        self.sent.append(message)

    def receive(self):
        if not self.messages:
            raise EOFError
        return self.messages.pop(0)


hashable = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-(2**80), 2**80),
    st.floats(allow_nan=False),
    st.complex_numbers(allow_nan=False),
    st.text(),
    st.binary(),
    st.decimals(allow_nan=False),
    st.fractions(),
    st.dates(),
    st.datetimes(),
    st.timedeltas(),
    st.builds(range, st.integers(0, 9)),
)
plain = st.recursive(
    hashable | st.builds(bytearray, st.binary()) | st.sets(hashable) | st.frozensets(hashable),
    lambda inner: st.one_of(
        st.lists(inner),
        st.lists(inner).map(tuple),
        st.lists(inner).map(collections.deque),
        st.dictionaries(hashable, inner),
        st.dictionaries(hashable, inner).map(collections.OrderedDict),
        st.dictionaries(hashable, inner).map(lambda items: collections.defaultdict(list, items)),
    ),
    max_leaves=8,
)


@given(plain)
def test_a_plain_value_arrives_equal_and_of_its_type(value):
    text = json.dumps(Encoder(Link(Script(), Side(), 1)).encode(value))
    copy = Decoder(Link(Script(), Wary(None, 100, "/nowhere"), 0)).decode(json.loads(text))
    assert (copy, type(copy)) == (value, type(value))


WORDS = [*KINDS, "again", "object", "class", "error", "named", "yours", "builtins", "os", "system", "type", "eval"]
WORDS += ["list", "int", "ValueError", "SystemExit", "unittest.case", "SkipTest", "__eq__", "<f8", "O", "0x10", "1 1"]
atoms = st.one_of(st.sampled_from(WORDS), st.integers(-1, 3), st.none(), st.booleans(), st.just({}))
names = st.lists(st.sampled_from(WORDS), max_size=3)
classes = st.recursive(
    st.tuples(st.just("named"), st.sampled_from(["builtins", "os", "unittest.case"]), st.sampled_from(WORDS)).map(list),
    lambda inner: st.tuples(
        st.just("class"), atoms, st.lists(inner, max_size=2), st.tuples(atoms, atoms, names, atoms).map(list)
    ).map(list),
    max_leaves=3,
)
forgeries = st.recursive(
    atoms | classes,
    lambda inner: st.one_of(
        st.lists(inner, max_size=5),
        st.tuples(st.sampled_from(sorted(KINDS)), atoms, st.lists(inner, max_size=3), st.none() | inner).map(list),
        st.tuples(st.just("object"), atoms, classes).map(list),
        st.tuples(st.just("error"), atoms, classes, inner, inner).map(list),
    ),
    max_leaves=10,
)
DANGEROUS = ("exec", "open", "os.system", "subprocess.Popen", "ctypes.dlopen", "pickle.find_class", "marshal.loads")
events = None


@pytest.fixture(scope="module")
def audited():
    import numpy  # noqa: F401 (so that no forgery has to load it)

    sys.addaudithook(lambda event, _: events is not None and event in DANGEROUS and events.append(event))


def is_harmless(value):
    """Plain, a stand-in, or a standard exception or plain class."""
    if isinstance(value, type):
        return type(value) is MirrorType or issubclass(value, BaseException) or value in (object, list, int)
    names = {f"{base.__module__.partition('.')[0]}.{base.__name__}" for base in type(value).__mro__}
    is_plain = value is None or not names.isdisjoint(KINDS)
    return is_plain or type(type(value)) is MirrorType or isinstance(value, BaseException)


@settings(max_examples=400)
@given(kind=st.sampled_from(["value", "value", "error", "ask", 0]), values=st.lists(forgeries, min_size=1, max_size=2))
def test_a_forged_message_is_a_harmless_value_or_breaks_the_link(audited, kind, values):
    global events
    link = Link(Script([kind, values, [], ["", "", ""]]), Wary(None, 100, "/nowhere"), 0)
    events = []
    try:
        outcome = link.ask("nothing")
    except Broken:
        outcome = None
        assert link.fault
    except BaseException as error:
        outcome = error
        assert kind == "error"
    finally:
        happened, events = events, None
    assert not happened
    assert is_harmless(outcome)


@pytest.mark.parametrize("message", [None, [], {}, ["value", [], [], ["", "", ""]], ["value", [1], [[]], ["", "", ""]]])
def test_a_malformed_message_breaks_the_link_for_good(message):
    link = Link(Script(message, ["value", [1], [], ["", "", ""]]), Wary(None, 100, "/nowhere"), 0)
    for _ in range(2):
        with pytest.raises(Broken, match="forged"):
            link.ask("nothing")
