"""The marks in a picture stand where its numbers say. Each is measured in the SVG."""

import math
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread

import c45teach as c45
from c45teach._draw.cuts import CUT_AXIS, cut_picture
from tests.helpers import letters, svg_texts

ORANGE, BLUE = "#e69f00", "#0072b2"  # the first class, and the second
GREEN = "#00684a"  # a gain
# Eight rows, YYYNYNNN from left to right. Each gain is 1 less the remaining entropy, by hand.
VALUES, LABELS = [10, 20, 30, 40, 50, 60, 70, 80], list("YYYNYNNN")
GAINS = [0.138, 0.311, 0.549, 0.189, 0.549, 0.311, 0.138]


def scale(svg, axis):
    """A function from a place on the page to a value, read from the first two labelled ticks."""
    groups = [g for g in svg.findall(".//{*}g[@id]") if g.get("id").startswith(f"{axis}tick")]
    ticks = [g for g in groups if g.find(".//{*}text") is not None][:2]
    places = [float(tick.find(".//{*}use").get(axis)) for tick in ticks]
    values = [float(tick.find(".//{*}text").text.replace("−", "-")) for tick in ticks]
    return np.poly1d(np.polyfit(places, values, 1))


def plotted(svg, tag):
    """The elements of this kind that are plotted on axes, which leaves out ticks and the key."""
    axes = [g for g in svg.findall(".//{*}g[@id]") if g.get("id").startswith("axes")]
    lines = [g for panel in axes for g in panel if g.get("id", "").startswith("line2d")]
    return [element for line in lines for element in line.findall(tag)]


def corners(path):
    """The x and the y of each point of a path or a polygon."""
    numbers = [float(n) for n in re.findall(r"-?[\d.]+", path.get("d") or path.get("points"))]
    return numbers[0::2], numbers[1::2]


def test_each_bar_is_as_tall_as_its_number():
    svg = ElementTree.fromstring(c45.plot(pd.Series({"a": 0.25, "b": -1, "c": 2})).to_svg())
    bars = [path for path in svg.findall(".//{*}path") if BLUE in path.get("style", "")]
    tops = [corners(bar)[1][2] for bar in bars]
    assert scale(svg, "y")(tops) == pytest.approx([0.25, -1, 2], abs=0.001)


def class_bar(node):
    """The colour and the share of each part of a node's bar, from left to right."""
    parts = [p for p in node.findall("{*}polygon") if p.get("fill") in (ORANGE, BLUE)]
    parts.sort(key=lambda part: min(corners(part)[0]))
    widths = np.array([np.ptp(corners(part)[0]) for part in parts])
    return [part.get("fill") for part in parts], widths / widths.sum()


def test_a_class_bar_gives_each_class_its_share_in_its_colour():
    tree = c45.fit(letters(a="ppppqqqq", y="NNNYYYYY"), "y", settings=c45.ID3)
    svg = ElementTree.fromstring(tree.to_svg())
    root, mostly_no, all_yes = map(class_bar, svg.findall(".//{*}g[@class='node']"))
    assert root == ([ORANGE, BLUE], pytest.approx([3 / 8, 5 / 8], abs=0.02))
    assert mostly_no == ([ORANGE, BLUE], pytest.approx([3 / 4, 1 / 4], abs=0.02))
    assert all_yes == ([BLUE], pytest.approx([1]))


# Areas. Golf's figures are those of the textbooks; any others are worked out here with `bits`.

DAYS = c45.datasets.golf(categorical=True, with_day=True)
PLAY = DAYS["PlayGolf"]
REMAINING, REMOVED, ADDED, DIVIDED, NO_GAIN = "#6b727c", "#a8e6c8", "#b2182b", "#d5c8ec", "#dddddd"


def bits(*counts):
    return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts)


def parsed(picture):
    return ElementTree.fromstring(picture.to_svg())


def level(svg, place=0):
    """The left, right and height of a dashed line, and the height of the floor under it."""
    paths = svg.findall(".//{*}g/{*}path[@style]")
    dashed = [path for path in paths if "dasharray" in path.get("style")][place]
    (left, _end), (y, _y) = corners(dashed)
    frames = [corners(path) for path in paths if len(corners(path)[0]) == 3]
    floor, right = min((ys[-1], xs[-1]) for xs, ys in frames if ys[-1] >= y)
    return left, right, y, floor


def blocks(svg, colour, height_of_line, place=0):
    """The share and the height of each block of a colour, by the scale of a dashed line."""
    left, right, line, floor = level(svg, place)
    found = []
    for path in svg.findall(".//{*}g[@id]/{*}path[@style]"):
        if f"fill: {colour}" in path.get("style") and path.get("d").count("L") % 3 == 0:
            found.append(np.reshape(corners(path), (2, -1, 4)))
    for xs, ys in found:
        is_swatch = np.ptp(xs) == pytest.approx(18, abs=0.11) and np.ptp(ys) == pytest.approx(12)
        if not is_swatch:
            heights = np.ptp(ys, axis=1) / (floor - line) * height_of_line
            return np.column_stack([np.ptp(xs, axis=1) / (right - left), heights])
    return np.zeros((0, 2))


def area(svg, colour, height_of_line, place=0):
    return blocks(svg, colour, height_of_line, place).prod(axis=1).sum()


def near(expected):
    return pytest.approx(np.array(expected), abs=0.002)


@pytest.mark.parametrize(
    ("name", "gain", "split_information"),
    [("Wind", 0.048, 0.985), ("Outlook", 0.247, 1.577), ("Day", 0.940, 3.807)],
)
def test_the_areas_are_the_gain_and_the_split_information(name, gain, split_information):
    picture = c45.plot_split(DAYS[name], PLAY)
    svg = parsed(picture)
    assert area(svg, REMOVED, 0.940) - area(svg, ADDED, 0.940) == near(gain)
    assert area(svg, REMAINING, 0.940) + area(svg, ADDED, 0.940) == near(0.940 - gain)
    assert area(svg, DIVIDED, 3.807, place=1) == near(split_information)
    for words in [f"gain {gain:.3f}", f"split information {split_information:.3f}"]:
        assert words in svg_texts(picture.to_svg())
        assert words in repr(picture)


@pytest.mark.parametrize("name", ["Wind", "Outlook", "Day"])
def test_a_gain_and_its_split_information_are_drawn_at_one_scale(name):
    svg = parsed(c45.plot_split(DAYS[name], PLAY))
    expected = {"Wind": 0.985, "Outlook": 1.577, "Day": 3.807}
    assert area(svg, DIVIDED, bits(9, 5), place=0) == near(expected[name])  # by the gain's line
    assert level(svg) == level(parsed(c45.plot_split(DAYS["Humidity"], PLAY)))


def test_a_branch_that_is_more_mixed_than_before_rises_above_the_line():
    svg = parsed(c45.plot_split(DAYS["Wind"], PLAY, measure=c45.information_gain))
    assert blocks(svg, REMAINING, 0.940) == near([[8 / 14, 0.811], [6 / 14, 0.940]])
    assert blocks(svg, ADDED, 0.940) == near([[6 / 14, 1 - 0.940]])


def test_unknown_rows_gain_nothing_and_are_a_branch_of_the_split_information():
    svg = parsed(c45.plot_split(DAYS["Outlook"].mask(DAYS["Day"] == "D12"), PLAY))
    before = bits(8, 5)
    assert blocks(svg, NO_GAIN, before) == near([[1 / 14, before]])
    assert area(svg, REMOVED, before) - area(svg, ADDED, before) == near(0.199)
    expected = [[n / 14, math.log2(14 / n)] for n in (3, 5, 5, 1)]
    assert blocks(svg, DIVIDED, 3.807, place=1) == near(expected)


@pytest.mark.parametrize(
    ("measure", "before", "sunny"),
    [(c45.gini_gain, 90 / 196, 12 / 25), (c45.misclassification_gain, 5 / 14, 2 / 5)],
)
def test_another_impurity_has_its_own_heights_and_words(measure, before, sunny):
    picture = c45.plot_split(DAYS["Outlook"], PLAY, measure=measure)
    svg = parsed(picture)
    gain = before - 10 / 14 * sunny
    assert area(svg, REMOVED, before) - area(svg, ADDED, before) == near(gain)
    assert not re.search("entropy|bits|information", picture.to_svg() + repr(picture))


@pytest.mark.parametrize("measure", [c45.information_gain, c45.split_information])
def test_pictures_of_the_same_rows_have_the_same_scale(measure):
    pictures = [c45.plot_split(DAYS[name], PLAY, measure=measure) for name in ["Wind", "Day"]]
    wind, day = (level(parsed(picture)) for picture in pictures)
    assert wind == day


def classes_in_a_line(svg, line):
    """N or Y for each mark on one line of the picture, from left to right, with its place."""
    letter = {f"fill: {ORANGE}": "N", f"fill: {BLUE}": "Y"}
    uses = [use for use in svg.findall(".//{*}use") if use.get("style") in letter]
    y = sorted({float(use.get("y")) for use in uses})[line]
    found = sorted((float(u.get("x")), u.get("style")) for u in uses if float(u.get("y")) == y)
    return "".join(letter[style] for _x, style in found), [x for x, _style in found]


def test_without_a_measure_the_rows_are_only_sorted_into_branches():
    picture = c45.plot_split(DAYS["Outlook"], PLAY, measure=None)
    assert classes_in_a_line(parsed(picture), 0)[0] == "NNNNNYYYYYYYYY"
    sorted_rows, places = classes_in_a_line(parsed(picture), 1)
    assert sorted_rows == "YYYY" + "NNYYY" + "NNNYY"
    assert sorted(np.argsort(np.diff(places))[-2:]) == [3, 8]  # the two widest spaces
    assert not re.search(r"\d\.\d|entropy", " ".join(svg_texts(picture.to_svg())) + repr(picture))


def test_many_rows_become_bands_as_wide_as_their_counts():
    svg = parsed(c45.plot_split([1] * 300 + [9] * 100, list("NNY" * 100 + "Y" * 100), 5))
    assert blocks(svg, ORANGE, 1)[:, 0] == near([0.5])
    assert blocks(svg, BLUE, 1)[:, 0] == near([0.25, 0.25])


def test_the_picture_of_a_huge_id_is_small_and_all_gain():
    picture = c45.plot_split([f"id{n}" for n in range(20_000)], ["Y", "N"] * 10_000)
    assert area(parsed(picture), REMOVED, 1) == near(1)
    assert len(picture.to_svg()) + len(repr(picture)) < 1_000_000


@pytest.mark.parametrize(
    ("draw", "advice"),
    [
        (lambda: c45.plot_split(DAYS["Wind"], PLAY, measure="gain"), "information_gain"),
        (lambda: c45.plot_split([None, None], ["Y", "N"]), "Every value is unknown"),
        (lambda: c45.threshold_search([1, 1], ["Y", "N"]).plot(), "no cut to plot"),
        (lambda: c45.side_by_side(DAYS), "trees or pictures"),
        (lambda: c45.side_by_side(c45.flowchart(), titles=["a", "b"]), "2 titles"),
        (lambda: c45.plot(pd.Series([1, 2]), mark={"a": (0, 1)}), "kind='lines'"),
        (lambda: c45.plot(pd.Series([1, 2]), kind="lines", mark=(0, 1)), "a name and a point"),
        (lambda: c45.fit(DAYS, "PlayGolf", settings=c45.ID3).explain("D01").plot(), "No contest"),
    ],
)
def test_a_picture_that_cannot_be_drawn_says_why(draw, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        draw()


# The slider


def slider(cut, hide_gains=False):
    cuts = c45.threshold_search(VALUES, LABELS, settings=c45.TEXTBOOK)._cuts
    return parsed(cut_picture(cuts, hide_gains, cut))


def gain_dots(svg):
    """The x and the y of each cut's dot, and last those of the chosen cut."""
    dots = [use for use in svg.findall(".//{*}use") if use.get("style") == f"fill: {GREEN}"]
    return np.array([[float(dot.get(axis)) for dot in dots] for axis in "xy"])


@pytest.mark.parametrize("cut", [0, 2, 6])
def test_the_sliders_blocks_and_dot_move_with_the_cut(cut):
    svg = slider(cut)
    assert classes_in_a_line(svg, 0)[0] == "".join(LABELS)
    assert area(svg, REMOVED, 1) == near(GAINS[cut])
    assert blocks(svg, REMOVED, 1)[:, 0] == near([(cut + 1) / 8, (7 - cut) / 8])
    x, y = gain_dots(svg)
    left, right = np.multiply(CUT_AXIS, float(svg.get("width").removesuffix("pt")))
    assert (x - left) / (right - left) == near(np.array([1, 2, 3, 4, 5, 6, 7, cut + 1]) / 8)
    assert np.corrcoef(y, [*GAINS, GAINS[cut]])[0, 1] == pytest.approx(-1, abs=1e-5)


def test_the_slider_can_show_one_cuts_gain_alone():
    assert gain_dots(slider(1, hide_gains=True)).tolist() == gain_dots(slider(1))[:, -1:].tolist()


def threshold_plot(values, labels, settings=c45.TEXTBOOK):
    return parsed(c45.threshold_search(values, labels, settings=settings).plot())


def test_the_threshold_plot_shows_the_gain_of_each_cut_and_the_areas_of_the_best():
    svg = threshold_plot(VALUES, LABELS)
    assert classes_in_a_line(svg, 0)[0] == "".join(LABELS)
    assert blocks(svg, REMOVED, 1)[:, 0] == near([3 / 8, 5 / 8])
    assert area(svg, REMOVED, 1) == near(0.549)
    assert np.corrcoef(gain_dots(svg)[1], [*GAINS, 0.549])[0, 1] == pytest.approx(-1, abs=1e-5)


def test_cuts_that_leave_one_row_on_a_side_are_not_green():
    every_dot = gain_dots(threshold_plot(VALUES, LABELS))
    allowed = gain_dots(threshold_plot(VALUES, LABELS, c45.C45))
    assert allowed.tolist() == every_dot[:, [1, 2, 3, 4, 5, 2]].tolist()
    assert gain_dots(threshold_plot([1, 2, 3], list("YNN"), c45.C45)).size == 0


def test_with_many_cuts_the_gain_is_a_line_that_peaks_at_the_pure_cut():
    svg = threshold_plot(range(100), ["Y"] * 25 + ["N"] * 75)
    paths = svg.findall(".//{*}g/{*}path[@style]")
    xs, ys = corners(next(path for path in paths if "stroke: #c4c4c4" in path.get("style")))
    left, right, _line, _floor = level(svg)
    peak = np.argmin(ys)  # the page is measured downwards
    assert (xs[peak] - left) / (right - left) == near(0.25)


# Slopes

BIRTHDAY = DAYS.drop(columns="Day").assign(Birthday=DAYS["Day"] == "D01")
POINTS = {  # split information, and gain
    "Outlook": (1.577, 0.247),
    "Humidity": (1.000, 0.152),
    "Birthday": (0.371, 0.113),
    "Wind": (0.985, 0.048),
    "Temperature": (1.557, 0.029),
}


def strokes(svg, colour):
    """The page's x and y along each line of this colour that is within the axes."""
    paths = plotted(svg, "{*}path")
    return [corners(path) for path in paths if f"stroke: {colour}" in path.get("style")]


def segments(svg, colour):
    """Each line of this colour, as x at its two ends and then y at its two ends."""
    lines = [[*scale(svg, "x")(xs), *scale(svg, "y")(ys)] for xs, ys in strokes(svg, colour)]
    return np.array(sorted(lines, key=lambda line: -line[-1]))


def pointed_at(svg, name):
    """The page's x and y at the far end of the dotted line that leads to a label."""
    (label,) = [text for text in svg.findall(".//{*}text") if text.text == name]
    paths = svg.findall(".//{*}g/{*}path[@style]")
    leaders = [corners(path) for path in paths if "dasharray: 1,2" in path.get("style")]
    xs, ys = min(leaders, key=lambda leader: abs(leader[1][-1] - float(label.get("y")) + 4))
    return xs[0], ys[0]


def test_each_attribute_is_a_named_line_to_its_split_information_and_gain():
    svg = parsed(c45.fit(BIRTHDAY, "PlayGolf", settings=c45.TEXTBOOK).explain().plot())
    lines = np.vstack([segments(svg, colour) for colour in ["#b84a00", "#222222", "#999999"]])
    assert lines == near([[0, across, 0, up] for across, up in POINTS.values()])
    assert segments(svg, BLUE)[0, 2:] == near([0.118, 0.118])
    for name, point in POINTS.items():
        x, y = pointed_at(svg, name)
        assert [scale(svg, "x")(x), scale(svg, "y")(y)] == near(point)


def test_a_steeper_line_that_is_out_is_given_its_reason():
    picture = c45.fit(BIRTHDAY, "PlayGolf", settings=c45.TEXTBOOK).explain().plot()
    said = {"Of those still in, the steepest line wins", "0.305", "out: gain only 0.113"}
    assert said <= set(svg_texts(picture.to_svg()))
    assert "Birthday: gain 0.113, split information 0.371, gain ratio 0.305, out" in repr(picture)
    assert "Day: gain 0.940" in repr(c45.fit(DAYS, "PlayGolf").explain().plot())
    assert "out: too few rows" in svg_texts(c45.fit(DAYS, "PlayGolf").explain().plot().to_svg())


def test_crowded_labels_keep_the_order_of_their_points():
    svg = parsed(c45.fit(DAYS, "PlayGolf", settings=c45.TEXTBOOK).explain().plot())
    places = {text.text: float(text.get("y", 0)) for text in svg.findall(".//{*}text")}
    downwards = ["Day", "Outlook", "Humidity", "Wind", "Temperature"]
    assert sorted(downwards, key=places.get) == downwards


def test_the_average_is_named_in_the_key_and_not_among_the_ratios():
    picture = c45.fit(BIRTHDAY, "PlayGolf", settings=c45.TEXTBOOK).explain().plot()
    svg = parsed(picture)
    [((_left, right), _heights)] = strokes(svg, BLUE)
    assert f"stroke: {BLUE}" in shown_before(svg, "average gain 0.118").get("style")
    texts = [text for text in svg.findall(".//{*}text") if text.get("x")]
    column = [text.text for text in texts if float(text.get("x")) > right]
    ratios = [words for words in column if words.startswith("0.")]
    assert sorted(ratios) == ["0.019", "0.049", "0.152", "0.156", "0.305"]
    assert repr(picture).endswith("average gain 0.118")


def test_the_filter_does_not_claim_to_rule_out_a_gain_that_passes():
    # The gains are 0.0012 and 0, so b is under the average, but by less than 0.001.
    table = letters(a="p" * 26 + "q" * 24 + "p" * 24 + "q" * 26, b="pq" * 50, y="Y" * 50 + "N" * 50)
    texts = svg_texts(c45.fit(table, "y").explain().plot().to_svg())
    assert "within 0.001 passes" in texts
    assert "lower gains are out" not in texts


def test_a_number_with_no_allowed_cut_is_crossed_out_at_the_origin():
    table = letters(a="pppqqq", n=[None, 1, 1, 1, 2, None], y="YYYNNN")
    picture = c45.fit(table, "y").explain().plot()
    svg = parsed(picture)
    x, y = pointed_at(svg, "n")
    assert [scale(svg, "x")(x), scale(svg, "y")(y)] == near([0, 0])
    assert "n: out: no cut allowed" in repr(picture).splitlines()


def test_a_cut_is_plotted_at_its_net_gain():
    svg = parsed(c45.fit(c45.datasets.golf(), "PlayGolf").explain().plot())
    gain = bits(9, 5) - 9 / 14 * bits(7, 2) - 5 / 14 * bits(2, 3)  # of Humidity ≤ 80
    net_gain = gain - math.log2(6) / 14  # six of its cuts leave two rows on each side
    assert scale(svg, "y")(pointed_at(svg, "Humidity")[1]) == near(net_gain)


@pytest.mark.parametrize(("criterion", "best"), [("gain", 0.247), ("gini", 0.116)])
def test_where_the_highest_wins_nothing_slopes(criterion, best):
    settings = c45.ID3.replace(criterion=criterion)
    picture = c45.fit(BIRTHDAY, "PlayGolf", settings=settings).explain().plot()
    svg = parsed(picture)
    ((xs, ys),) = strokes(svg, "#b84a00")
    assert xs[0] == xs[1]
    assert scale(svg, "y")(ys) == near([0, best])
    assert not re.search("steep|slope|split information|average", picture.to_svg() + repr(picture))


# Lines, and rows of pictures

HREF = "{http://www.w3.org/1999/xlink}href"  # of a mark's shape


def shown_before(svg, name):
    """The line or the mark that the key shows on the left of a name."""
    (label,) = [text for text in svg.findall(".//{*}text") if text.text == name]
    samples = svg.findall("{*}g/{*}g/{*}path[@style]") + svg.findall("{*}g/{*}g/{*}g/{*}use")
    place = (float(label.get("x")), float(label.get("y")))

    def distance(sample):
        if sample.get("d"):
            return math.dist(place, np.mean(corners(sample), axis=1))
        return math.dist(place, (float(sample.get("x")), float(sample.get("y"))))

    return min(samples, key=distance)


def test_lines_share_a_panel_and_the_key_tells_each_line_and_mark_from_the_others():
    errors = pd.DataFrame({"training": [0.4, 0.1, 0], "new": [0.4, 0.2, 0.3]}, index=[1, 20, 100])
    stars = {"pruned": (16, 0.18), "stump": (3, 0.35)}
    picture = c45.plot(errors, kind="lines", mark=stars)
    svg = parsed(picture)
    for name, column in errors.items():
        look = shown_before(svg, name).get("style")
        (line,) = [path for path in plotted(svg, "{*}path") if path.get("style") == look]
        xs, ys = corners(line)
        assert scale(svg, "x")(xs) == near([1, 20, 100])
        assert scale(svg, "y")(ys) == near(column)
    for name, point in stars.items():
        shape = shown_before(svg, name).get(HREF)
        (use,) = [use for use in plotted(svg, ".//{*}use") if use.get(HREF) == shape]
        assert [scale(svg, axis)(float(use.get(axis))) for axis in "xy"] == near(point)
    assert "pruned: 16, 0.180" in repr(picture)


def test_each_column_has_a_line_in_its_own_panel_though_one_is_all_gaps():
    table = pd.DataFrame({"a": [1, 3, 2], "gaps": math.nan})
    svg = parsed(c45.plot(table, kind="line"))
    ((_xs, ys),) = strokes(svg, BLUE)
    assert scale(svg, "y")(ys) == near([1, 3, 2])
    assert svg.find(".//{*}g[@id='axes_2']") is not None


def test_a_tree_and_a_plot_are_saved_as_one_picture(tmp_path):
    tree = c45.fit(c45.datasets.golf(), "PlayGolf")
    both = c45.side_by_side(tree, c45.plot_split(DAYS["Wind"], PLAY), titles=["<a>", "$b$"])
    for ending in ["svg", "png", "pdf"]:
        both.save(tmp_path / f"both.{ending}")
    texts = svg_texts((tmp_path / "both.svg").read_text(encoding="utf-8"))
    assert {"<a>", "Outlook?", "$b$", "gain 0.048"} <= set(texts)
    pixels = (255 * imread(tmp_path / "both.png")[..., :3]).round()
    is_green = (pixels == list(bytes.fromhex(REMOVED[1:]))).all(axis=-1)
    assert is_green.nonzero()[1].min() > pixels.shape[1] / 2
    assert (tmp_path / "both.pdf").read_bytes().startswith(b"%PDF")
    assert repr(both).startswith(f"<a>\n{tree.draw()!r}\n\n$b$\nWind")


@pytest.mark.parametrize("measure", [c45.gain_ratio, c45.gini_gain, None])
def test_a_split_that_is_given_as_counts_is_drawn_as_its_rows_are(measure):
    rows = letters(a="ppppqq", y="NYYYNN")
    from_rows = c45.plot_split(rows["a"], rows["y"], measure=measure)
    from_counts = c45.plot_split(counts=pd.crosstab(rows["a"], rows["y"]), measure=measure)
    assert from_counts.to_svg() == from_rows.to_svg()


def test_counts_may_be_lists_and_need_not_be_whole():
    assert "0.247" in str(c45.plot_split(counts=[[2, 3], [4, 0], [3, 2]]))
    assert "2.5 in class 1" in str(c45.plot_split(counts=[[2.5, 3], [4, 0]]))
    with pytest.raises(TypeError, match="Give either"):
        c45.plot_split("pq", counts=[[1, 0], [0, 1]])


@pytest.mark.parametrize(
    ("form", "parts"),
    [
        ("blood_pressure_{}_treatment_mmHg", ["bef", "aft"]),
        ("reading_of_sensor_{}_in_the_morning", ["101", "102"]),
        ("患者接受治疗{}的收缩压测量数值", ["前", "后"]),
    ],
)
def test_long_names_that_are_alike_show_where_they_differ(form, parts):
    first, second = map(form.format, parts)
    table = letters(**{first: "ppqq", second: "vwvw"}, y="YYNN")
    pictures = [
        c45.fit(table, "y", settings=c45.TEXTBOOK).explain().plot(),
        c45.plot_split([first, second, "c", "d"], list("YYNN")),
        c45.plot(pd.Series([1, 2, 3, 4], [first, second, "c", "d"])),
    ]
    for picture in pictures:
        shown = " ".join(svg_texts(picture.to_svg()))
        assert [part for part in parts if part not in shown] == []


@pytest.mark.parametrize("name", ["work?", "work"])
def test_a_name_is_asked_with_one_question_mark(name):
    table = letters(**{name: "ppqq"}, y="YYNN")
    for picture in [c45.fit(table, "y"), c45.plot_split(table[name], table["y"], measure=None)]:
        assert "work?" in svg_texts(picture.to_svg())
