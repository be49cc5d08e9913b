"""The exact solvers agree with brute force and with each other; the article's fail as documented."""

import shutil
import subprocess
from itertools import combinations, islice
from random import Random

import pytest
from driver import ROOT
from fruit_family import TRAP, as_input, board, boards
from hypothesis import given, settings
from in_process import module, run

article, bitsets, kinds = module("article_methods"), module("bitsets"), module("kinds")
branch_and_bound = module("depth_first").branch_and_bound
a_star = module("best_first").a_star
integer_program = module("highs_model").integer_program
shortest_plan = module("portfolio").shortest_plan
parse_plan = module("plan_reading").parse_plan


def relaxation_search(fruits):
    *_, last = module("relaxation_search").improvements([("x", x) for x, _ in fruits], fruits)
    return last


def lines_through(x, y):
    return {("x", x), ("y", y), ("x-y", x - y), ("x+y", x + y)}


def clears(plan, fruits):
    return all(lines_through(*fruit).intersection(plan) for fruit in fruits)


def size(plan, fruits):
    assert clears(plan, fruits)
    return len(plan)


def brute_force(fruits):
    lines = set().union(*(lines_through(*fruit) for fruit in fruits))
    sizes = range(1, len(fruits))
    return next((k for k in sizes if any(clears(p, fruits) for p in combinations(lines, k))), len(fruits))


@pytest.fixture(scope="module")
def lagrangian(tmp_path_factory):
    if not shutil.which("g++"):
        pytest.skip("needs g++")
    binary = tmp_path_factory.mktemp("fruit") / "lagrangian"
    subprocess.run(["g++", "-O1", "-o", binary, ROOT / "solutions/fruit-plan/lagrangian.cpp"], check=True)
    return lambda fruits: parse_plan(subprocess.check_output([binary], input=as_input(fruits), text=True))


@given(boards(most=7, sides=(3, 4, 6)))
def test_exact_solvers_agree_with_brute_force(fruits):
    optimum = brute_force(fruits)
    for solver in (branch_and_bound, a_star, integer_program, relaxation_search, article.breadth_first):
        assert size(solver(fruits), fruits) == optimum


@given(boards(most=36))
def test_searches_agree_with_the_integer_program(fruits):
    optimum = size(integer_program(fruits), fruits)
    assert bitsets.lower_bound(bitsets.everything(fruits), bitsets.lines_of(fruits)) <= optimum
    for solver in (branch_and_bound, a_star, relaxation_search):
        assert size(solver(fruits), fruits) == optimum
    for solver in (article.greedy, article.greedy_open_list):
        assert size(solver(fruits), fruits) >= optimum


@settings(max_examples=60)
@given(fruits=boards(most=160, sides=(12, 20, 30, 50)))
def test_the_plan_reference_agrees_with_the_cpp_solver(lagrangian, fruits):
    assert size(shortest_plan(fruits), fruits) == size(lagrangian(fruits), fruits)


@pytest.mark.parametrize("kind", [kinds.triangle, kinds.two_corners])
@pytest.mark.parametrize("seed", range(3))
def test_they_agree_where_the_bounds_are_weak(lagrangian, kind, seed):
    fruits = kind(Random(seed), 150)
    assert size(shortest_plan(fruits), fruits) == size(lagrangian(fruits), fruits)


def test_separate_odd_rings_do_not_blow_up_the_reference(monkeypatch):
    """Seventeen triangles that share no line: each needs 2 cuts, but only 1.5 fractional ones."""
    corners = [
        (22, 4, 18, 8), (11, 21, 32, 42), (23, 36, 35, 48), (1, 12, 9, 20), (10, 39, 5, 44),
        (17, 19, 19, 17), (38, 28, 20, 46), (8, 25, 33, 0), (16, 3, 24, 11), (27, 2, 14, 15),
        (31, 38, 26, 43), (15, 24, 0, 9), (29, 33, 13, 49), (12, 40, 7, 35), (39, 6, 34, 1),
        (4, 10, 25, 31), (37, 14, 36, 13),
    ]  # fmt: skip
    fruits = [fruit for x, y, far_x, far_y in corners for fruit in [(x, y), (far_x, y), (x, far_y)]]
    portfolio = module("portfolio")
    improvements = portfolio.improvements

    def impatient(*arguments):
        yield from islice(improvements(*arguments), 2 * portfolio.PATIENCE)
        pytest.fail("the search went on branching")

    monkeypatch.setattr(portfolio, "improvements", impatient)
    assert size(shortest_plan(fruits), fruits) == 34


def test_the_full_board_takes_one_cut_a_column():
    assert size(shortest_plan(board.cells()), board.cells()) == 40


def test_the_two_greedy_methods_differ_only_in_luck():
    mirrored = [(y, x) for x, y in TRAP]
    assert (len(article.greedy(TRAP)), len(article.greedy_open_list(TRAP))) == (3, 2)
    assert (len(article.greedy(mirrored)), len(article.greedy_open_list(mirrored))) == (2, 3)


@pytest.mark.parametrize(
    ("case", "optimum"),
    [("sample/article-15", 7), ("hand/article-5", 5), ("hand/article-6", 5), ("hand/origin", 1)],
)
def test_the_references_solve_the_articles_examples(case, optimum):
    text = (ROOT / f"cases/fruit/{case}.in").read_text()
    assert run("solutions/fruit/branch_and_bound.py", text).out == f"{optimum}\n"
    plan = parse_plan(run("solutions/fruit-plan/exact.py", text).out)
    assert size(plan, board.parse_fruits(text)) == optimum


@pytest.mark.parametrize("name", sorted(path.name for path in (ROOT / "solutions/fruit").glob("*.py")))
def test_each_solver_answers_both_problems(name):
    text = "3\n0 0\n5 5\n9 1\n"
    assert run(f"solutions/fruit/{name}", text).out == "2\n"
    assert size(parse_plan(run(f"solutions/fruit-plan/{name}", text).out), board.parse_fruits(text)) == 2
