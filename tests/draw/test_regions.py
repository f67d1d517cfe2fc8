"""What a plot of regions shows, read back from its SVG with the help of its own tick labels."""

import itertools
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import c45teach as c45
from c45teach import live
from c45teach._render.document import Document
from tests.helpers import letters, nodes_of, picture_in, random_table, svg_texts

PENGUINS = c45.datasets.penguins()[["flipper_length_mm", "bill_length_mm", "species"]]
GOLF = c45.datasets.golf()


def noisy_days():
    rng = np.random.default_rng(0)
    days = pd.DataFrame({"t": rng.integers(50, 100, 200), "h": rng.integers(40, 100, 200)})
    plays = days["t"].between(62, 85) & (days["h"] <= 80)
    return days.assign(y=np.where(plays ^ (rng.random(200) < 0.15), "Yes", "No"))


class Seen:
    """A plot's rectangles and marks, in the units of its axes and the words of its key."""

    def __init__(self, svg):
        root = ElementTree.fromstring(svg)
        shapes = [path for path in root.findall("{*}g/{*}g/{*}path")[1:] if "z" in path.get("d")]
        groups = {group.get("id", ""): group for group in root.iterfind(".//{*}g")}
        axes = groups["axes_1"]
        [(left, top, right, bottom)] = self.boxes_with([axes.find("{*}g/{*}path")], "")
        self.to_x, self.to_y = (self.scale(groups, axis) for axis in "xy")
        texts = root.findall("{*}g/{*}g/{*}text")
        names = [text.text for text in texts if float(text.get("y")) < top - 15]

        # The key comes first, and tells which fill and which mark is which class.
        fills = [shape for shape in shapes if "fill: none" not in shape.get("style")]
        self.regions = []
        for name, patch in zip(names, fills, strict=False):
            for box in self.boxes_with(fills[len(names) :], patch.get("style")):
                self.regions.append((name, self.in_units(box)))
        key = [use.get("style") for use in root.iterfind("{*}g/{*}g/{*}g/{*}use")]
        self.marks = []
        for use in axes.iterfind("{*}g/{*}g/{*}use"):
            x, y = map(float, map(use.get, "xy"))
            self.marks.append((self.to_x(x), self.to_y(y), names[key.index(use.get("style"))]))
        self.outlined = list(map(self.in_units, self.boxes_with(shapes, "stroke: #d55e00")))
        self.frame = self.in_units((left, top, right, bottom))

    @staticmethod
    def scale(groups, axis):
        """A function from a place on the page to a value, fitted to the labelled ticks."""
        ticks = [group for name, group in groups.items() if name.startswith(f"{axis}tick")]
        ticks = [tick for tick in ticks if tick.find(".//{*}text") is not None]
        places = [float(tick.find(".//{*}use").get(axis)) for tick in ticks]
        values = [float(tick.find(".//{*}text").text.replace("−", "-")) for tick in ticks]
        return np.poly1d(np.polyfit(places, values, 1))

    @staticmethod
    def boxes_with(shapes, style):
        paths = "".join(shape.get("d") for shape in shapes if style in shape.get("style"))
        numbers = [re.findall(r"[\d.]+", box)[:8] for box in paths.split("M")[1:]]
        corners = np.array(numbers, float).reshape(-1, 4, 2)
        return np.hstack([corners.min(axis=1), corners.max(axis=1)])

    def in_units(self, box):
        left, top, right, bottom = box
        return [self.to_x(left), self.to_x(right), self.to_y(bottom), self.to_y(top)]

    def answers_at(self, x, y):
        return [name for name, (a, b, c, d) in self.regions if a < x < b and c < y < d]


def between_the_cuts(tree, column, low, high):
    """A value in each stretch that no threshold of the tree divides."""
    nodes = [node for _path, node in nodes_of(tree.to_dict())]
    cuts = {node["threshold"] for node in nodes if node.get("attribute") == column}
    return [(a + b) / 2 for a, b in itertools.pairwise(sorted({low, *cuts, high}))]


@pytest.mark.parametrize(
    ("table", "x", "y", "settings"),
    [
        (noisy_days(), "t", "h", c45.TEXTBOOK),
        (noisy_days(), "h", "t", c45.TEXTBOOK.replace(prune=True)),
        (random_table(1), "fine", "coarse", c45.TEXTBOOK),  # with gaps, and other attributes
        (random_table(5), "coarse", "fine", c45.J48),
        (noisy_days().assign(y=lambda d: (d["t"] // 10 + d["h"] // 30) % 5), "t", "h", c45.C45),
    ],
)
def test_every_point_has_the_colour_of_what_the_tree_predicts_there(table, x, y, settings):
    tree = c45.fit(table, "y", settings=settings)
    seen = Seen(tree.plot_regions(x, y).to_svg())
    across = between_the_cuts(tree, x, *seen.frame[:2])
    up = between_the_cuts(tree, y, *seen.frame[2:])
    points = list(itertools.product(across, up))
    assert len(points) > 3
    rows = pd.DataFrame(points, columns=[x, y]).reindex(columns=table.columns)
    assert [seen.answers_at(*point) for point in points] == [[str(p)] for p in tree.predict(rows)]


def test_a_region_ends_at_its_threshold_and_each_known_row_is_a_mark():
    tree = c45.fit(PENGUINS, "species", settings=c45.TEXTBOOK.replace(max_depth=1))
    picture = tree.plot_regions("flipper_length_mm", "bill_length_mm")
    seen = Seen(picture.to_svg())
    regions = dict(seen.regions)
    assert [regions["Adelie"][1], regions["Gentoo"][0]] == pytest.approx([206.5] * 2, abs=0.01)
    marks = [(round(x), round(y, 1), name) for x, y, name in seen.marks]
    assert sorted(marks) == sorted(PENGUINS.dropna().itertuples(index=False, name=None))
    known = PENGUINS.dropna()
    answers = np.where(known["flipper_length_mm"] <= 206.5, "Adelie", "Gentoo")
    assert repr(picture).splitlines() == [
        "flipper_length_mm across, bill_length_mm up: 151 Adelie, 68 Chinstrap, 123 Gentoo.",
        "Not drawn: 2 rows with an unknown value.",
        "flipper_length_mm ≤ 206.5: Adelie",
        "flipper_length_mm > 206.5: Gentoo",
        f"Wrong on {(answers != known['species']).sum()} of 342 training rows.",
    ]


def test_a_big_tree_has_a_region_for_each_leaf_and_a_short_text():
    tree = c45.fit(noisy_days(), "y", settings=c45.TEXTBOOK)
    leaves = [node["class"] for _path, node in nodes_of(tree.to_dict()) if "branches" not in node]
    picture = tree.plot_regions("t", "h")
    assert sorted(name for name, _box in Seen(picture.to_svg()).regions) == sorted(leaves)
    _rows, regions, _wrong = repr(picture).splitlines()
    assert regions == f"{len(leaves)} regions: {leaves.count('No')} No, {leaves.count('Yes')} Yes."


def test_it_says_when_the_tree_tests_other_attributes():
    words = "The tree also tests other attributes."
    assert words in svg_texts(
        c45.fit(GOLF, "PlayGolf").plot_regions("Temperature", "Humidity").to_svg()
    )
    unused = c45.fit(noisy_days().assign(same="a"), "y")
    assert words not in repr(unused.plot_regions("t", "h"))


def test_of_many_rows_a_sample_is_drawn_and_the_axes_span_them_all():
    table = pd.DataFrame({"a": np.arange(20_000), "b": np.arange(20_000) % 7})
    table.loc[0, "b"] = 50
    picture = c45.fit(table.assign(y=table["a"] > 9_999), "y").plot_regions("a", "b")
    seen = Seen(picture.to_svg())
    assert len(seen.marks) == 1_000
    assert 400 < sum(name == "True" for _x, _y, name in seen.marks) < 600
    assert seen.frame[3] > 50
    assert "A random 1,000 of the rows are drawn." in repr(picture)


def test_weights_are_counted():
    table = letters(a=[1, 1, 2, 3], b=[1, 1, 2, 1], n=[9, 2, 3, 3], y="YNNN")
    picture = c45.fit(table, "y", weights="n").plot_regions("a", "b")
    assert "Wrong on 2 of 17 training rows." in repr(picture)


def test_a_single_leaf_a_constant_column_and_rows_that_cannot_be_placed(tmp_path):
    picture = c45.fit(letters(a=[5, 5], b=[0, 0], y="YY"), "y").plot_regions("a", "b")
    assert Seen(picture.to_svg()).answers_at(5, 0) == ["Y"]
    assert "everywhere: Y" in repr(picture)
    picture.save(tmp_path / "regions.png")
    assert (tmp_path / "regions.png").read_bytes().startswith(b"\x89PNG")
    apart = letters(a=[1, 2, None, None], b=[None, None, 1, 2], y="YNYN")
    assert Seen(c45.fit(apart, "y").plot_regions("a", "b").to_svg()).marks == []


def test_names_are_shown_as_typed():
    table = pd.DataFrame({"$a_b$": [1, 2], "<湿度>": [1, 2], "y": ["_x", "&"]})
    svg = c45.fit(table, "y").plot_regions("$a_b$", "<湿度>").to_svg()
    assert {"$a_b$", "<湿度>", "_x", "&"} <= set(svg_texts(svg))


@pytest.mark.parametrize(
    ("x", "settings", "message"),
    [
        ("Outlook", c45.C45, "Outlook has no thresholds"),
        ("Temperature", c45.ID3, "thresholds=True"),
        ("Humidity", c45.C45, "x and y are both 'Humidity'"),
        ("PlayGolf", c45.C45, "There is no attribute 'PlayGolf'"),
    ],
)
def test_an_axis_must_be_a_numeric_attribute_of_its_own(x, settings, message):
    with pytest.raises(ValueError, match=message):
        c45.fit(GOLF, "PlayGolf", settings=settings).plot_regions(x, "Humidity")


def test_too_many_regions_are_refused(monkeypatch):
    monkeypatch.setattr("c45teach._draw.regions.MAX_REGIONS", 50)
    with pytest.raises(ValueError, match="over 50 regions"):
        c45.fit(noisy_days(), "y", settings=c45.TEXTBOOK).plot_regions("t", "h")


def test_regions_grow_with_the_tree_and_a_hidden_cut_is_not_shown():
    table = letters(a=[1, 1, 3, 3, 3, 3], b=[1, 9, 1, 2, 8, 9], y="NNNNYY")
    tree = c45.fit(table, "y", settings=c45.TEXTBOOK)
    control = live.step_through(tree, guess=True)
    assert "everywhere: ?" in repr(control)
    control._set(hidden=False)
    assert "b ≤ 5: ?\nb > 5: ?" in repr(control)
    control._set(place=2)
    assert "b ≤ 5: N\na ≤ 2, b > 5: ?\na > 2, b > 5: ?" in repr(control)
    seen = Seen(picture_in(control._output.value))
    left, right, bottom, top = seen.frame
    assert seen.outlined == [pytest.approx([left, right, 5, top], abs=0.01)]
    assert seen.regions == [("N", pytest.approx([left, right, bottom, 5], abs=0.01))]
    control._set(place=4)
    assert Seen(picture_in(control._output.value)).answers_at(3, 8) == ["Y"]


def test_regions_follow_the_pruning_switch_and_the_confidence():
    days = noisy_days()
    control = live.switch_rules(days, "y", settings=c45.TEXTBOOK, only=["prune"])
    assert list(control._inputs) == ["prune", "confidence"]
    sizes = set()
    for prune, confidence in [(False, 0.25), (True, 0.25), (True, 0.9), (True, 0.01)]:
        control._set(prune=prune, confidence=confidence)
        settings = c45.TEXTBOOK.replace(prune=prune, confidence=confidence)
        tree = c45.fit(days, "y", settings=settings)
        wrong = (tree.predict(days) != days["y"]).sum()
        assert repr(control).startswith(
            f"{tree.size} nodes. Wrong on {wrong} of 200 training rows."
        )
        assert len(Seen(picture_in(control._output.value)).regions) == (tree.size + 1) / 2
        sizes.add(tree.size)
    assert len(sizes) == 4


def test_without_thresholds_the_switches_show_the_tree():
    control = live.switch_rules(letters(a=[1, 1, 2, 2], b=[1, 2, 1, 2], y="NNYY"), "y")
    assert repr(control) == "ID3: 3 nodes.\na = 1: N (2)\na = 2: Y (2)"
    control._set(thresholds=True)
    assert "a ≤ 1.5: N" in repr(control)


def test_with_the_tree_hidden_the_rows_are_shown_on_no_regions():
    view = live.switch_rules(noisy_days(), "y", settings=c45.C45, only=["prune"])._model.view
    seen = Seen(picture_in(Document(*view(hidden=True))._repr_html_()))
    assert (len(seen.marks), seen.regions) == (200, [])
