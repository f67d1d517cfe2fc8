"""Tables as students really paste them, from the paste to a prediction."""

import pytest
from playwright.sync_api import expect

from tests.website.solving import (
    NARROW,
    choose,
    fits,
    link_to,
    open_solver,
    paste,
    says,
    solver,
)
from tests.website.visiting import each_edition, visitor

MARKDOWN = """\
| Sky | Road | Go |
|:--:|:-:|:--|
| sun | dry | **yes** |
| sun | wet | yes |
| fog | dry | no |
| fog | wet | **no** |
"""
# Mitchell's: the cuts are at 54 and 85.
ON_ITS_SIDE = "Temperature 40 48 60 72 80 90\nPlayTennis No No Yes Yes Yes No\n"
# Tan's incomes: those from 85,000 to 95,000 cheat.
INCOMES = """\
Income\tCheat
125,000\tNo
100,000\tNo
70,000\tNo
120,000\tNo
95,000\tYes
60,000\tNo
220,000\tNo
85,000\tYes
75,000\tNo
90,000\tYes
"""
FREQUENCIES = "Sky,Road,Go,Frequency\nsun,dry,yes,30\nsun,wet,no,4\nfog,dry,no,12\nsun,dry,no,3\n"
PREDICTION = {"en": "Prediction: {} (100.0%)", "zh": "预测结果：{}（100.0%）"}  # noqa: RUF001


@pytest.fixture
def phone(browser, home):
    with visitor(browser, home, viewport=NARROW) as page:
        yield page


def take_first_offer(page):
    offer = page.locator("#c45-offers button").first
    offer.wait_for()
    expect(offer).to_be_in_viewport()
    assert fits(page)
    offer.click()


def classify(page, **row):
    """Gives the place of the reply."""
    choose(page, "classify")
    for name, value in row.items():
        box = page.locator(f"#c45-row [name={name}]")
        if box.locator("option").count():
            box.select_option(value)
        else:
            box.click(click_count=3)
            page.keyboard.type(value)
    page.locator("#c45-row button").click()
    return page.locator("#c45-class")


def predicts(page, language, name, **row):
    reply = classify(page, **row)
    says(reply, PREDICTION[language].format(name))
    expect(reply.get_by_text(PREDICTION[language].format(name))).to_be_in_viewport()
    assert fits(page)
    return reply


@each_edition
def test_a_markdown_table_gives_its_prediction(phone, home, language):
    open_solver(phone, solver(home, language))
    paste(phone, MARKDOWN)
    predicts(phone, language, "no", Sky="fog", Road="dry")
    predicts(phone, language, "yes", Sky="sun", Road="wet")
    assert phone.locator("#c45-table tbody tr").count() == 4


@each_edition
def test_a_table_on_its_side_is_turned_and_gives_its_prediction(phone, home, language):
    open_solver(phone, solver(home, language))
    paste(phone, ON_ITS_SIDE)
    take_first_offer(phone)
    turned = "Temperature,PlayTennis\n40,No\n48,No\n60,Yes\n72,Yes\n80,Yes\n90,No\n"
    expect(phone.locator("#c45-text")).to_have_value(turned)
    predicts(phone, language, "Yes", Temperature="65")
    phone.reload()
    predicts(phone, language, "No", Temperature="95")


@each_edition
def test_thousands_commas_in_the_table_and_the_row_give_the_prediction(phone, home, language):
    open_solver(phone, solver(home, language))
    paste(phone, INCOMES)
    take_first_offer(phone)
    says(predicts(phone, language, "Yes", Income="90,000"), "Income = 90000")
    phone.reload()
    predicts(phone, language, "No", Income="110,000")
    says(classify(phone, Income="90K"), "“90K”")


def test_a_last_column_of_counts_is_asked_about(phone, home):
    open_solver(phone, solver(home))
    paste(phone, FREQUENCIES)
    says(phone.locator("#c45-question"), "Frequency is taken as the class")
    phone.get_by_role("button", name="It counts the rows").click()
    says(phone.locator("#c45-node"), "49 rows (19 no, 30 yes)")
    expect(phone.locator("#c45-question")).to_be_hidden()


def test_a_link_whose_class_heads_a_column_is_not_taken_to_be_on_its_side(page, home):
    open_solver(page, solver(home) + link_to(ON_ITS_SIDE, target="90"))
    says(page.locator("#c45-node"), "1 row")


def test_an_old_link_with_such_a_class_opens_but_another_such_class_is_asked_about(page, home):
    roles = {"x": "numbers", "y": "numbers"}
    table = "x,y\n2.5,0.5\n2.5,0.5\n3.5,1.5\n"
    open_solver(page, solver(home) + link_to(table, target="y", roles=roles))
    says(page.locator("#c45-node"), "(2 in class 0.5, 1 in class 1.5)")
    page.locator("#c45-target").select_option("x")
    says(page.locator("#c45-complaint"), "The class, x, holds numbers that are not whole")
