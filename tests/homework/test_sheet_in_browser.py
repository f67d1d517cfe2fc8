"""A student fills in a sheet in a real browser, by the steps in docs/homework.md."""

import re
from math import log

import pytest

from tests.homework.test_marking import (
    ADAS_DAYS,
    NATURAL,
    SAMPLE,
    grades,
    lost,
    mark,
    solved,
    table,
)
from tests.homework.test_worksheets import run
from tests.lab import chromium

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
pytestmark = pytest.mark.browser
WHY = '=It only names the days,\nso "D15" has no branch; 没有用.'
IN_NATS = solved(ADAS_DAYS, log(2)) | {"why": WHY}
CHOICES = ["best cut", "highest gain", "highest gain without Day", "root"]


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, tmp_path):
    run(tmp_path, f"id,name\n007,Ada\n8,Bo\n9,</script>{'Cy ' * 80}\n")
    with browser.new_context(viewport={"width": 800, "height": 500}, offline=True) as context:
        yield context.new_page()


def open_sheet(page, folder, id_):
    page.goto((folder / f"输出/sheets/sheet-{id_}.html").as_uri())


def box(page, name):
    return page.get_by_label(name, exact=True)


def fill_in(page, answers):
    for name, answer in answers.items():
        found = page.locator(f'[name="{name}"]').first
        if name in CHOICES:
            found.select_option(str(answer))
        else:
            found.click()
            page.keyboard.insert_text(str(answer))


def save(page, folder, button="Save my answers to hand in"):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(saved := folder / "handed in" / download.value.suggested_filename)
    return saved


def sides(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True)))


def test_natural_logarithms_cost_one_mark(page, tmp_path):
    open_sheet(page, tmp_path, "007")
    fill_in(page, IN_NATS)
    page.reload()
    expect(box(page, "gain Wind").last).to_have_value("0.293")
    saved = save(page, tmp_path)
    assert (saved.name, saved.read_bytes()) == (SAMPLE.name, SAMPLE.read_bytes())
    assert mark(tmp_path / "输出", saved.parent) == 0
    assert grades(tmp_path / "输出") == {"007": 35}
    assert lost(tmp_path / "输出") == {"entropy": f"✗ Wrong. {NATURAL}"}

    assert sides(page) == 2
    page.emulate_media(media="print")
    expect(page.locator("button:visible")).to_have_count(0)
    expect(box(page, "entropy")).to_be_visible()


def test_each_box_stands_under_its_headings(page, tmp_path):
    open_sheet(page, tmp_path, "007")
    places = page.locator(".blank [name]").evaluate_all(
        """boxes => boxes.map(box => [box.name, box.closest("tr").cells[0].textContent,
        box.closest("table").rows[0].cells[box.parentNode.cellIndex].textContent])"""
    )
    odd = [place for place in places if place[0] not in (place[2], " ".join(place[1:]))]
    assert len(places) == 3 + 8 + 32 + 2 + 12 + 3
    assert odd == [
        ["best cut", "best cut", "Temperature ≤"],
        ["highest gain", "answer", "column"],
        ["highest gain without Day", "answer", "highest gain"],
    ]


def test_students_and_seeds_are_kept_apart(page, tmp_path):
    for id_, seed, kept in [(8, "birdie", ""), (9, "birdie", ""), (8, "x", ""), (8, "birdie", "1")]:
        run(tmp_path, "id\n8\n9\n", "--overwrite", seed=seed)
        open_sheet(page, tmp_path, id_)
        expect(box(page, "entropy")).to_have_value(kept)
        box(page, "entropy").fill("1")


def test_a_browser_that_keeps_nothing_says_so_and_still_saves(page, tmp_path):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    open_sheet(page, tmp_path, 9)
    expect(page.get_by_text("This browser cannot keep what you type.")).to_be_visible()
    box(page, "entropy").fill("0.5")
    assert table(save(page, tmp_path))[0]["entropy"] == "0.5"


def test_a_sheet_whose_script_does_not_run_says_what_to_do(browser, page, tmp_path):
    with browser.new_context(java_script_enabled=False) as context:
        open_sheet(preview := context.new_page(), tmp_path, "007")
        assert "Open it in a browser that runs scripts" in preview.inner_text("body")
        assert "Type in the boxes" not in preview.inner_text("body")
    open_sheet(page, tmp_path, "007")
    expect(page.get_by_text("Type in the boxes")).to_be_visible()
    expect(page.get_by_text("runs scripts")).to_have_count(0)


def test_a_sheet_does_not_claim_that_a_blocked_download_was_saved(browser, page, tmp_path):
    with browser.new_context(accept_downloads=False) as context:
        open_sheet(blocked := context.new_page(), tmp_path, "007")
        blocked.get_by_role("button", name="Save my answers to hand in").click()
        status = blocked.get_by_role("status")
        expect(status).to_contain_text("Look for answers-007.csv in your downloads. If it is not")
        expect(status).not_to_contain_text("Saved")


def test_choices_are_picked_from_lists(page, tmp_path):
    open_sheet(page, tmp_path, "007")
    four = ["Outlook", "Wind", "Ground", "Temperature"]
    assert [box(page, name).locator("option").all_inner_texts() for name in CHOICES] == [
        ["", "65", "69", "73", "76", "78", "82"],
        ["", "Day", *four],
        ["", *four],
        ["", *four],
    ]


def test_a_box_says_at_once_that_it_cannot_be_read(page, tmp_path):
    open_sheet(page, tmp_path, "007")
    fill_in(page, {"entropy": "about 0,94", "gain Wind": "0.4.2", "counts below cut 1": "0Y 2N"})
    faulty = page.locator("[aria-invalid=true]")
    assert faulty.evaluate_all("boxes => boxes.map(box => box.name)") == ["gain Wind"] * 2
    said = "box => getComputedStyle(box.parentNode, '::after').content"
    assert faulty.first.evaluate(said) == '"Type one number."'
    save(page, tmp_path)
    expect(page.get_by_role("status")).to_contain_text("empty: 35. Boxes that cannot be read: 1.")
    box(page, "gain Wind").last.fill("0.42")
    expect(faulty).to_have_count(0)


def test_a_sheet_finished_in_a_second_tab_is_saved_whole_from_the_first(page, tmp_path):
    open_sheet(page, tmp_path, "007")
    fill_in(page, {"entropy": IN_NATS["entropy"]})
    second = page.context.new_page()
    open_sheet(second, tmp_path, "007")
    fill_in(second, {name: IN_NATS[name] for name in list(IN_NATS)[1:]})
    page.bring_to_front()
    expect(box(page, "why")).to_have_value(WHY)
    assert save(page, tmp_path).read_bytes() == SAMPLE.read_bytes()
    expect(page.get_by_role("status")).to_contain_text("empty: 0. Boxes that cannot be read: 0.")


def test_a_long_reason_is_kept(page, tmp_path):
    open_sheet(page, tmp_path, "007")
    fill_in(page, {"why": (why := "It memorises. " * 200 + "End.")})
    mark(tmp_path / "输出", save(page, tmp_path).parent)
    assert table(tmp_path / "输出/marks-1/grades.csv")[0]["why"] == why


def test_answers_can_be_cleared_from_a_shared_computer(page, tmp_path):
    open_sheet(page, tmp_path, "007")
    fill_in(page, {"entropy": 1, "root": "Wind"})
    for reply, left in [("dismiss", "Wind"), ("accept", "")]:
        page.once("dialog", lambda dialog, reply=reply: getattr(dialog, reply)())
        page.get_by_role("button", name="Clear my answers").click()
        expect(box(page, "root")).to_have_value(left)
    assert page.evaluate("localStorage.length") == 0


def test_the_sheet_and_the_feedback_fit_a_phone(browser, tmp_path):
    def check_fit():
        assert phone.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [390, 390]
        too_wide = "parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1).length"
        assert phone.locator("table, th, input").evaluate_all(too_wide) == 0

    run(tmp_path, "id,name\n007,Ada\n")
    with browser.new_context(viewport={"width": 390, "height": 844}, is_mobile=True) as context:
        phone = context.new_page()
        open_sheet(phone, tmp_path, "007")
        fill_in(phone, IN_NATS)
        check_fit()
        mark(tmp_path / "输出", save(phone, tmp_path).parent)
        phone.goto((tmp_path / "输出/marks-1/feedback/feedback-007.html").as_uri())
        check_fit()
    assert grades(tmp_path / "输出") == {"007": 35}


def test_the_class_prints_on_two_sides_each(page, tmp_path):
    page.goto((tmp_path / "输出/print-1.html").as_uri())
    assert sides(page) == 6


def test_a_chinese_sheet_saves_the_same_file_and_prints_on_two_sides(page, tmp_path):
    run(tmp_path, "id,name\n007,Ada\n8,Bo\n", "--overwrite", "--language=zh")
    open_sheet(page, tmp_path, "007")
    fill_in(page, IN_NATS)
    expect(box(page, "Wind 的信息增益").last).to_have_value("0.293")
    assert save(page, tmp_path, "保存答案").read_bytes() == SAMPLE.read_bytes()
    assert sides(page) == 2
    page.goto((tmp_path / "输出/print-1.html").as_uri())
    assert sides(page) == 4
