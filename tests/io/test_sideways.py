"""A table with a line for each attribute is refused, with its cells turned. No other is."""

import random

import pytest

import c45teach as c45
from c45teach._io.sideways import OnItsSide

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
TABLES = ["golf", "watermelon", "loans", "restaurant", "all_electronics"]
TENNIS = "Temperature 40 48 60 72 80 90\nPlayTennis No No Yes Yes Yes No\n"


def cells_of(name):
    text = getattr(c45.datasets, name)().to_csv(sep="\t", lineterminator="\n", index_label="id")
    return [line.split("\t") for line in text.splitlines()]


def written(lines, pattern="{}", separator="\t"):
    return "".join(pattern.format(separator.join(cells)) + "\n" for cells in lines)


def turned(text):
    with pytest.raises(OnItsSide, match=r"Cannot read the table: .*on its side.*header=") as caught:
        c45.read_table(text)
    return caught.value.turned


def test_a_line_of_numbers_over_a_line_of_classes():
    assert turned(TENNIS)[:3] == [["Temperature", "PlayTennis"], ["40", "No"], ["48", "No"]]


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("first", [0, 1], ids=["with IDs", "without"])
@pytest.mark.parametrize("style", [("{}", "\t"), ("| {} |", " | ")], ids=["tabs", "Markdown"])
def test_a_book_s_table_on_its_side(name, first, style):
    cells = [row[first:] for row in cells_of(name)]
    assert turned("My table\n" + written(zip(*cells, strict=True), *style)) == cells


@pytest.mark.parametrize(
    "text",
    [
        "x 0 1 2 3 4 5 6 7 8 9\ny 1 1 1 -1 -1 -1 1 1 1 -1\n",
        "x 1 2 3 4 5\ny a a b b c\n",
        "day D1 D2 D3 D4 D5\ny a a b b c\n",
        ",D1,D2,D3,D4\nsky,sun,sun,fog,fog\ngo,yes,yes,no,yes\n",
        "who Ann Bob Cy Di\nsky sun sun fog fog\nroad dry wet dry dry\ngo yes no no yes\n",
    ],
)
def test_other_tables_on_their_sides(text):
    assert len(turned(text)[0]) == text.count("\n")


def test_the_way_on_if_the_table_is_the_right_way_up():
    with pytest.raises(OnItsSide, match="header=3") as caught:
        c45.read_table("Tennis\n\n" + TENNIS)
    assert caught.value.line == 3
    assert c45.read_table(TENNIS, header=1).shape == (1, 7)
    assert c45.read_table(TENNIS, header=False).shape == (2, 7)


@pytest.mark.parametrize(
    "text",
    [
        "animal fur milk warm legs class\ndog yes yes yes yes mammal\nsnake no no no no reptile\n",
        "x1 x2 x3 x4 x5\np q q r r\nq s s t t\n",
        "age job house credit class\nmid yes yes good yes\nold no no fair no\n",
        "name a b c d class\nAnn y n y n y\n",
        "id A1 A2 A3 A4 A5\np y n y n y\nq n n y y n\nr y y n n n\n",
        "shop 2019 2020 2021 class\nnorth 5 5 7 up\nsouth 4 4 3 up\n",
    ],
)
def test_a_short_wide_table_is_the_right_way_up(text):
    assert list(c45.read_table(text)) == text.split("\n")[0].split()


@pytest.mark.parametrize("name", [*TABLES, "votes"])
def test_a_few_rows_of_a_book_s_table_are_the_right_way_up(name):
    header, *rows = cells_of(name)
    rng = random.Random(0)
    for n_rows in [1, 2, 3, 4, 5, 6] * 3:
        assert list(c45.read_table(written([header, *rng.sample(rows, n_rows)]))) == header
