"""The checker, the generators, the shrinker and the pictures."""

from random import Random
from xml.etree import ElementTree

import pytest
from fruit_family import TRAP, as_input, board
from in_process import module, run

greedy = module("article_methods").greedy
optimal = module("depth_first").branch_and_bound
KINDS = module("generate").KINDS

BEST, GREEDY = "2\nx 0\nx 3\n", "3\ny 1\ny 0\ny 2\n"
NOT_PLANS = [
    (b"", "the output is empty"),
    (b"2\nx 0\n", "the count is 2"),
    (b"2\nx 0\nx 3\nx 4\n", "the count is 2"),
    (b"-1\n", "the count is -1"),
    (b"1\n<b>& 0\n", "cut 1 must start with x, y, x-y or x+y, not '<b>&'"),
    (b"1\nx " + b"9" * 5000, "the constant of cut 1 must be an integer"),
    (b"\xff\x00\x1b[31m", "the number of cuts must be an integer"),
]


@pytest.fixture
def files(tmp_path):
    """The input and answer files of the four-fruit trap."""
    (tmp_path / "in").write_text(as_input(TRAP))
    (tmp_path / "ans").write_text(BEST)
    return tmp_path / "in", tmp_path / "ans"


@pytest.fixture
def check(files, tmp_path):
    return lambda output: run("cases/fruit-plan/check.py", output, *files, tmp_path)


@pytest.fixture
def draw(files, tmp_path):
    def draw(output, *options):
        (tmp_path / "out").write_bytes(output)
        return run("cases/fruit/draw.py", "", *options, *files, tmp_path / "out").out

    return draw


@pytest.mark.parametrize(("output", "cuts"), [(BEST, 2), (GREEDY, 3), ("4\r\nx 3\nx 0\nx 0\nx-y -99", 4)])
def test_a_plan_scores_optimum_over_its_cuts(check, tmp_path, output, cuts):
    assert check(output)[:2] == (42, f"figure cuts {cuts} 2\n")
    assert float((tmp_path / "score_multiplier.txt").read_text()) == 2 / cuts


@pytest.mark.parametrize(("output", "reason"), [*NOT_PLANS, (b"1\nx 0\n", "misses 2 of 4 fruits, first (3, 1)")])
def test_anything_else_is_rejected_with_its_reason(check, tmp_path, output, reason):
    assert check(output).status == 43
    assert reason in (tmp_path / "judgemessage.txt").read_text()


def test_beating_the_stored_answer_is_the_judges_fault(check, files):
    files[1].write_text(GREEDY)
    result = check(BEST)
    assert result.status not in (42, 43)
    assert "the stored answer is wrong" in result.err


def generate(kind, n, seed):
    return run("generators/fruit/generate.py", "", kind, "--n", n, "--seed", seed)


@pytest.mark.parametrize("kind", KINDS)
def test_generators_make_valid_boards_that_follow_the_seed(kind):
    _, least, most = KINDS[kind]
    for n in (least, 20, most):
        text = generate(kind, n, 1).out
        assert run("cases/fruit/validate.py", text, 2000).status == 0
        assert len(board.parse_fruits(text)) == n
    assert generate(kind, 20, 1) == generate(kind, 20, 1) != generate(kind, 20, 2)
    assert f"from {least} to {most}" in generate(kind, most + 1, 1).err


@pytest.mark.parametrize("n", [6, 7, 8, 9, 20, 36])
def test_kinds_keep_their_promises(n):
    kinds = module("kinds")
    assert len(optimal(kinds.line(Random(n), n))) == 1
    assert len(optimal(kinds.apart(Random(n), n))) == n
    assert {(0, 0), (39, 0), (0, 49), (39, 49)} < set(kinds.edges(Random(n), n))
    assert fools_greedy(kinds.trap(Random(n), n))


def fools_greedy(fruits):
    return len(greedy(fruits)) > len(optimal(fruits))


def test_the_shrinker_brings_greedys_failures_down_to_seven_fruits():
    smaller_boards = module("shrink").smaller_boards
    failures = list(filter(fools_greedy, (module("kinds").crowded(Random(seed), 24) for seed in range(60))))
    assert len(failures) > 10
    for fruits in failures:
        while smaller := next(filter(fools_greedy, smaller_boards(fruits)), None):
            fruits = smaller
        assert len(fruits) <= 7


def test_the_shrinker_prints_candidates_boldest_first():
    candidates = run("generators/fruit/shrink.py", as_input(TRAP)).out.split("---\n")
    sizes = [len(board.parse_fruits(text)) for text in candidates]
    assert (sizes[0], max(sizes)) == (2, 3)


def test_the_text_picture_puts_the_solution_beside_the_optimum(draw):
    assert draw(b"2\ny 1\nx-y 0\n", "--plans", "--format", "text").splitlines()[:6] == [
        "Solution: 2 cuts, 1 fruit missed    Optimum: 2 cuts",
        "y\\x  0  1  2  3  4                  y\\x  0  1  2  3  4",
        "  0  2  .  .  .  .                    0  1  .  .  |  .",
        "  1  1  +  -  1  -                    1  1  .  .  2  .",
        "  2  .  .  \\  @  .                    2  |  .  .  2  .",
        "  3  .  .  .  \\  .                    3  |  .  .  |  .",
    ]


def svg_words(svg):
    return " ".join(node.text for node in ElementTree.fromstring(svg).iterfind(".//{*}text"))


def test_the_svg_picture_has_every_fruit_and_cut_of_both_plans(draw):
    svg = draw(GREEDY.encode(), "--plans", "--format", "svg")
    assert len(ElementTree.fromstring(svg).findall(".//{*}circle")) == 2 * len(TRAP)
    for words in ("Solution: 3 cuts", "1: y = 1 2: y = 0 3: y = 2", "Optimum: 2 cuts", "1: x = 0 2: x = 3"):
        assert words in svg_words(svg)


@pytest.mark.parametrize(("output", "reason"), NOT_PLANS)
def test_garbage_is_named_and_the_optimum_still_drawn(draw, output, reason):
    text, svg = (draw(output, "--plans", "--format", form) for form in ("text", "svg"))
    for words in (text, svg_words(svg)):
        assert "Optimum: 2 cuts" in words
        assert reason in words
        assert "\x1b" not in words


@pytest.mark.parametrize(("output", "note"), [(b"3\n", "The solution answers 3."), (b"", "gave no number")])
def test_a_bare_number_is_stated_under_an_optimal_plan(draw, files, output, note):
    files[1].write_text("2\n")
    text = draw(output, "--format", "text")
    assert text.startswith("Optimum: 2 cuts")
    assert note in text
