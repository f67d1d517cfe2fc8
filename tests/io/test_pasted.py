"""Tables as they are typed, or pasted from notes and programs."""

import io

import pytest

import c45teach as c45

DAYS = {"sky": ["sun", "fog", "sun"], "road": ["dry", "wet", "wet"], "go": ["yes", "no", "yes"]}
MARKDOWN = "| sky | road | go |\n{}\n| sun | dry | yes |\n| fog | wet | no |\n| sun | wet | {} |\n"
ROWS = "sun dry yes\nfog wet no\nsun wet yes\n"


def read(text, **options):
    return c45.read_table(text, **options).to_dict("list")


@pytest.mark.parametrize("name", ["BMI", "ID3", "MZ", "OTTO", "PAR1", "GIF89a", "8BPS"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "gbk"])
@pytest.mark.filterwarnings("ignore:The encoding is a guess")
def test_a_first_name_that_is_a_file_s_signature(name, encoding):
    text = f"{name},年龄,糖尿病\n" + "22.5,青年,没有\n31,老年,患有\n" * 5
    table = read(io.BytesIO(text.encode(encoding)))
    assert list(table) == [name, "年龄", "糖尿病"]
    assert table[name] == [22.5, 31] * 5


@pytest.mark.parametrize("cell", [":--:", ":-:", "--", ":-", "-:", "-", " :-: ", "—"])
@pytest.mark.parametrize("title", ["", "## My days\n\n"])
def test_any_markdown_rule(cell, title):
    text = title + MARKDOWN.format(f"|{cell}" * 3 + "|", "yes")
    assert read(text) == DAYS
    assert read(text, separator="|") == DAYS
    assert read("\n".join(line.strip("| ") for line in text.split("\n"))) == DAYS


@pytest.mark.parametrize("rule", ["", "--|--\n", ":-:|:-:\n", "|-|-|\n"])
def test_a_row_of_minus_signs_is_no_rule(rule):
    assert read(f"a|y\n{rule}-|-\n+|-\n-|+\n") == {"a": [*"-+-"], "y": [*"--+"]}


@pytest.mark.parametrize("cell", ["**yes**", "*yes*", "__yes__", "_yes_", "`yes`", "***yes***"])
def test_markdown_s_emphasis(cell):
    assert read(MARKDOWN.format("|---|---|---|", cell).replace("go", "**go**")) == DAYS


@pytest.mark.parametrize("cell", ["***", "*****", "A*", "2*3*4", "a_b_c", "*a* or *b*"])
def test_stars_that_are_no_emphasis(cell):
    assert read(MARKDOWN.format("|---|---|---|", cell))["go"] == ["yes", "no", cell]


@pytest.mark.parametrize(
    "dots", ["...", "| ... | ... | ... |", "| … | | |", "……", "|D14|…|…|", "| ⋮ | ⋮ | ⋮ |"]
)
def test_a_row_of_dots(dots):
    text = MARKDOWN.format("|---|---|---|", "yes")
    assert read(text + dots) == DAYS
    assert read(text.replace("| fog", f"{dots}\n| fog")) == DAYS


@pytest.mark.parametrize(
    "text",
    [
        "['sky','road','go'],\n['sun','dry','yes'],\n['fog','wet','no']",
        "sky,road,go\n['sun','dry','yes'],\n['fog','wet','no'],",
        'data = [\n    ["sun", "dry", "yes"],  # 1\n    ["fog", "wet", "no"],\n]',
        "[['sun', 'dry', 'yes'],\n ['fog', 'wet', 'no']]",
        "dataSet = [[1, 1, 'yes'],\n           [1, 0, 'no']]",
        "[sun, dry, yes]\n[fog, wet, no]",
        "('sun', 'dry', 'yes'),\n('fog', 'wet', 'no'),",
        "{'sky': 'sun', 'go': 'yes'},\n{'sky': 'fog', 'go': 'no'},",
    ],
)
def test_rows_of_python_are_named(text):
    with pytest.raises(ValueError, match=r"Python code, such as .*(yes|go).*Take out the brackets"):
        read(text)


def test_brackets_that_are_no_python():
    table = read("(Quinlan, 1986)\nage;y;pay\n[0,10);no;[1,2]\n[10,20);yes;[1,2]\n")
    assert table == {"age": ["[0,10)", "[10,20)"], "y": ["no", "yes"], "pay": ["[1,2]"] * 2}


def test_a_title_above_cells_divided_by_spaces():
    assert read("Days\nsky road go\n" + ROWS) == DAYS
    with pytest.raises(ValueError, match="3 cells, but line 1 has 4"):
        read("My days in May\nsky road go\n" + ROWS)


def test_a_name_with_a_space_is_blamed_and_can_be_mended():
    text = "Sky Road Go Out\n" + ROWS
    with pytest.raises(ValueError, match=r"has 3 cells, but line 1 has 4.*quotation marks"):
        read(text)
    with pytest.raises(ValueError, match="4 cells, but line 2 has 3"):
        read("Sky Road Go Out\nsun dry yes")
    right = dict(zip(["Sky", "Road", "Go Out"], DAYS.values(), strict=True))
    assert read(text, header=1, names=list(right)) == right
    assert read(text, names=list(right)) == right
    assert read(text.replace("Go Out", '"Go Out"')) == right


@pytest.mark.parametrize(
    ("text", "names", "message"),
    [
        ("4\n2\nsky,road\nsun,dry,yes", [*"abc"], "line 4, a row has 3 cells, but line 3 has 2"),
        ("p,q,Y\np,q,r,N\np,q,N\nq,q,N", [*"abc"], "line 1, a row has 3 cells, but line 2 has 4"),
        ("a,b,c\n90,000,p,Y\n80,000,q,N", None, 'line 1 has 3.*"90,000"'),
        ("|a|y|\n|-|-|\n|p|Y|\n|p|q|N|\n|q|N|", None, "a row has 2 cells, but line 4 has 3"),
    ],
)
def test_the_odd_line_is_blamed(text, names, message):
    with pytest.raises(ValueError, match=message):
        read(text, names=names)


@pytest.mark.parametrize("separator", ",\t ")
def test_a_chinese_comma_inside_a_cell_divides_nothing(separator):
    text = "天气 去\n晴\uff0c热 是\n雨\uff0c冷 否\n晴\uff0c热 是\n".replace(" ", separator)
    assert read(text)["天气"] == ["晴\uff0c热", "雨\uff0c冷", "晴\uff0c热"]
