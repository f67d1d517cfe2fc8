"""Drawings and plots show what the tree does, in the user's own words."""

import re
import shutil
import subprocess
import sys
from html import unescape
from xml.etree import ElementTree

import graphviz
import numpy as np
import pandas as pd
import pytest

import c45teach as c45
from c45teach._draw.graphs import lay_out
from c45teach._draw.palette import PALETTE
from c45teach._draw.trees import diagram
from c45teach._render.blocks import Box
from tests.explain.test_showing import COLUMN, VALUES, odd_table
from tests.helpers import letters, picture_in, svg_texts
from tools.benchmark import noisy_table

GOLF = c45.datasets.golf()
TREE = c45.fit(GOLF, "PlayGolf")


@pytest.fixture(params=["bundled", "dot"])
def engine(request, monkeypatch):
    lay_out.cache_clear()
    if request.param == "bundled":
        monkeypatch.setenv("PATH", "")
    elif not shutil.which("dot"):
        pytest.skip("dot is not on PATH; the conda environment has it")


@pytest.mark.usefixtures("engine")
def test_values_are_drawn_as_typed():
    tree = c45.fit(odd_table(), "y", settings=c45.ID3)
    assert {*VALUES, f"{COLUMN}?", "<b>", "$$"} <= set(svg_texts(tree.to_svg()))
    titled = c45.side_by_side(tree, TREE, titles=[r"<a> \G", "&"])
    assert {r"<a> \G", "&", "Outlook?"} <= set(svg_texts(titled.to_svg()))


@pytest.mark.usefixtures("engine")
def test_blank_long_and_unprintable_values_can_be_drawn():
    table = pd.DataFrame({"a": ["", "a\nb", "\x01", "x" * 20_000], "y": list("YNYN")})
    texts = svg_texts(c45.fit(table, "y", settings=c45.ID3).to_svg())
    assert {"a b", r"\x01"} <= set(texts)
    assert sum(text.count("x") for text in texts) == 20_001


def test_plots_keep_names_as_typed():
    search = c45.threshold_search(GOLF["Humidity"].rename("$a_b$ <湿度>"), ["_x", "$y$"] * 7)
    words = {text.partition(" ≤ ")[0] for text in svg_texts(search.plot().to_svg())}
    assert {"$a_b$ <湿度>", "_x", "$y$"} <= words


@pytest.mark.usefixtures("engine")
def test_chinese_text_is_inside_its_box():
    svg = c45.fit(letters(天气="晴晴雨雨", y=["去", "去", "不去", "不去"]), "y").to_svg()
    assert {"天气?", "晴", "雨", "去", "不去"} <= set(svg_texts(svg))
    for node in ElementTree.fromstring(svg).findall(".//{*}g[@class='node']"):
        outlines = " ".join(shape.get("points", "") + shape.get("d", "") for shape in node)
        edges = [float(x) for x in re.findall(r"(-?[\d.]+),", outlines)]
        for text in node.findall("{*}text"):
            ems = sum(1 if ord(c) > 255 else 0.45 for c in text.text)
            assert ems * float(text.get("font-size")) <= max(edges) - min(edges)


@pytest.mark.usefixtures("engine")
def test_saving(tmp_path):
    for picture in [TREE, TREE.threshold_search("Temperature").plot()]:
        for ending, start in [("svg", b"<?xml"), ("PNG", b"\x89PNG"), ("pdf", b"%PDF")]:
            picture.save(path := tmp_path / f"my 树.{ending}")
            assert path.read_bytes().startswith(start)
    with pytest.raises(ValueError, match=r"\.svg, \.png or \.pdf"):
        TREE.save(tmp_path / "tree.jpg")


@pytest.mark.usefixtures("engine")
def test_the_graph_displays_and_equal_leaves_are_separate_nodes(capfd):
    graph = TREE.to_graphviz()
    assert isinstance(graph, graphviz.Digraph)
    bundle = graph._repr_mimebundle_()
    assert bundle["image/svg+xml"].count('class="node"') == TREE.size == 8
    assert picture_in(bundle["text/html"]) == bundle["image/svg+xml"]
    assert bundle["text/plain"] == str(TREE)
    assert capfd.readouterr().err == ""


def test_trees_and_plots_share_their_colours():
    for svg in [TREE.to_svg(), TREE.threshold_search("Temperature").plot().to_svg()]:
        assert all(colour.lower() in svg.lower() for colour in PALETTE[:2])


def test_a_highlight_marks_the_path_and_no_more():
    graph = TREE.draw(highlight=GOLF.loc[1])._graph.source
    assert re.findall(r"_(\d+):n \[color=\S+ penwidth", graph) == ["3", "7"]
    assert "40.0% of the row" in repr(TREE.draw(highlight=dict(GOLF.loc[1]) | {"Humidity": None}))


def lines_in(svg):
    """The path of each line, under the number of the node that it leads to."""
    edges = ElementTree.fromstring(svg).findall(".//{*}g[@class='edge']")
    return {
        int(re.findall(r"_(\d+)", e.find("{*}title").text)[1]): e.find("{*}path") for e in edges
    }


def texts_by_node(svg):
    nodes = ElementTree.fromstring(svg).findall(".//{*}g[@class='node']")
    return [[text.text for text in node.findall("{*}text")] for node in nodes]


def test_a_row_with_a_gap_divides_along_lines_as_thick_as_its_parts():
    days = GOLF.copy()
    days.loc[12, "Outlook"] = None
    picture = c45.fit(days, "PlayGolf").draw(highlight=days.loc[12])
    shares = {texts[1]: texts[0] for texts in texts_by_node(picture.to_svg()) if "/" in texts[0]}
    assert shares == {"Overcast": "3/13", "Rainy": "5/13", "Sunny": "5/13"}
    assert "Node 1: share 3/13, 23.1% of the row" in repr(picture)
    widths = [float(line.get("stroke-width", 0)) for line in lines_in(picture.to_svg()).values()]
    overcast, *others = sorted(filter(None, widths))
    assert [width / overcast for width in others] == pytest.approx([5 / 3] * 4, abs=0.01)


def test_a_share_below_the_root_counts_only_the_rows_there_that_have_a_value():
    days = GOLF.copy()
    days.loc[1, "Humidity"] = None
    tree = c45.fit(days[days["Outlook"] != "Rainy"].drop(columns="Temperature"), "PlayGolf")
    words = svg_texts(tree.draw(highlight=days.loc[1]).to_svg())
    assert [word for word in words if "/" in word] == ["2/4", "2/4"]


def test_a_share_is_of_all_the_rows_there_if_the_table_has_no_gap():
    words = svg_texts(TREE.draw(highlight=dict.fromkeys(GOLF)).to_svg())
    shares = ["2/5", "2/5", "3/5", "3/5", "4/14", "5/14", "5/14"]
    assert sorted(word for word in words if "/" in word) == shares


@pytest.mark.usefixtures("engine")
def test_fourteen_leaves_make_a_fan():
    svg = c45.fit(c45.datasets.golf(with_day=True), "PlayGolf", settings=c45.ID3).to_svg()
    slopes = []
    for _number, line in sorted(lines_in(svg).items()):
        x, y = np.array(re.findall(r"(-?[\d.]+),(-?[\d.]+)", line.get("d")), float).T
        slopes.append((y[-1] - y[0]) / (x[-1] - x[0]))
        assert y == pytest.approx(y[0] + slopes[-1] * (x - x[0]), abs=8)  # nearly straight
    assert slopes == sorted(slopes)
    assert slopes[-1] == pytest.approx(-slopes[0], rel=0.2)
    assert slopes[-1] < 2.5


def test_one_pruning_decision_is_drawn_with_its_estimates():
    votes = letters(vote="n" * 6 + "y" * 9 + "u", party="D" * 15 + "R")
    tree = c45.fit(votes, "party", settings=c45.TEXTBOOK.replace(prune=True))
    root, *leaves = texts_by_node(tree.draw_pruning().to_svg())
    of_leaves = [n * (1 - 0.25 ** (1 / n)) for n in (6, 1, 9)]  # none of them has an error
    assert [leaf[-1] for leaf in leaves] == [f"estimate: {errors:.3f}" for errors in of_leaves]
    assert root[2:] == [
        f"estimated errors as a tree: {sum(of_leaves):.3f}",
        "estimated errors as a leaf: 2.507",
        "now a leaf: D",
    ]
    assert "the test is kept" in svg_texts(TREE.draw_pruning("Rainy").to_svg())
    assert "estimate" not in repr(TREE.draw_pruning())


def test_a_big_tree_is_folded_and_can_be_opened():
    tree = c45.fit(noisy_table(16_000), "y")
    assert tree.size > 2000
    svg = tree.to_svg()
    drawn, words = svg.count('class="node"'), " ".join(svg_texts(svg))
    assert 7 <= drawn < 20
    assert f"{tree.size - drawn} nodes folded away" in words
    node = int(re.search(r"with tree\.draw\(at=(\d+)\)", tree._repr_mimebundle_()["text/html"])[1])
    assert f"{tree.explain(at=node).winner}?" in svg_texts(tree.draw(at=node).to_svg())
    assert tree.draw(levels=1).to_svg().count('class="node"') == 3
    assert len(str(tree).splitlines()) == tree.size - 1


def test_a_test_with_very_many_branches_is_folded():
    tree = c45.fit(letters(x=range(500), y="YN" * 250), "y", settings=c45.ID3)
    assert "480 nodes folded away.\nShow every branch with tree.draw(levels=1)." in repr(tree)
    assert "folded" not in repr(tree.draw(levels=1))


def test_a_saved_file_gives_no_advice_and_the_advice_saves_the_whole_tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tree = c45.fit(noisy_table(600), "y")
    tree.save("folded.svg")
    words = " ".join(svg_texts((tmp_path / "folded.svg").read_text(encoding="utf-8")))
    assert "folded away" in words
    assert "draw" not in words
    beneath = unescape(tree._repr_mimebundle_()["text/html"].rsplit("<img", 1)[1])
    advice = re.search(r"whole tree with (.*\))", beneath)[1]
    eval(advice.replace(".pdf", ".svg"))
    assert (tmp_path / "tree.svg").read_text(encoding="utf-8").count('class="node"') == tree.size


def test_a_subtree_is_headed_by_its_path_at_any_depth():
    tree = c45.fit(letters(x=range(8), y="YN" * 4), "y", settings=c45.TEXTBOOK)
    path = "Where x > 0.5 and x > 1.5 and x > 2.5 and x > 3.5 and x > 4.5"
    assert path in " ".join(svg_texts(tree.draw([">"] * 5).to_svg()))


@pytest.mark.usefixtures("engine")
def test_a_wide_tree_lies_on_its_side_and_reads_downwards():
    values = [f"{letter}: a value with a rather long name" for letter in "abcdefghijklmn"]
    tree = c45.fit(letters(a=values, y="YN" * 7), "y", settings=c45.ID3)
    svg = c45.side_by_side(tree, TREE, titles=["first", "second"]).to_svg()
    texts = {text.text: text for text in ElementTree.fromstring(svg).findall(".//{*}text")}
    downwards = [float(texts[text].get("y")) for text in ["first", *values]]
    assert downwards == sorted(set(downwards))
    assert float(texts["second"].get("x")) > float(texts[values[0]].get("x"))


@pytest.mark.usefixtures("engine")
@pytest.mark.parametrize(
    "picture",
    [
        lambda: c45.fit(noisy_table(1500), "y").draw(levels=99),
        lambda: c45.fit(c45.datasets.votes(), "party").draw_pruning(),
    ],
    ids=["on its side", "upright"],
)
def test_the_root_of_a_tree_that_scrolls_is_at_the_top_left(picture):
    svg = ElementTree.fromstring(picture().to_svg())
    _, _, width, height = map(float, svg.get("viewBox").split())
    root = svg.find(".//{*}g[{*}title='tree0_0']/{*}text")
    assert width > 1500
    assert float(root.get("x")) < 300
    assert height + float(root.get("y")) < 150  # Graphviz measures up from the bottom


WITHOUT_PANDAS = """
import sys
sys.modules.update(pandas=None, matplotlib=None)  # so that importing either fails
import c45teach
from c45teach._draw import graphs, plots
from c45teach._draw.trees import diagram
from c45teach._render.blocks import Box
from c45teach._engine.table import Column, Dataset

sys.modules.update(pygraphviz=None)
graphs.lay_out = lambda source, file_format: b'<svg width="99pt" height="99pt"/>'
table = Dataset([Column.of("sky", list("ppqq")), Column.of("y", list("YYNN"))])
print(c45teach.fit(table, "y").to_graphviz().source)
"""


def test_dot_is_written_without_pandas_and_laid_out_through_one_function():
    run = subprocess.run([sys.executable, "-c", WITHOUT_PANDAS], capture_output=True, text=True)
    assert "<B>sky?</B>" in run.stdout, run.stderr
    assert re.findall(r"tree0_(\d):s -> tree0_(\d)", run.stdout) == [("0", "1"), ("0", "2")]


def test_another_programs_tree_is_drawn_as_typed_with_its_marked_box():
    leaves = [Box(r"\N <a>", "yes (2)", []), Box("b & c", "no", [], marked=True)]
    figure = diagram(Box("", "sky?", leaves), "Theirs").blocks[1]
    assert figure.text == "sky?\n|   \\N <a>: yes (2)\n|   b & c: no  ←"
    assert sorted(svg_texts(figure.svg)) == sorted(["sky?", r"\N <a>", "yes (2)", "b & c", "no"])
    nodes = ElementTree.fromstring(figure.svg).findall(".//{*}g[@class='node']")
    marked = [node for node in nodes if node.find("*[@stroke='#d55e00']") is not None]
    assert [[text.text for text in node.findall("{*}text")] for node in marked] == [["b & c", "no"]]
