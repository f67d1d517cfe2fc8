"""The one reader of typed answers, and its twin in the browser."""

# ruff: noqa: RUF001

from random import Random

import pytest

from c45teach._checking.typed_answers import browser_reader, read_choice, read_number
from c45teach._i18n import override_language
from tests.answers import BOUNDS, COUNTS, CUTS, NO_NUMBER, NUMBERS
from tests.lab import chromium

COLUMNS = ["Day", "Ground", "Wind", "Wind speed", "Temperature"]


@pytest.mark.parametrize(("typed", "number"), NUMBERS.items())
def test_a_number_is_read(typed, number):
    assert read_number(typed) == pytest.approx(number)


@pytest.mark.parametrize(("typed", "number"), COUNTS.items())
def test_a_count_is_read(typed, number):
    assert read_number(typed, "count") == number


@pytest.mark.parametrize(("typed", "number"), CUTS.items())
def test_a_cut_is_read(typed, number):
    assert read_number(typed, "cut") == number


@pytest.mark.parametrize("typed", NO_NUMBER)
@pytest.mark.parametrize("kind", ["figure", "count", "cut"])
def test_what_is_not_one_number_is_unreadable(typed, kind):
    assert read_number(typed, kind) is None


@pytest.mark.parametrize("typed", BOUNDS)
@pytest.mark.parametrize("kind", ["figure", "count"])
def test_only_a_cut_may_have_a_sign(typed, kind):
    assert read_number(typed, kind) is None


@pytest.mark.parametrize("typed", ["97,500", "Income <= 97,500", "1,097,500", "９７，５００"])
@pytest.mark.parametrize("kind", ["count", "cut"])
def test_a_comma_that_may_set_thousands_apart_is_unreadable(typed, kind):
    assert read_number(typed, kind) is None


@pytest.mark.parametrize("typed", ["3/14", "21%", "21 percent", "errors = 3 / 14"])
def test_a_rate_is_no_count(typed):
    assert read_number(typed, "count") is None


@pytest.mark.parametrize(
    ("typed", "options", "meant"),
    [
        ("Temperature ≤ 65", COLUMNS, "Temperature"),
        ("temperature<=65", COLUMNS, "Temperature"),
        ("Day (ID)", COLUMNS, "Day"),
        ("Wind (0.299)", COLUMNS, "Wind"),
        ("根结点是Ground", COLUMNS, "Ground"),
        ("It is wind  speed.", COLUMNS, "Wind speed"),
        ("Day, as no entropy remains", COLUMNS, "Day"),
        ("'Ｗｉｎｄ'", COLUMNS, "Wind"),
        ("pruned", ["prune", "keep"], "prune"),
        ("The root is Wind", COLUMNS, "Wind"),
        ("Wind wins", COLUMNS, "Wind"),
        ("Y", ["Yes", "No"], "Yes"),
        ("No, she stays at home", ["Yes", "No"], "No"),
        ("No, because she does not play", ["Yes", "No"], "No"),
        ("Wind - highest gain", COLUMNS, "Wind"),
        ("Wind, it divides the days well", COLUMNS, "Wind"),
        ("make a leaf", ["prune", "keep"], "prune"),
        ("b - a new day", "abc", "b"),
        ("a - a new day", "abc", "a"),
        ("a because it is pure", "abc", "a"),
        ("(c) A test is a help", "abc", "c"),
        ("选项（Ｂ）", "abc", "b"),
        ("Aa", ["AA", "Aa", "aa"], "Aa"),
        ("not known", ["Not known", "Known"], "Not known"),
        ("f(x)", ["f(x)", "x"], "f(x)"),
    ],
)
def test_the_one_option_named_is_read(typed, options, meant):
    assert read_choice(typed, list(options)) == meant


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        *[(typed, "abc") for typed in ["not (b)", "a or b", "b or d", "b/c", "b、c", "a day", ""]],
        *[(typed, COLUMNS) for typed in ["0.442", "Windy", "Sunday", "Wind, Ground", "不是Wind"]],
        ("Wind isn't the root", COLUMNS),
        *[(typed, "abc") for typed in ["b is wrong", "anything but b", "other than b"]],
        *[(typed, COLUMNS) for typed in ["Wind loses", "Wind is out", "排除Wind", "root ≠ Wind"]],
        ("pruning is wrong", ["prune", "keep"]),
        ("don't prune", ["prune", "keep"]),
        ("no pruning", ["prune", "keep"]),
        *[(typed, ["prune", "keep"]) for typed in ["keep: no", "prune: no", "pruned: false"]],
        *[(typed, ["prune", "keep"]) for typed in ["keep? nope", "keep, nah", "prune (no)"]],
        *[(typed, COLUMNS) for typed in ["Wind - wrong", "Wind, this is wrong", "Wind ✗"]],
        *[(typed, COLUMNS) for typed in ["Wind - not the root", "Wind (loses)", "Wind，不对"]],
        ("(b) is not right", "abc"),
        ("Wind - rejected by the filter", COLUMNS),
        ("prune = 0", ["prune", "keep"]),
        ("the root is X", ["x", "X"]),
        ("n/a", ["Yes", "No"]),
        ("0.152", "012"),
    ],
)
def test_no_option_several_or_a_denial_is_unreadable(typed, options):
    assert read_choice(typed, list(options)) is None


def test_chinese_words_for_the_options():
    with override_language("zh"):
        assert [read_choice(typed, ["Yes", "No"]) for typed in ["是的", "不是", "y"]] == [
            "Yes",
            "No",
            "Yes",
        ]
        assert read_choice("应该不剪枝", ["prune", "keep"]) == "keep"
        assert read_choice("不要剪枝", ["prune", "keep"]) is None


@pytest.mark.browser
def test_the_browser_reads_every_number_as_python_does():
    pieces = [
        *"0135.,-−/、%=≤<:()~e²。３é约次'",
        " ",
        " ",
        "\n",
        "80",
        "000",
        "out of",
        "is",
        "OR",
        "Bits",
    ]
    pick = Random(0)
    texts = [*NUMBERS, *COUNTS, *CUTS, *NO_NUMBER, *BOUNDS, "97,500", "3/14"]
    texts += ["".join(pick.choices(pieces, k=1 + n % 6)) for n in range(20_000)]
    with chromium() as browser:
        page = browser.new_page()
        page.add_script_tag(content=browser_reader())
        for kind in ("figure", "count", "cut"):
            read = "([texts, kind]) => texts.map(text => readNumber(text, kind))"
            in_browser = dict(zip(texts, page.evaluate(read, [texts, kind]), strict=True))
            assert in_browser == {text: read_number(text, kind) for text in texts}
