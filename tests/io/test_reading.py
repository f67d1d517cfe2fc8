"""Files as people save them give the clean file's table, or a message that names the cause."""

import io
import itertools
import random
import zipfile

import openpyxl
import pandas as pd
import pytest

import c45teach as c45
from c45teach._io import files, workbooks

TABLES = {
    "golf": c45.datasets.golf().reset_index(drop=True),
    "watermelon": c45.datasets.watermelon("3.0").reset_index(drop=True),
}


def csv(table, **options):
    return table.to_csv(index=False, **{"lineterminator": "\n", **options})


def arff(table):
    kinds = {
        name: "numeric"
        if column.dtype.kind in "if"
        else "{" + ", ".join(sorted({*map(str, column)})) + "}"
        for name, column in table.items()
    }
    head = "".join(f"@attribute\t{name} {kind}\n" for name, kind in kinds.items())
    return f"% a comment\n@relation r\n{head}@data\n{csv(table, header=False)}"


WAYS = {
    "clean": csv,
    "decimal commas": lambda t: csv(t, sep=";", decimal=",", float_format="%.3f"),
    "quoted decimal commas": lambda t: csv(t, decimal=",", quoting=1),
    "tabs": lambda t: csv(t, sep="\t"),
    "bars": lambda t: csv(t, sep="|"),
    "single spaces": lambda t: csv(t, sep=" "),
    "aligned": lambda t: t.to_string(index=False),
    "spaces and decimal commas": lambda t: csv(t, sep=" ", decimal=","),
    "spaces and tabs": lambda t: csv(t, sep=" ").replace(" ", "\t", 9),
    "Markdown": lambda t: "".join(
        f"| {line} |\n" for line in csv(t, sep="|").replace("\n", "\n---|:---:\n", 1).splitlines()
    ),
    "BOM": lambda t: csv(t).encode("utf-8-sig"),
    "UTF-16": lambda t: csv(t, sep="\t", lineterminator="\r\n").encode("utf-16"),
    "CRLF": lambda t: csv(t, lineterminator="\r\n"),
    "Chinese commas": lambda t: csv(t, sep="\uff0c"),
    "Chinese commas and spaces": lambda t: csv(t).replace(",", "\uff0c "),
    "Chinese commas in the rows": lambda t: csv(t.head(0)) + csv(t, sep="\uff0c", header=False),
    "some Chinese commas": lambda t: csv(t).replace(",", "\uff0c", 11),
    "Chinese list commas": lambda t: csv(t, sep="、"),
    "wide spaces": lambda t: csv(t, sep="\u3000"),
    "fenced": lambda t: f"```csv\n{csv(t)}```\n",
    "DOS": lambda t: csv(t, lineterminator="\r\n") + "\x1a",
    "CR": lambda t: csv(t, lineterminator="\r"),
    "blank rows": lambda t: "\n" + csv(t).replace("\n", "\n\n,,,,\n  \n"),
    "title": lambda t: "My table\n\n" + csv(t),
    "padded title": lambda t: "My table" + "," * (t.shape[1] - 1) + "\n" + csv(t),
    "spaces": lambda t: csv(t).replace(",", " ,  ").replace("\n", " \n"),
    "spaces and quotes": lambda t: csv(t, quoting=1).replace(",", " , "),
    "empty columns": lambda t: "".join(f",{line},,\n" for line in csv(t).splitlines()),
    "Excel's hint": lambda t: "sep=;\n" + csv(t, sep=";"),
    "all at once": lambda t: ("Title\r\n" + csv(t, sep=";", decimal=",")).encode("utf-16"),
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="my 表.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return c45.read_table(tmp_path / name, **options)

    return read


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", TABLES)
def test_saved_another_way(read, name, way):
    pd.testing.assert_frame_equal(read(WAYS[way](TABLES[name])), TABLES[name])


@pytest.mark.parametrize("name", TABLES)
def test_arff_and_excel_give_the_same_tree(read, tmp_path, name):
    table, target = TABLES[name], TABLES[name].columns[-1]
    table.to_excel(tmp_path / "t.xlsx", index=False, startrow=2, startcol=1)
    copies = [c45.read_table(tmp_path / "t.xlsx"), read(arff(table), "t.arff")]
    copies.append(read(arff(table).replace("\n", "\r"), "t.txt"))
    assert {str(c45.fit(copy, target)) for copy in copies} == {str(c45.fit(table, target))}


def column(*cells):
    return "x;y\n" + "".join(f"{cell};k\n" for cell in cells)


@pytest.mark.parametrize(
    "gap", ["?", "", "NA", "N/A", "n/a", "NaN", "#N/A", "#DIV/0!", "Unknown", "-"]
)
def test_gaps_among_numbers(read, gap):
    assert read(column(1.5, gap, 3))["x"].fillna(-1).tolist() == [1.5, -1, 3]


def test_none_is_a_category(read):
    assert read(column("None", "Some", "?", "None"))["x"].fillna("gap").tolist() == [
        *("None", "Some", "gap", "None")
    ]


def test_na_among_words_is_announced_and_can_be_kept(read):
    with pytest.warns(UserWarning, match=r"'NA' on line 3.*unknown="):
        assert read(column("EU", "NA", "EU"))["x"].isna().sum() == 1
    assert read(column("EU", "NA", "EU"), unknown=["?"])["x"].tolist() == ["EU", "NA", "EU"]
    assert read(column(5, -999, 7), unknown=[-999])["x"].isna().tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (['"1,234.5"', "−2"], [1234.5, -2]),
        (["1.234,5", "2"], [1234.5, 2]),
        (["1\u202f234,5", "2"], [1234.5, 2]),
        (["1,234,567", "1,000"], [1234567, 1000]),
        (["85%", "9.5 %"], [85, 9.5]),
        (["$1.50", "-$2"], [1.5, -2]),
        (["1e3", "1.5E-120"], [1000, 1.5e-120]),
    ],
)
def test_numbers_as_people_write_them(read, cells, numbers):
    assert read(column(*cells))["x"].tolist() == numbers


@pytest.mark.parametrize("mark", ".,")
def test_an_unclear_mark_is_not_guessed(read, mark):
    content = column(f"1{mark}234", f"2{mark}500")
    with pytest.raises(ValueError, match=r"'x' has '1.234' on line 2.*decimal="):
        read(content)
    other = ".,".replace(mark, "")
    assert read(content, decimal=mark)["x"].tolist() == [1.234, 2.5]
    assert read(content, decimal=other)["x"].tolist() == [1234, 2500]


def test_a_stray_word_among_numbers(read):
    with pytest.warns(UserWarning, match=r"'x'.*'warm' on line 4 \(row 3\)"):
        assert read(column(70, 75, "warm", 70))["x"].fillna(0).tolist() == [70, 75, 0, 70]
    with pytest.warns(UserWarning, match=r"'3\+'.*kept as text"):
        assert "3+" in read(column(*[0, 1, 2, "3+"] * 5))["x"].tolist()


def test_codes_keep_their_zeros(read):
    with pytest.warns(UserWarning, match="looks like a code"):
        assert read(column("007", "010", "007"))["x"].tolist() == ["007", "010", "007"]


@pytest.mark.parametrize("slip", ["sunny", "SUNNY", "Sunny.", "\uff33unny"])
def test_spellings_are_merged_with_a_warning(read, slip):
    with pytest.warns(UserWarning, match=r"read as 'Sunny'.*keep_case=True"):
        assert set(read(column(slip, "Sunny", "Sunny"))["x"]) == {"Sunny"}


@pytest.mark.parametrize("cells", [["AA", "Aa", "aa"], ["RrYy", "rryy", "RRYY"], ["Na", "K", "Cl"]])
def test_genotypes_and_elements_are_kept(read, cells):
    assert read(column(*cells * 2))["x"].tolist() == cells * 2


def test_any_spellings_can_be_kept_apart(read):
    assert read(column("Co", "CO", "Co"), keep_case=True)["x"].tolist() == ["Co", "CO", "Co"]


@pytest.mark.parametrize("cells", [["a", "b", "c", "d"], [1, 2, 3, 4], [13, 12, 11, 10]])
def test_an_id_is_pointed_out(read, cells):
    with pytest.warns(UserWarning, match="'x' looks like an ID"):
        assert read("x,a,y\n" + "".join(f"{cell},p,k\n" for cell in cells))["x"].tolist() == cells


@pytest.mark.parametrize(
    ("name", "is_id"), [("age", False), ("x", False), ("Day", True), ("RID", True), ("编号", True)]
)
def test_shuffled_numbers_are_an_id_only_by_their_name(name, is_id):
    numbers = random.Random(0).sample(range(1, 19), 18)
    table = pd.DataFrame({name: numbers, "a": [*"pq"] * 9, "y": [*"YNN"] * 6})
    assert ("like an ID" in str(c45.check_table(table, "y"))) == is_id
    if not is_id:
        assert c45.read_table(csv(table))[name].tolist() == numbers  # with no warning


def test_a_table_s_only_attribute_may_count_from_1(read):
    content = "hours,passed\n" + "".join(f"{n},{n > 4}\n" for n in range(1, 9))
    assert "No traps found." in str(c45.check_table(read(content), "passed"))
    with pytest.warns(UserWarning, match="'id' looks like an ID"):
        read(content.replace("hours", "id"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (csv(TABLES["golf"]) + "Total,1030,1124,,\n", "line 16.*totals"),
        (csv(TABLES["golf"]) + csv(TABLES["golf"].head(0)), "line 16.*repeat the header"),
        (csv(TABLES["golf"]) + "TOTAL,1030,1124,14,9\nAverage,73.6,80,,\n", "line 1[67].*totals"),
        (csv(TABLES["golf"]) + "Total,,,,\n", "line 16.*totals"),
        (csv(TABLES["golf"]) + "Source: Quinlan,,,,\n", "line 16.*footnote"),
        (csv(TABLES["golf"]) + "\n* in degrees\n注：摘自教材\n", "line 1[78].*footnote"),
        ("Exported,2020\n" + csv(TABLES["golf"]), "line 2 as the header"),
    ],
)
def test_lines_that_are_not_data_are_left_out_with_a_warning(read, content, message):
    with pytest.warns(UserWarning, match=message):
        pd.testing.assert_frame_equal(read(content), TABLES["golf"])


def test_arff_keeps_its_declarations(read):
    table = read(
        "@RELATION r\n@ATTRIBUTE sky { 'light rain', clear, None }\n@ATTRIBUTE n INTEGER\n"
        "@ATTRIBUTE day DATE \"yyyy\"\n@DATA\nclear,1.5,2020\n'light rain',?,2020\n",
        "t.arff",
    )
    assert table["sky"].cat.categories.tolist() == ["light rain", "clear", "None"]
    assert table["n"].fillna(0).tolist() == [1.5, 0]


def test_workbooks_with_several_sheets_merged_cells_and_formulas(tmp_path):
    book = openpyxl.Workbook()
    for row in [["a", "y"], ["p", "Y"], [None, "N"]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.create_sheet("二").append(["n", "y"])
    book["二"].append([5, "Y"])
    book.save(path := tmp_path / "t.xlsx")
    with pytest.warns(UserWarning, match="二.*sheet="):
        assert c45.read_table(path)["a"].tolist() == ["p", "p"]
    assert [c45.read_table(path, sheet=s)["n"].item() for s in ("二", 1)] == [5, 5]
    with pytest.raises(ValueError, match="no sheet 'three'"):
        c45.read_table(path, sheet="three")
    book["二"].append(["=1+1", "N"])
    book.save(path)
    with pytest.warns(UserWarning, match="no saved result, as in cell A3"):
        c45.read_table(path, sheet=1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("a,b,y\n", "no rows"),
        ("a,b,y\n1,2,Y\n\n1,2\n1,2,N\n", "3 cells, but line 4 has 2"),
        ("a,b,y\n1,2,Y\n1,2,5,N\n1,2,N\n", "3 cells, but line 3 has 4"),
        ('a,y\np,Y\nq,"N\np,Y\n', "line 3 opens a quotation mark"),
        ('a,y\np,Y\nq,"N', "line 3 opens a quotation mark"),
        ('a,b,y\np,"q,Y\np,q,N\np,"r,Y\n', "line 2 opens a quotation mark"),
        ('a,b,y\np,q,Y\np,",N\nr,",Y\n', "line 3 opens a quotation mark"),
        ('a,y\np,Y\nq,"\nr,"\n', "line 3 opens a quotation mark"),
        ("a,a,y\n1,2,Y\n", "names two columns 'a'.*header=False"),
        (csv(TABLES["golf"], sep="~"), "only one column.*separator="),
        ("a b y\n1 p Y\n2 light rain N\n1 p N\n", "3 cells, but line 3 has 4"),
        ('[{"a": 1, "y": 2},\n{"a": 1, "y": 2}]', "not a table"),
        ("<!DOCTYPE html>\n<p>a,b</p>", "not a table"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "not an Excel workbook"),
        (b"\x89PNG\r\n\x1a\n" + bytes(600), "not a table"),
        ("@relation r\n@attribute a {p}\n@attribute y {Y}\n@data\np,Y\nq,Y\n", "q.*line 6"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_file_is_refused_with_its_cause(read, content, message):
    with pytest.raises(ValueError, match=f"Cannot read my 表.csv: .*{message}"):
        read(content)


def test_other_things_that_are_not_tables(tmp_path):
    with pytest.raises(FileNotFoundError, match="does not exist"):
        c45.read_table(tmp_path / "missing.csv")
    with zipfile.ZipFile(path := tmp_path / "t.docx", "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    with pytest.raises(ValueError, match="not an Excel workbook"):
        c45.read_table(path)


def test_size_limits(tmp_path, monkeypatch):
    with (path := tmp_path / "big.csv").open("wb") as file:
        file.truncate(files.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 200 MB"):
        c45.read_table(path)
    TABLES["golf"].to_excel(path := tmp_path / "t.xlsx")
    monkeypatch.setattr(workbooks, "MAX_UNZIPPED", 1000)
    with pytest.raises(ValueError, match="unzips to over"):
        c45.read_table(path)


def test_overrides(read):
    golf = TABLES["golf"]
    pd.testing.assert_frame_equal(read(csv(golf, sep=" "), separator=" "), golf)
    pd.testing.assert_frame_equal(read("a,b,c,d,e\n" + csv(golf), header=2), golf)
    assert read("a,y\nщи,Y\n".encode("koi8-r"), encoding="koi8-r")["a"].item() == "щи"
    with pytest.raises(ValueError, match="not valid utf-8"):
        read(csv(TABLES["watermelon"]).encode("gbk"), encoding="utf-8")


def test_an_encoding_can_be_given(read):
    content = ("a,price\n" + "x,£1.50\n" * 200).encode("cp1252")
    with pytest.warns(UserWarning, match=r"encoding is a guess.*cp1252"):
        read(content)
    assert set(read(content, encoding="cp1252")["price"]) == {1.5}
    with pytest.raises(ValueError, match="such as cp1252"):
        read(content, encoding="ansi-ish")


def test_average_can_be_an_ordinary_value(read):
    assert len(read("rating,n,y\nGood,1,y\nAverage,2,n\nGood,4,y\nAverage,,n\n")) == 4


def test_a_workbook_s_own_numbers_are_never_guessed_at(tmp_path):
    book = openpyxl.Workbook()
    for row in [["a", "b", "c"], [1.234, "1,5", 0.85]]:
        book.active.append(row)
    book.active["C2"].number_format = "0%"
    book.save(tmp_path / "t.xlsx")
    assert c45.read_table(tmp_path / "t.xlsx").iloc[0].tolist() == [1.234, 1.5, 85]


def test_text_that_reads_like_a_workbook_s_number_is_still_text():
    book = openpyxl.Workbook()
    for row in [["number", "text"], [1.234, "1.234"]]:
        book.active.append(row)
    book.save(file := io.BytesIO())
    assert c45.read_table(io.BytesIO(file.getvalue()), decimal=",").iloc[0].tolist() == [
        1.234,
        1234,
    ]


def test_an_accent_far_into_a_file(read):
    assert read("a,y\n" + "plain,Y\n" * 60_000 + "café,N\n")["a"].iloc[-1] == "café"


@pytest.mark.parametrize(
    "content",
    [
        csv(TABLES["golf"], header=False),
        csv(TABLES["golf"], header=False, sep=" "),
        csv(TABLES["watermelon"], header=False),
        csv(c45.datasets.votes(), header=False, na_rep="?"),
        "low,low,2,no\nlow,high,4,yes\n",
        "5.1,3.5,a\n4.9,3.0,b\n",
        "5.1,3.5,a\n4.9,3.0,b\n4.7,3.2,b\n",
        "1,2,3\n4,5,6\n",
        "foggy,?,no\nrainy,80,yes\nsunny,70,yes\nrainy,60,no\n",
        "p,q,Y\np,q,Y\nq,q,N\np,r,Y\n",
    ],
    ids=lambda content: content[:12],
)
def test_a_file_with_no_header(read, content):
    with pytest.warns(UserWarning, match=r"Line 1 looks like data.*names=.*header=1"):
        table = read(content)
    assert len(table) == content.count("\n")
    assert table.columns[[0, 2]].tolist() == ["column 1", "column 3"]
    pd.testing.assert_frame_equal(read(content, header=False), table)
    names = [f"n{i}" for i in range(table.shape[1])]
    pd.testing.assert_frame_equal(read(content, names=names), table.set_axis(names, axis=1))


def test_names_and_header_together(read):
    content, names = "a,b,y\n1,p,Y\n", ["A", "B", "Y"]
    assert read(content, names=names, header=1).to_dict("list") == {
        "A": [1],
        "B": ["p"],
        "Y": ["Y"],
    }
    assert read(content, names=names)["A"].tolist() == [1]
    assert read("1,,\n2,p,Y\n", header=False)["column 1"].tolist() == [1, 2]
    assert list(read("1,p,Y\n", names=pd.Index(names))) == names
    assert read("1,p,\n2,q,\n", names=names)["Y"].isna().all()
    for wrong in (["a", "b"], ["a", "a", "y"], "aby"):
        with pytest.raises(ValueError, match="names= must list 3 different names"):
            read(content, names=wrong)
    with pytest.raises(ValueError, match="header=0 must be False, or the number, from 1"):
        read(content, header=0)


def test_a_header_of_years_is_taken_with_a_warning(read):
    with pytest.warns(UserWarning, match=r"line 1 as the header.*header=False"):
        assert [*read("2019,2020,class\n5,3,p\n4,8,p\n")] == ["2019", "2020", "class"]


def test_a_slip_in_the_first_row_does_not_make_it_a_header_unsaid(read):
    with pytest.warns(UserWarning, match=r"line 1 as the header.*header=False"):
        read(csv(TABLES["golf"], header=False).replace("85", "about 85", 1))


def test_a_cover_sheet_is_refused_and_the_other_sheets_are_named(tmp_path):
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        TABLES["golf"][["Outlook"]].to_excel(book, sheet_name="Cover", index=False)
        TABLES["golf"].to_excel(book, sheet_name="Days", index=False)
    with (
        pytest.warns(UserWarning, match=r"'Days'.*sheet="),
        pytest.raises(ValueError, match="only one column"),
    ):
        c45.read_table(tmp_path / "t.xlsx")


def test_a_header_that_names_only_the_class(read):
    table = read(",,,y\np,q,1,Y\nq,q,2,N\n")
    assert [*table] == ["column 1", "column 2", "column 3", "y"]
    assert table["y"].tolist() == ["Y", "N"]


def test_aligned_cells_may_hold_single_spaces(read):
    table = read("Sky         Play Golf\nlight rain  no\nsun         yes\n")
    assert table.to_dict("list") == {"Sky": ["light rain", "sun"], "Play Golf": ["no", "yes"]}


@pytest.mark.parametrize(
    "content",
    [
        "sky\t\tn\ty\nsun\t\t1\ta b\novercast\t2\tc\nsun\t\t3\tc\n",
        'sky        n\ty\nsun        1\t"a b"\novercast   2\tc\nsun        3\tc\n',
        ",,May\nsky,n,y\nsun,1,a b\novercast,2,c\nsun,3,c\n",
    ],
)
def test_tabs_that_align_and_a_title_on_the_right(read, content):
    right = {"sky": ["sun", "overcast", "sun"], "n": [1, 2, 3], "y": ["a b", "c", "c"]}
    assert read(content).to_dict("list") == right


def test_spaces_in_cells_do_not_divide_a_csv(read):
    assert read("Three word title\nthe sky, y\nlight rain, no\nhot sun, yes\n").shape == (2, 2)


def test_a_pasted_table_and_open_files(tmp_path):
    golf = TABLES["golf"]
    (tmp_path / "t.csv").write_text(csv(golf))
    golf.to_excel(tmp_path / "t.xlsx", index=False)
    indented = "\n    " + csv(golf, sep=" ").replace("\n", "\n    ")
    with (tmp_path / "t.csv").open() as text, (tmp_path / "t.xlsx").open("rb") as book:
        for source in (csv(golf), indented, io.StringIO(csv(golf)), text, book):
            pd.testing.assert_frame_equal(c45.read_table(source), golf)
    with pytest.raises(ValueError, match=r"Cannot read the table: .*line 3"):
        c45.read_table("a,y\n1,p\n1,2,p\n1,q\n")


@pytest.mark.parametrize("path", ["my days, 2024.csv", "data\new\table.csv", "golf", "golf.csv\n"])
def test_a_mistyped_path_is_no_pasted_table(path):
    with pytest.raises(FileNotFoundError, match="does not exist"):
        c45.read_table(path)


@pytest.mark.parametrize("word", ["10²", "1½", "①", "5$5"])
def test_what_only_resembles_a_number_is_text(read, word):
    assert read(column(word, word))["x"].tolist() == [word, word]


@pytest.mark.parametrize("cells", [["85%", "0.85"], ["$5", "€5"], ["$5", "5%"]])
def test_numbers_in_two_units_are_refused(read, cells):
    with pytest.raises(ValueError, match=r"'x' has .* in one unit") as caught:
        read(column(*cells))
    assert all(repr(cell) in str(caught.value) for cell in cells)


@pytest.mark.parametrize(
    ("cells", "right"), [(["85%", "90", "0", "0.5%"], [85, 90, 0, 0.5]), (["$5", "0.5"], [5, 0.5])]
)
def test_a_unit_need_not_be_repeated(read, cells, right):
    assert read(column(*cells))["x"].tolist() == right


def test_numbers_with_a_unit_in_words_are_announced(read):
    with pytest.warns(UserWarning, match="'70 kg'.*kept as text"):
        read(column("70 kg", "80 kg", "65 kg", "70 kg"))


@pytest.mark.parametrize(
    ("cells", "is_id"),
    [(["125K", "100K", "70K", "95K"], False), (["1号", "2号", "3号", "4号"], True)],
)
def test_numbers_with_a_unit_are_an_id_only_if_they_count_the_rows(read, cells, is_id):
    text = "x,sky,y\n" + "".join(f"{cell},sun,a\n" for cell in cells)
    with pytest.warns(UserWarning, match="Column 'x'") as warnings:
        read(text)
    assert any("like an ID" in str(warning.message) for warning in warnings) == is_id


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a;x\n1,5;1.250\n", "'x' has '1.250'.*read as 1250.*decimal="),
        ('a,x\n1.5,"1,250"\n', "'x' has '1,250'.*read as 1250.*decimal="),
    ],
)
def test_a_mark_that_another_column_contradicts_is_announced(read, content, message):
    with pytest.warns(UserWarning, match=message):
        read(content)


def test_a_mark_that_can_only_be_decimal_needs_no_warning(read):
    assert read('a,x\n1.5,"1,2"\n').iloc[0].tolist() == [1.5, 1.2]


@pytest.mark.parametrize("way", ["tabs", "Markdown", "clean", "single spaces"])
def test_thousands_commas_are_read_rightly_or_asked_about(read, way):
    table = pd.DataFrame({"income": ["90,000", "125,000", "950"], "y": [*"YNN"]})
    with pytest.raises(ValueError, match=r"'90,000' on line.*thousands separator.*decimal='\.'"):
        read(WAYS[way](table))
    assert read(WAYS[way](table), decimal=".")["income"].tolist() == [90_000, 125_000, 950]
    table.loc[2, "income"] = "1,200,000"
    assert read(WAYS[way](table))["income"].tolist() == [90_000, 125_000, 1_200_000]


def test_half_numbers_are_not_mostly_numbers(read):
    assert read(column(1, 1, "p", "q"))["x"].tolist() == ["1", "1", "p", "q"]


@pytest.mark.parametrize(
    ("value", "style", "right"),
    [
        (3, '0"%"', 3),
        (3, "0\\%", 3),
        (0.07, "0.0%", 7),
        (0.1 + 0.7, "0.00", pytest.approx(0.8)),
        (1.25, "#,##0.000", 1.25),
        (10**15, "0", 10**15),
    ],
)
def test_a_workbook_s_number_formats(value, style, right):
    book = openpyxl.Workbook()
    for row in [["x", "text"], [value, "1,5"]]:
        book.active.append(row)
    book.active["A2"].number_format = style
    book.save(file := io.BytesIO())
    assert c45.read_table(io.BytesIO(file.getvalue()))["x"].item() == right


def test_a_hidden_sheet_is_read_only_when_asked_for(tmp_path):
    book = openpyxl.Workbook()
    for page, name in [(book.active, "hidden"), (book.create_sheet("shown"), "shown")]:
        page.append([name, "y"])
        page.append([5, "Y"])
    book["Sheet"].sheet_state, book.active = "hidden", 1
    book.save(path := tmp_path / "t.xlsx")
    assert c45.read_table(path).columns[0] == "shown"
    assert c45.read_table(path, sheet=0).columns[0] == "hidden"


@pytest.mark.parametrize("seed", range(40))
def test_random_numbers_in_random_styles(seed):
    rng = random.Random(seed)
    mark, group = rng.choice([(".", ","), (",", "."), (",", "\u202f"), (".", "'"), (".", "")])
    minus = rng.choice("-−")
    before, after = rng.choice([("", ""), ("$", ""), ("", " €"), ("", "%")])
    cents = [rng.randint(-(10**size), 10**size) for size in range(1, 12)]
    style = str.maketrans({".": mark, ",": group})
    cells = [f"{minus * (n < 0)}{before}{abs(n) / 100:,.2f}{after}".translate(style) for n in cents]
    assert c45.read_table(column(*cells))["x"].tolist() == [n / 100 for n in cents]


@pytest.mark.parametrize("seed", range(60))
def test_random_tables_in_random_layouts(seed):
    rng = random.Random(seed)
    words = rng.sample(["sun", "light rain", "a,b", "c;d", 'say "hi"', "晴", "x|y", "kid's"], 3)
    kinds = [[0.5, 12.25, -3.75], words]
    rows = rng.randint(8, 30)
    columns = [kinds[0], *rng.choices(kinds, k=rng.randint(1, 5))]
    table = pd.DataFrame({f"c{i}": rng.choices(c, k=rows) for i, c in enumerate(columns)})
    separator, title = rng.choice([(" ", ""), *itertools.product(",;\t|", ["", "My table\n"])])
    text = csv(table, sep=separator, lineterminator=rng.choice(["\n", "\r\n"]))
    pd.testing.assert_frame_equal(c45.read_table(title + text), table)
