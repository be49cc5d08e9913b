"""Naming the likely cause of a failure, for a beginner. A hint never changes a verdict."""

import re
import signal
from collections.abc import Iterator

from msgspec.structs import replace

from judge.checkers.panel import check
from judge.errors import JudgeError
from judge.execution.worker import Worker
from judge.files import content
from judge.grading.job import Attempt, GradingJob
from judge.languages import conventions_of
from judge.languages.conventions import language_of
from judge.model.case import Case
from judge.model.program import Program
from judge.model.result import Cause, Verdict
from judge.model.run import Run
from judge.model.units import size_text
from judge.sandbox.spawner import hard_limits

SMALL_OUTPUT = 1 << 16
_NO_SUCH_FILE = r"No such file|FileNotFound|NoSuchFile|ENOENT"
_REFUSED = r"Operation not permitted|Permission denied|Access ?Denied|Function not implemented|EACCES|EPERM"
_NO_SUCH_MODULE = r"ModuleNotFoundError|Cannot find module"
_THREAD_CRASH = r"Exception in thread |thread '.*' .*panicked"
_STARTS_PROCESSES = rb"\b(?:v?fork|Pool|Process|ProcessPoolExecutor|ProcessBuilder)\s*\(|\bsubprocess\."
_AT_THE_LIMIT = r"Resource temporarily unavailable|BlockingIOError"
_NUMBER = rb"-?\d+(?:\.\d+)?"
_LIKE_A_PROMPT = rb"(?i)[:?>]|\b(enter|input|type|please)\b"


def with_hints(worker: Worker, job: GradingJob, case: Case, attempt: Attempt) -> Attempt:
    """The attempt, with a line in its message for each hint that applies."""
    if attempt.verdict not in (Verdict.WA, Verdict.RE):
        return attempt
    hints = [*_from_source(job, case, attempt)]
    if attempt.verdict is Verdict.RE:
        hints += _on_crash(worker, job, case, attempt)
    elif not job.program.manner.role:
        hints += _on_wrong_output(case, attempt.run)
    headline = attempt.judgement.message
    if job.program.manner.role == "calls" and attempt.cause is Cause.EXIT_CODE and "Traceback" in attempt.run.stderr:
        from judge.checkers.values import call_text  # noqa: PLC0415 (it is slow to load)

        headline = f"{call_text(case.input)} raised {attempt.run.stderr.strip().splitlines()[-1]}"
    message = "\n".join([headline, *(f"Hint: {hint}." for hint in hints)])
    return replace(attempt, judgement=replace(attempt.judgement, message=message))


def _from_source(job: GradingJob, case: Case, attempt: Attempt) -> Iterator[str]:
    program, run = job.program, attempt.run
    conventions = conventions_of(program.language)

    def is_in_source(pattern: bytes) -> bool:
        sources = (source for name, source in program.files if language_of(name, [program.language]))
        return bool(pattern) and any(re.search(pattern, source) for source in sources)

    yield from _on_files(program, case, attempt, opens_files=is_in_source(conventions.opens_files))
    manner = program.manner
    could_be_called = conventions.has_harness and not (manner.role or manner.driver or run.stdout or run.status)
    if could_be_called and is_in_source(rb"(?m)^(?:def|class) ") and not is_in_source(rb"print|write"):
        yield "it defines functions, but prints nothing; to grade functions, the problem needs `input: call` or `tests`"
    if manner.role == "calls" and content.head(run.stdout, 6) == b"None\n" and run.stderr:
        yield "it printed something and returned None; it must return its result"
    if is_in_source(_STARTS_PROCESSES) and (manner.processes == 1 or re.search(_AT_THE_LIMIT, run.stderr)):
        allowed = "start no process" if manner.processes == 1 else f"have only {manner.processes} processes at once"
        yield f"it may {allowed}; the problem's key `processes` sets that"
    for mistake in conventions.mistakes:
        if re.search(mistake.stderr, run.stderr) and is_in_source(mistake.source):
            yield mistake.hint


def _on_files(program: Program, case: Case, attempt: Attempt, *, opens_files: bool) -> Iterator[str]:
    manner, run = program.manner, attempt.run
    may_have_missed_a_file = not run.stdout or re.search(f"{_NO_SUCH_FILE}|{_REFUSED}", run.stderr)
    is_meant_to = case.invocation.files or manner.input_file or manner.output_file or manner.role
    if opens_files and may_have_missed_a_file and not is_meant_to:
        yield (
            "it opens a file by name, but must read standard input and print to standard output"
            " (unless the problem sets `input_file` or `output_file`)"
        )
    if manner.output_file and not content.size(run.stdout) and attempt.verdict is Verdict.WA:
        yield f"it must write its answer to the file {manner.output_file}, which is missing or empty"
    if manner.input_file and "EOFError" in run.stderr:
        yield f"it must read its input from the file {manner.input_file}"


def _on_ending(worker: Worker, job: GradingJob, case: Case, run: Run) -> Iterator[str]:
    read_too_much = "EOFError" in run.stderr
    if _output_was_right(worker, job, case, run):
        hint = "its output was right, but it must also end with exit code 0: return 0 from main, and read no more"
        if read_too_much:
            hint += " (unless the problem sets `prompts: ignore`)"
        elif run.status > 0 and "Traceback" not in run.stderr and not job.program.manner.ignores_exit_code:
            hint += " (unless the problem sets `exit_code: ignore`)"
        yield hint
    elif read_too_much and _has_prompts(*(content.head(side, SMALL_OUTPUT) for side in (run.stdout, case.answer))):
        yield "it prints prompts, and reads after its answer; the problem would allow both with `prompts: ignore`"


def _on_crash(worker: Worker, job: GradingJob, case: Case, attempt: Attempt) -> Iterator[str]:
    run, memory = attempt.run, job.limits.memory
    yield from _on_ending(worker, job, case, run)
    if re.search(_NO_SUCH_MODULE, run.stderr):
        yield (
            "a solution sees only its own files, the problem's library and its interpreter's packages;"
            " to grade a program of several files, give their folder"
        )
    if re.search(_REFUSED, run.stderr):
        writing = "write files outside its folder" if job.limits.scratch else "write files (unless `scratch` is set)"
        yield f"a solution may not open other files, {writing}, start processes or use the network"
    stack, address_space = hard_limits()
    if stack < memory and run.status == -signal.SIGSEGV:
        yield f"it may have run out of stack, which `ulimit -H -s` holds to {size_text(stack)} on this machine"
    if address_space < 2 * memory:
        yield f"it may have run out of address space, which `ulimit -H -v` holds to {size_text(address_space)} here"


def _output_was_right(worker: Worker, job: GradingJob, case: Case, run: Run) -> bool:
    if not (run.stdout and case.checking.judges_one_output):
        return False
    try:
        judgement = check(worker, case, run.stdout, job.own_limits)
    except JudgeError:  # a checker need not cope with half an output
        return False
    return judgement.accepted and judgement.score == 1


def _on_wrong_output(case: Case, run: Run) -> Iterator[str]:
    if re.search(_THREAD_CRASH, run.stderr):
        yield "one of its threads ended with an exception; see its stderr"
    is_small = max(content.size(run.stdout), content.size(case.answer)) < SMALL_OUTPUT
    if is_small and _has_prompts(content.read(run.stdout), content.read(case.answer)):
        yield (
            "the answer is there, but with other text; a prompt counts as output, so print only the answer"
            " (unless the problem sets `prompts: ignore` or `checker: {find: PATTERN}`)"
        )
    elif is_small and _has_labels(content.read(run.stdout), content.read(case.answer)):
        yield "the right numbers are there, but among other words (which `checker: {find: PATTERN}` would allow)"


def _has_labels(output: bytes, answer: bytes) -> bool:
    numbers = re.findall(_NUMBER, answer)
    return bool(numbers) and re.findall(_NUMBER, output) == numbers and output.lower().split() != answer.lower().split()


def _has_prompts(output: bytes, answer: bytes) -> bool:
    """Whether the output is the answer's tokens in order, with words before or among them that ask for input."""
    wanted = answer.split()[::-1]
    if not wanted:
        return False
    extra = []
    for token in output.split():
        if not wanted:
            break
        rest = token.removesuffix(wanted[-1])
        if rest != token and not rest[-1:].isdigit() and rest[-1:] not in (b"-", b"."):
            wanted.pop()
        extra.append(rest)
    return not wanted and re.search(_LIKE_A_PROMPT, b" ".join(extra)) is not None
