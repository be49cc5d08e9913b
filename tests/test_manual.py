import re
import sys

from driver import ROOT


def test_the_tutorial(judge):
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL))
    said = judge("-euc", f'judge() {{ "{sys.executable}" -m judge "$@"; }}\n{script}', command=["bash"]).stdout
    assert "largest: no faults" in said
    assert "expected '-2', got '0'" in said
    assert "largest,1,ann.py,AC,100" in (judge / "course/grades.csv").read_text()
