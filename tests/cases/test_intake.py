def test_add_solve_and_show(project):
    project.write({"a.txt": b"\xef\xbb\xbf1 2 \r\n", "other/a.txt": "3 4", "bad.txt": "x"})
    assert "bad.txt" in project.refusal("add", "sum", "a.txt", "bad.txt")
    assert not (project / "cases/sum/hand").exists()
    assert "already a case" in project("add", "sum", "a.txt", "other/a.txt", "a.txt").stdout
    stored = {path.name: path.read_text() for path in (project / "cases/sum/hand").iterdir()}
    assert stored == {"a.in": "1 2\n", "a.ans": "3\n", "a-2.in": "3 4\n", "a-2.ans": "7\n"}
    assert project("solve", "sum", stdin="20 22").stdout == "42\n"
    assert project("solve", "sum", "a.txt").stdout == "3\n"
    assert "| 7" in project("show", "sum", "a-2", "floats.py").stdout
