import re
import sys

from driver import SUM


def test_init_overwrites_nothing(project):
    assert "exists already" in project.refusal("init")


def test_doctor(judge):
    assert judge("doctor").stdout.count("refused") == 7
    assert judge("doctor", "--no-sandbox").stdout.count("ALLOWED") == 7


def test_bash_completes_commands(judge):
    ask = 'COMP_WORDS=(judge gr); COMP_CWORD=1; _shtab_judge; echo "${COMPREPLY[@]}"'
    assert judge("-s", command=["bash"], stdin=judge("completion", "bash").stdout + ask).stdout.split() == ["grade"]


def test_on_windows_it_names_wsl(judge):
    pretend = "import sys; sys.platform = 'win32'; sys.modules.update(fcntl=None, resource=None); "
    said = judge(
        "-c", pretend + "from judge.cli.main import run; run()", "--help", command=[sys.executable], status=3
    ).stderr
    assert "WSL" in said
    assert "Traceback" not in said
    assert "WSL" in judge("-c", pretend + "from judge import grade", command=[sys.executable], status=1).stderr


def test_the_version(judge):
    assert re.fullmatch(r"judge \d+\.\d+\.\d+\n", judge("--version").stdout)


def test_a_submission_named_like_a_standard_module_is_not_imported_by_the_judge(sums):
    sums.write({f"{name}.py": "open('ran', 'w')\n" + SUM for name in ("copy", "json", "argparse", "msgspec")})
    assert sums.verdict("cases", "copy.py") == "RE"
    assert not (sums / "ran").exists()
