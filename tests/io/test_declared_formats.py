"""ARFF and C4.5's own files state their types, and are read exactly as they state."""

import random
import re

import pandas as pd
import pytest

import c45teach as c45

pytestmark = pytest.mark.filterwarnings("ignore:.*looks like an ID")

HEAD = "@relation r\n@attribute n numeric\n@attribute s string\n@attribute y {p,q}\n@data\n"
GOLF_NAMES = """\
Play, Don't Play.  | the classes

outlook: sunny, overcast,
         rain.
day: ignore.
temperature: continuous
windy: discrete 2. ratio: 0.5, 1\\:2, a\\,b.
"""
GOLF_DATA = "| a comment\nrain, 1, 70.5, true, a\\,b, Don't  Play.\n\n?,2,?,false,0.5,Play |3\n"


def rows(table):
    return [[None if pd.isna(cell) else cell for cell in row] for row in table.to_numpy(object)]


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("1\tx  q", [1, "x", "q"]),
        ("1,,x,q,", [1, "x", "q"]),
        ("1,x,q % a comment, it's ignored", [1, "x", "q"]),
        ("?,'?',?", [None, "?", None]),
        ("NaN,NA,p", [None, "NA", "p"]),
        (r"""'1.250','5% {a}, \'b\' "c"\t\\',"q" """, [1.25, "5% {a}, 'b' \"c\"\t\\", "q"]),
        ("1,007,p", [1, "007", "p"]),
        ("1,Total,p", [1, "Total", "p"]),
        ("{1 'a b', 2 q}", [0, "a b", "q"]),
        ("{0 ?}", [None, None, "p"]),
        ("{}", [0, None, "p"]),
    ],
)
def test_an_arff_row(line, right):
    assert rows(c45.read_table(HEAD + line)) == [right]


def test_arff_declarations():
    table = c45.read_table(
        "% by me\n@RELATION 'my days'\n@attribute 'start date' numeric % a comment\n"
        "@Attribute\tn integer [1,10]\n@attribute y{b a}\n@attribute d date\n"
        "@attribute e DATE 'dd/MM/yy h:mm a'\n@attribute f date 'yyyy G'\n"
        "@data\n5,2,a,2001-04-03T12:13:14,'03/04/01 1:05 PM','2001 AD'\n"
    )
    assert [*table] == ["start date", "n", "y", "d", "e", "f"]
    assert table["y"].cat.categories.tolist() == ["b", "a"]
    dates = [pd.Timestamp(2001, 4, 3, 12, 13, 14), pd.Timestamp(2001, 4, 3, 13, 5)]
    assert rows(table) == [[5, 2, "a", *dates, "2001 AD"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEAD + "1,,p", "line 6 should have 3 values"),
        (HEAD + "1,x,p,q", "line 6 should have 3 values"),
        (HEAD + "1,x,p,{3}", "line 6 has a weight"),
        (HEAD + "{0 1, 1 x} {0.5}", "line 6 has a weight"),
        (HEAD + "{0 1, 2", "line 6 should pair"),
        (HEAD + "one,x,p", "'n' has 'one' on line 6 .*its declaration does not allow"),
        (HEAD + "1,x,P", "'y' has 'P' on line 6 .*its declaration does not allow"),
        (HEAD + "{3 p}", "line 6 should pair places below 3"),
        (HEAD + "{0 1", "line 6 should pair"),
        (HEAD, "no rows"),
        ("@relation r\n@attribute a real\n@data\n1", "only one column"),
        (HEAD.replace("string", "relational"), "line 3 has the type 'relational'"),
        (HEAD.replace("@data", "1,x,p"), "line 5 should be @data"),
    ],
)
def test_broken_arff(content, message):
    with pytest.raises(ValueError, match=message):
        c45.read_table(content)


@pytest.fixture
def read_c45(tmp_path):
    def read(names, data, /, suffix=".data", **options):
        (tmp_path / "x.names").write_text(names, encoding="utf-8")
        (tmp_path / f"x{suffix}").write_text(data, encoding="utf-8")
        return c45.read_table(tmp_path / f"x{suffix}", encoding="utf-8", **options)

    return read


@pytest.mark.parametrize("suffix", [".data", ".test"])
def test_names_and_data(read_c45, suffix):
    table = read_c45(GOLF_NAMES, GOLF_DATA, suffix)
    assert [*table] == ["outlook", "temperature", "windy", "ratio", "class"]
    assert table["outlook"].cat.categories.tolist() == ["sunny", "overcast", "rain"]
    assert table["ratio"].cat.categories.tolist() == ["0.5", "1:2", "a,b"]
    assert table["class"].cat.categories.tolist() == ["Play", "Don't Play"]
    assert rows(table) == [
        ["rain", 70.5, "true", "a,b", "Don't Play"],
        [None, None, "false", "0.5", "Play"],
    ]


def test_the_names_file_leads_to_its_data(read_c45, tmp_path):
    table = read_c45(GOLF_NAMES, GOLF_DATA)
    pd.testing.assert_frame_equal(c45.read_table(tmp_path / "x.names"), table)


@pytest.mark.parametrize(
    "prose",
    ["1. Title: Iris\n2. Sources: Fisher", "Flowers, by Fisher\nThree kinds.", "Iris\nBy: me", ""],
)
def test_a_names_file_of_prose_is_passed_over(read_c45, prose):
    with pytest.warns(UserWarning, match="columns are numbered"):
        assert rows(read_c45(prose, "5.1,3.5,a\n4.9,3.0,b\n"))[0] == [5.1, 3.5, "a"]


@pytest.mark.parametrize(
    ("names", "data", "message"),
    [
        ("Y,N.\na: continuous.\n", "1,Y\n1,2,N\n", "declares 2 values.*line 2 has 3"),
        ("Y,N.\na: p,q.\n", "p,Y\nr,N\n", "'a' has 'r' on line 2"),
        ("Y,N.\na: p,q.\nb continuous.\n", "p,1,Y\n", "'b continuous'.*header=False"),
    ],
)
def test_data_that_does_not_fit_its_names(read_c45, names, data, message):
    with pytest.raises(ValueError, match=message):
        read_c45(names, data)


def test_the_names_file_can_be_set_aside(read_c45):
    names, data = "Y,N.\na: p,q.\n", "r,1,Y\n"
    assert rows(read_c45(names, data, header=False)) == [["r", 1, "Y"]]
    assert [*read_c45(names, data, names=["a", "b", "y"])] == ["a", "b", "y"]


def random_table(rng, letters):
    """Column names, each column's categories (none for numbers), and rows. The last is a class."""

    def words(count):
        return [f"{''.join(rng.choices(letters, k=4))}{i}".strip() for i in range(count)]

    kinds = [rng.choice([None, words(3)]) for _ in range(rng.randint(1, 4))] + [words(2)]
    cells = [[None, *(kind or [0, rng.uniform(-9, 9), 1e-30])] for kind in kinds]
    return words(len(kinds)), kinds, [[rng.choice(c) for c in cells] for _ in range(9)]


def categories(table):
    return [[*c.cat.categories] if c.dtype == "category" else None for _, c in table.items()]


@pytest.mark.parametrize("seed", range(60))
def test_random_arff(seed):
    rng = random.Random(seed)
    names, kinds, right = random_table(rng, "ab ,%{}?'\"\\\n\t晴")

    def token(value):
        if not isinstance(value, str):
            return "?" if value is None else repr(value)
        quote = rng.choice("'\"")
        escapes = {"\\": "\\\\", "\n": "\\n", quote: "\\" + quote}
        return quote + value.translate(str.maketrans(escapes)) + quote

    def joined(tokens):
        return "".join(token + rng.choice([",", " ", "\t", " , ", ",,"]) for token in tokens)

    lines = ["@relation r"]
    for name, kind in zip(names, kinds, strict=True):
        declared = f"{{{joined(map(token, kind))}}}" if kind else rng.choice(["real", "INTEGER"])
        lines.append(f"@attribute {token(name)} {declared}")
    lines.append("@data")
    for row in right:
        given = [i for i, cell in enumerate(row) if cell != (kinds[i] or [0])[0]]
        sparse = "{" + joined(f"{i} {token(row[i])}" for i in given) + "}"
        lines.append(rng.choice([sparse, joined(map(token, row))]))
    table = c45.read_table("".join(line + rng.choice(["\n", " % it's\r\n\n"]) for line in lines))
    assert ([*table], categories(table), rows(table)) == (names, kinds, right)


@pytest.mark.parametrize("seed", range(60))
def test_random_names_and_data(read_c45, seed):
    rng = random.Random(seed)
    names, kinds, right = random_table(rng, "ab,:|.?\\'-晴")

    def entry(values, gaps):
        words = ["?" if v is None else re.sub(r"[,:|\\]", r"\\\g<0>", str(v)) for v in values]
        return rng.choice(gaps).join(words)

    def end():
        return rng.choice(["\n", ".\n", ". | a, b: c\n\n", " |\n"])

    text = entry(kinds[-1], [",", ",\n "]) + end()
    for name, kind in zip(names[:-1], kinds, strict=False):
        text += entry([name], [""]) + ": " + entry(kind or ["continuous"], [", ", ",\n"]) + end()
    table = read_c45(text, "".join(entry(row, [",", " , "]) + end() for row in right))
    assert ([*table], categories(table), rows(table)) == ([*names[:-1], "class"], kinds, right)
