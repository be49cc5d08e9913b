"""The wine drawings: the text, and the page in a real browser."""

import pytest
from in_process import run
from wine_family import ARTICLE, ASTRONOMICAL, HALVES, IMPOSSIBLE, plan, solve

# A test that takes the imported fixture looks to ruff like a second definition of it.


@pytest.fixture
def draw(tmp_path):
    def drawn(problem, form, text, answer="", output=None):
        files = {"in": text.encode(), "ans": answer.encode()} | ({} if output is None else {"out": output})
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        status, picture, _ = run("cases/wine/draw.py", "", problem, form, *(tmp_path / name for name in files))
        assert status == 0
        return picture

    return drawn


@pytest.fixture
def visit(page, draw, tmp_path):
    def visited(problem, *case):
        file = tmp_path / "page.html"
        file.write_text(draw(problem, "html", *case))
        page.goto(file.as_uri())
        return file

    return visited


def amounts(page, panel="#reference"):
    return " ".join(page.locator(f"{panel} .amount").all_inner_texts())


def trail(page):
    return page.text_content("#trail").replace("→", "->")


def choose_way(page, number):
    page.fill("#way", str(number))
    page.press("#way", "Enter")


def test_text_names_each_step(draw):
    assert draw("wine", "text", "2 exact\n5 3\n5 0\n2 0\n").splitlines()[2:] == [
        "2 steps, 1 shortest way.",
        "",
        "step  A of 5     B of 3",
        "   0  [#####] 5  [...] 0  start",
        "   1  [##...] 2  [###] 3  pour 3 from A into B",
        "   2  [##...] 2  [...] 0  spill 3 from B",
    ]


def test_text_draws_the_hardest_puzzle(draw):
    picture = draw("wine-hardest", "text", "3\n8 5 3\n", "12\n", b"8\n")
    assert "12 steps" in picture
    assert picture.endswith("8\nWrong: the answer is 12.\n")


@pytest.mark.parametrize("problem", ["wine", "wine-plan"])
@pytest.mark.parametrize("output", [b"", b"\x1b[2J\xff\x00", b"7 " * 100_000], ids=["empty", "garbage", "long"])
def test_text_survives_any_output(draw, problem, output):
    picture = draw(problem, "text", HALVES, "7 1\n", output)
    assert "Wrong: " in picture and "\x1b" not in picture and len(picture) < 4000


def test_page_steps_through_the_pours(page, visit):
    visit("wine", HALVES)
    assert amounts(page) == "8 0 0" and page.is_disabled("#back")
    page.click("#next")
    assert (amounts(page), page.inner_text("#reference .move")) == ("3 5 0", "Pour 5 from A into B")
    page.keyboard.press("ArrowRight")
    assert amounts(page) == "3 2 3"
    page.fill("#slider", "6")
    page.click("#play")
    page.wait_for_selector("#next:disabled")
    assert (amounts(page), page.inner_text("#play")) == ("4 4 0", "Play")


def test_page_numbers_the_ways_as_the_listing_does(page, visit):
    listed = solve(ARTICLE, "--ways").splitlines()
    visit("wine", ARTICLE)
    assert page.is_hidden("#partial")
    choose_way(page, 77)
    assert trail(page) == listed[76]
    page.click("#later")
    assert trail(page) == listed[77] and page.is_disabled("#later")
    choose_way(page, 79)
    assert trail(page) == listed[77] and page.is_visible("#way:invalid")
    page.locator("#choices [aria-pressed=false]").first.click()
    assert trail(page) == listed[int(page.input_value("#way")) - 1] != listed[77]
    assert page.inner_text("#step") == "Step 1 of 14"


def test_page_stays_small_with_astronomically_many_ways(page, visit):
    assert visit("wine", ASTRONOMICAL).stat().st_size < 300_000
    assert page.is_visible("#partial")
    choose_way(page, 10**30)
    page.fill("#slider", "800")
    assert amounts(page) == "599 400 0 0 0 0 0 0"


def test_page_plays_a_plan_as_far_as_it_is_legal(page, visit):
    visit("wine-plan", HALVES, plan(HALVES), b"2\n8 0 0\n5 0 3\n4 4 0\n")
    page.click("#next")
    assert (amounts(page), amounts(page, "#attempt")) == ("3 5 0", "5 0 3")
    assert "step 2: [5,0,3]->[4,4,0] is not allowed" in page.inner_text("#remark")


def test_page_keeps_an_output_as_text(page, visit):
    output = "</script><img src=x> <!--<script> 分酒"
    visit("wine", IMPOSSIBLE, "-1\n", output.encode())
    assert (page.inner_text("#output"), page.locator("img").count()) == (output, 0)
    assert page.inner_text("#summary") == "No way reaches the target."
