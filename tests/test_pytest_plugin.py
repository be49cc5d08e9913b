import sys


def test_pytest_plugin(project):
    pytest_there = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider"]
    assert "no tests ran" in project(command=pytest_there, status=5).stdout
    project.edit("judge.yaml", "floats.py: WA", "floats.py: AC")
    said = project("--judge", command=pytest_there, status=1).stdout
    assert "1 failed, 1 passed" in said
    assert "floats.py should get AC, but got WA" in said
