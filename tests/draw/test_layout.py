"""A tree's boxes stand where a reader expects them. Each is measured in the SVG."""

import os
import re
from functools import cache
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest

import c45teach as c45
from c45teach._draw.graphs import lay_out
from tests.helpers import letters

GOLF = c45.datasets.golf()
WEATHER = c45.datasets.golf(categorical=True)
CADDIES = ["Ann", "Cy", "Bo", "Di", "Ann", "Ed", "Di", "Ed", "Cy", "Ed", "Flo", "Di", "Bo", "Flo"]
GAP = GOLF.assign(Outlook=GOLF["Outlook"].mask(GOLF.index == 12))
LONG = "a value with a name so long that it takes two lines"


def id3(table):
    return c45.fit(table, table.columns[-1], settings=c45.ID3)


def caddie():
    return c45.fit(WEATHER.assign(Caddie=CADDIES), "PlayGolf", settings=c45.ID3)


def penguins():
    return c45.fit(c45.datasets.penguins(), "species", settings=c45.C45.replace(max_depth=2))


UPRIGHT = {
    "golf": lambda: c45.fit(GOLF, "PlayGolf"),
    "penguins": penguins,
    "melons": lambda: id3(c45.datasets.watermelon("2.0alpha")),
    "a gap": lambda: c45.fit(GAP, "PlayGolf").draw(highlight=GAP.loc[12]),
    "pruning": lambda: c45.fit(c45.datasets.votes(), "party").draw_pruning(levels=2),
    "long names": lambda: id3(letters(a=[LONG, "b", "b", "c"], b="ppqp", y="YYNN")),
}
SIDEWAYS = {
    "caddie": caddie,
    "day": lambda: id3(c45.datasets.golf(with_day=True)),
    "votes": lambda: c45.fit(c45.datasets.votes(), "party", settings=c45.ID3),
    "long values": lambda: id3(letters(a=[LONG, *"bcdefghijklmn"], y="YN" * 7)),
}
each_tree = pytest.mark.parametrize("name", UPRIGHT | SIDEWAYS)


def points(shape):
    pairs = re.findall(r"(-?[\d.]+),(-?[\d.]+)", shape.get("points") or shape.get("d"))
    return np.array(pairs, float)


class Seen:
    """A node in an SVG. Its places are given across the tree, and then the way that it grows."""

    def __init__(self, group, sideways):
        shapes = [shape for shape in group if shape.get("points") or shape.get("d")]
        unseen = ("none", "transparent")  # as Graphviz 2.42 writes it
        [border] = [shape for shape in shapes if shape.get("stroke") not in unseen]
        corners = points(border)
        half_a_pen = float(border.get("stroke-width", 1)) / 2
        self.low = corners.min(axis=0) - half_a_pen
        self.high = corners.max(axis=0) + half_a_pen
        self.words = []  # the left and the right of each line in the box
        names = []  # of its branch
        for text in group.findall("{*}text"):
            x, y, width = (float(text.get(key)) for key in ["x", "y", "textLength"])
            if self.low[0] < x and self.low[1] < y < self.high[1]:
                self.words.append([x - width / 2, x + width / 2])
            else:
                names += [[x - width / 2, y - 10], [x + width / 2, y]]
        across = int(sideways)
        self.start = self.low[1 - across]
        self.middle = (self.low[across] + self.high[across]) / 2
        everything = np.array([self.low, self.high, *names])
        self.first, self.last = everything[:, across].min(), everything[:, across].max()
        self.rectangles = [(self.low, self.high)]
        if names:
            self.rectangles.append((np.min(names, axis=0), np.max(names, axis=0)))
        self.parent = None
        self.line = None
        self.children = []


@cache
def levels_of(name):
    """The nodes of each level of a drawn tree, in the order of its branches."""
    svg = ElementTree.fromstring((UPRIGHT | SIDEWAYS)[name]().to_svg())
    nodes = {}
    for group in svg.findall(".//{*}g[@class='node']"):
        nodes[group.find("{*}title").text] = Seen(group, name in SIDEWAYS)
    for edge in svg.findall(".//{*}g[@class='edge']"):
        parent, child = map(nodes.get, re.findall(r"tree0_\d+", edge.find("{*}title").text))
        parent.children.append(child)
        child.parent = parent
        child.line = points(edge.find("{*}path"))
    levels = [[nodes["tree0_0"]]]
    while below := [child for node in levels[-1] for child in node.children]:
        levels.append(below)
    assert sum(map(len, levels)) == len(nodes) > 3
    return levels


def nodes_of(name):
    return [node for level in levels_of(name) for node in level]


@each_tree
def test_a_test_is_centred_over_its_branches(name):
    for node in nodes_of(name):
        if node.children:
            between = (node.children[0].middle + node.children[-1].middle) / 2
            assert node.middle == pytest.approx(between, abs=1)


@each_tree
def test_the_boxes_of_a_level_line_up_in_order_and_apart(name):
    for level in levels_of(name):
        assert np.ptp([node.start for node in level]) < 1
        assert all(right.first - left.last > 3 for left, right in pairwise(level))


@pytest.mark.parametrize("name", ["golf", "penguins", "a gap", "pruning", "caddie"])
def test_families_are_further_apart_than_siblings(name):
    siblings, cousins = [], []
    for left, right in pairwise(levels_of(name)[2]):
        gaps = siblings if left.parent is right.parent else cousins
        gaps.append(right.first - left.last)
    assert min(cousins) > 1.5 * max(siblings)


@each_tree
def test_a_box_is_as_wide_as_its_words_with_room_round_them(name):
    for node in nodes_of(name):
        left, right = np.min(node.words), np.max(node.words)
        assert min(left - node.low[0], node.high[0] - right) >= 7
        assert node.high[0] - node.low[0] <= max(right - left, 44) + 23  # a bar is 44 wide


@each_tree
def test_no_line_runs_through_a_box_or_a_name(name):
    nodes = nodes_of(name)
    for node in nodes[1:]:
        line = np.linspace(node.line[0], node.line[-1], 100)[2:]
        for low, high in (each for other in nodes for each in other.rectangles):
            assert not ((low + 1 < line) & (line < high - 1)).all(axis=1).any()


def size_at(picture, pixels):
    """A picture's width and height on a page, when its smallest text is this many pixels high."""
    svg = ElementTree.fromstring(picture.to_svg())
    smallest = min(float(text.get("font-size")) for text in svg.findall(".//{*}text"))
    return np.array(svg.get("viewBox").split()[2:], float) * pixels / smallest


def test_small_trees_fit_a_small_screen():
    pair = c45.side_by_side(c45.fit(GOLF, "PlayGolf"), id3(WEATHER), titles=["One", "Two"])
    for picture in [pair, penguins(), c45.fit(c45.datasets.penguins(), "species"), caddie()]:
        assert size_at(picture, 11.05)[0] <= 590
    assert pair._repr_mimebundle_()["text/html"].count('alt=""') == 1


def test_the_caddies_tree_fits_a_slide_beside_the_weather_tree():
    pair = c45.side_by_side(caddie(), id3(WEATHER), titles=["By gain", "By gain ratio"])
    width, height = size_at(pair, 16.1)
    assert width <= 1184
    assert height <= 540  # which leaves room for two lines of words


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for dot is a shell script")
def test_a_dot_that_lacks_the_layout_gives_way_to_the_bundled_graphviz(tmp_path, monkeypatch):
    dot = tmp_path / "dot"
    dot.write_text("#!/bin/sh\nwhile read -r line; do :; done\nexit 1\n", encoding="utf-8")
    dot.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    lay_out.cache_clear()
    assert id3(WEATHER).to_svg().count('class="node"') == 8
