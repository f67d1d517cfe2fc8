"""What a lecture's slides and papers say, and how they look in a browser with no server."""

import re
import subprocess
from math import log2

import pytest
from playwright.sync_api import expect

from tests.lab import SCREEN
from tests.website.browsers import each_browser
from tests.website.lecturing import OPTIONS, built_from_text, slides, soup, tasks, text_of
from tests.website.moodle import imported
from tests.website.visiting import MEASURE, SLIDE, open_deck, presses, stray_asterisks, visitor

each_table = pytest.mark.parametrize("name", OPTIONS)
RULES = ["id3", "thresholds", "textbook", "gini", "release8", "j48"]
PYTHON = re.compile(r"c45\.|\w\(\)|[a-z]=[ .A-Z]|\bnan\b|<NA>|None|object>")


def entropy(*counts):
    return -sum(n / sum(counts) * log2(n / sum(counts)) for n in counts)


def test_the_key_has_the_figures_that_are_worked_by_hand(lecture_on):
    key = tasks(lecture_on("gym") / "lecture.key.html")
    assert f"entropy: {entropy(7, 8):.3f}" in key[0]
    # Age ≤ 25 has 3 No. The other 11 known rows have 3 No and 8 Yes, and one row is unknown.
    gain = 14 / 15 * (entropy(6, 8) - 11 / 14 * entropy(3, 8))
    price = entropy(3, 11, 1)
    assert f"Age 25 {gain:.3f} {price:.3f} {gain / price:.3f}" in key[1]
    assert "Winner: Visits" in key[3]
    assert "Member" not in " ".join(key)


@pytest.mark.parametrize("rules", RULES)
def test_the_sheet_the_key_and_the_quiz_agree(lecture_on, rules):
    folder = lecture_on("gym", rules)
    sheet, key = (tasks(folder / f"lecture.{page}.html") for page in ["sheet", "key"])
    numbers_and_marks = [re.findall(r"^(\d+)\. .* (\d+) marks?$", task)[0] for task in sheet]
    assert numbers_and_marks == [re.findall(r"^(\d+)\. .* (\d+) marks?$", task)[0] for task in key]
    total = sum(int(marks) for _, marks in numbers_and_marks)
    assert f"There are {total} marks in all." in text_of(soup(folder / "lecture.sheet.html"))
    assert not re.search(r"\d\.\d{3}", " ".join(sheet))

    questions = imported(folder / "lecture.quiz.xml")
    drawings = 2 if rules in ("release8", "j48") else 1
    assert len(questions) == total - 1 - 3 * drawings  # the reasons, and the drawings
    for question in questions:
        answer = question.right_answer
        number = int(re.search(r"\d+", question.name)[0])
        if question.kind == "numerical":
            figures = re.findall(r"-?\d+(?:\.\d+)?", key[number - 1].replace("−", "-"))
            assert float(answer) in map(float, figures)
        else:
            assert answer in key[number - 1]


@pytest.mark.parametrize("rules", RULES)
def test_the_slides_teach_the_rules_that_were_chosen(lecture_on, rules):
    deck = slides(lecture_on("gym", rules) / "lecture.slides.html")
    words = " ".join(deck.values())
    assert ("entropy" in words.lower()) == (rules != "gini")
    assert ("Gini" in words) == (rules == "gini")
    assert ("Gain ratio is a slope" in deck) == (rules in ("textbook", "release8", "j48"))
    assert ("Where to cut a number" in deck) == (rules != "id3")
    assert ("pruning" in words) == ("penalty" in words) == (rules in ("release8", "j48"))
    assert "When a value is unknown" in deck
    assert not PYTHON.search(words)


def test_a_table_of_complete_categories_has_no_word_of_cuts_or_gaps(lecture_on):
    deck = slides(lecture_on("picnic") / "lecture.slides.html")
    assert not re.search(r"\bcut\b|threshold|unknown", " ".join(deck.values()))


def test_a_tie_is_told_and_either_winner_is_right(tmp_path):
    folder = built_from_text(
        tmp_path, "a,b,y\np,r,no\np,s,yes\nq,r,yes\nq,s,no\n"
    )  # every gain is 0
    assert "Ties with a" in slides(folder / "lecture.slides.html")["The contest"]
    (winner,) = [each for each in imported(folder / "lecture.quiz.xml") if "winner" in each.name]
    assert [answer.text for answer in winner.answers if answer.is_right] == ["a", "b"]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("a,y\np,no\nq,yes\n", "textbook"),
        ("a,b,y\n1,5,0\n2,7,0\n4,5,1\n8,6,1\n8,7,0\n", "thresholds"),
        ("a,b,c,y\n" + "p,same,,no\nq,same,,yes\n" * 4, "release8"),
        ("a,b,y\np,1,no\np,1,no\np,1,yes\nq,1,no\nq,1,no\nq,9,no\n,1,no\n", "j48"),
    ],
    ids=["two rows", "two numbers", "empty columns", "every split undone"],
)
def test_an_awkward_table_gives_a_whole_lecture(tmp_path, text, rules):
    folder = built_from_text(tmp_path, text, "--rules", rules)
    deck = slides(folder / "lecture.slides.html")
    assert {"The contest", "Watch it grow", "Its way down"} <= set(deck)
    pages = [text_of(soup(page)) for page in folder.glob("*.html")]
    assert [PYTHON.findall(page) for page in pages] == [[]] * 4


def test_the_chinese_lecture_has_no_english(lecture_on):
    folder = lecture_on("deliveries")
    texts = [text_of(soup(page)) for page in folder.glob("*.html")]
    for question in imported(folder / "lecture.quiz.xml"):
        texts += [question.name, question.text, *(each.feedback for each in question.answers)]
    assert set(re.findall(r"[A-Za-z]{3,}", " ".join(texts))) <= {"log", "teach", "entropy"}


@each_table
@each_browser
def test_each_slide_fits_and_has_notes(browser, lecture_on, name):
    folder = lecture_on(name)
    assert sum(file.stat().st_size for file in folder.iterdir()) < 5_000_000
    deck = (folder / "lecture.slides.html").as_uri()
    with visitor(browser, deck, viewport={"width": 1280, "height": 720}) as page:
        open_deck(page, deck)
        seen = set()
        for slide, _ in presses(page):
            seen.add(slide)
            title = page.locator(f"{SLIDE} > h2").inner_text()
            found = page.locator(SLIDE).evaluate(MEASURE)
            assert found["prose"]["size"] >= 23.99, title
            assert found["smallest"]["size"] >= 12.8, title
            assert not page.locator(f"{SLIDE} .c45-too-big").count(), title
            assert page.locator(f"{SLIDE} :is(.notes, .c45-solution-part)").count(), title
        assert 18 <= len(seen) <= 24
        assert not [slide for slide in seen if slide.endswith("more")]
        assert stray_asterisks(page.locator(".slides")) == []


def test_the_controls_the_exercise_and_the_notes_work_from_the_one_file(browser, lecture_on):
    deck = (lecture_on("gym") / "lecture.slides.html").as_uri()
    with visitor(browser, deck, viewport=SCREEN) as page:
        open_deck(page, deck)
        slide = page.locator(SLIDE)

        def go_to(title):
            assert any(slide.locator("h2").inner_text() == title for _ in presses(page))

        go_to("Your turn")
        remaining = (6 * entropy(4, 2) + 4 * entropy(1, 3) + 5 * entropy(2, 3)) / 15  # of Plan
        slide.locator("input").fill(f"{remaining:.3f}")
        slide.get_by_role("button", name="Check").click()
        expect(slide).to_contain_text("That is the remaining entropy.")

        go_to("Where to cut a number")
        track = slide.locator(".c45-track").bounding_box()
        page.mouse.click(track["x"] + track["width"] * 10 / 15, track["y"] + track["height"] / 2)
        expect(slide).to_contain_text("≤ 7 (7 No, 3 Yes), > 7 (5 Yes)")

        go_to("Watch it grow")
        expect(slide).not_to_contain_text("Wins")
        slide.get_by_role("button", name="Reveal").click()
        expect(slide).to_contain_text("Wins")
        slide.get_by_role("button", name="Next").click()
        expect(slide).to_contain_text("Where Visits ≤ 7.5")

        with page.expect_popup() as speaker:
            page.keyboard.press("s")
        expect(speaker.value.locator(".speaker-controls-notes")).to_contain_text("calls each node")


@pytest.mark.parametrize(
    ("name", "rules"), [*((name, "textbook") for name in OPTIONS), ("clinic", "release8")]
)
def test_the_key_prints_on_one_page(browser, lecture_on, tmp_path, name, rules):
    key = (lecture_on(name, rules) / "lecture.key.html").as_uri()
    with visitor(browser, key) as page:
        page.goto(key)
        page.pdf(path=tmp_path / "key.pdf", prefer_css_page_size=True)
    facts = subprocess.check_output(["pdfinfo", tmp_path / "key.pdf"], text=True)
    assert re.search(r"Pages: +1\n", facts)
