"""How a file's bytes are taken, at every chunk boundary."""

import codecs
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.errors import JudgeError
from judge.files import content, storage
from judge.files.content import File, Form

PIECES = [b"a", b"1", b"\xff", b" ", b"\t", b"\n", b"\r\n", b"\r", b"\xef\xbb\xbf"]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map(b"".join)
chunk_sizes = st.sampled_from([4, 5, 1000])


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("content") / "file"

    def saved_and_read(saved, form=Form.HAND_MADE, chunk=1000):
        path.write_bytes(saved)
        with patch.object(content, "CHUNK", chunk):
            return content.read(File(path, form))

    return saved_and_read


@given(text=texts, chunk=chunk_sizes)
def test_a_hand_made_file_loses_only_its_mark_and_its_crlf(read, text, chunk):
    assert read(text, chunk=chunk) == text.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")


@given(text=texts, chunk=chunk_sizes)
def test_the_tidied_form_has_no_blanks_at_line_ends_and_one_last_newline(read, text, chunk):
    rows = [row.rstrip(b" \t\r") for row in text.removeprefix(codecs.BOM_UTF8).split(b"\n")]
    assert read(text, Form.TIDIED, chunk) == b"\n".join(rows).rstrip(b"\n") + b"\n"


@given(text=texts)
def test_a_binary_file_is_taken_byte_for_byte(read, text):
    assert read(text + b"\0") == read(text + b"\0", Form.TIDIED) == text + b"\0"


@given(text=texts)
def test_what_is_stored_as_hand_made_reads_back_the_same(read, text):
    assert read(content.as_hand_made(text)) == text


def test_a_small_file_keeps_its_bytes_and_a_large_one_refuses_to_change(tmp_path):
    small, large = tmp_path / "small", tmp_path / "large"
    small.write_bytes(b"1")
    large.write_bytes(b"1" * 100_000)
    files = File(small), File(large)
    small.write_bytes(b"2")
    large.write_bytes(b"2" * 100_001)
    assert content.read(files[0]) == b"1"
    with pytest.raises(JudgeError, match="was changed"):
        content.read(files[1])


def test_a_large_file_that_is_saved_again_unchanged_is_still_good(tmp_path):
    (tmp_path / "large").write_bytes(b"1" * 100_000)
    file = File(tmp_path / "large")
    content.digest(file)
    storage.write_file(tmp_path / "large", b"1" * 100_000)
    assert content.read(file) == b"1" * 100_000
