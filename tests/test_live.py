"""The controls, moved from Python. test_browser.py moves them with a mouse."""

import random
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest

import c45teach as c45
from c45teach import live
from tests.helpers import letters, picture_in, random_table, svg_texts
from tools.benchmark import noisy_table

GOLF = c45.datasets.golf()


def widget(control, label):
    boxes = [control._box]
    for box in boxes:
        boxes += getattr(box, "children", ())
    return next(box for box in boxes if getattr(box, "description", "") == label)


def press(control, label):
    widget(control, label).click()


def test_stepping_forward_and_back():
    control = live.step_through(c45.fit(GOLF, "PlayGolf"))
    first = repr(control)
    assert "Outlook = Sunny: ?" in first
    press(control, "Next")
    press(control, "Next")
    assert "Where Outlook = Rainy: 5 rows" in repr(control)
    assert "Marked: nodes [2]" in repr(control)
    for _ in range(3):
        press(control, "Back")
    assert repr(control) == first


def test_a_hidden_winner_is_nowhere_on_the_page():
    control = live.step_through(c45.fit(GOLF, "PlayGolf"), guess=True)
    assert "Wins" not in control._output.value
    assert svg_texts(picture_in(control._output.value)) == ["?", "5 No, 9 Yes"]
    press(control, "Reveal")
    assert "Wins" in control._output.value
    widget(control, "Hide each winner").value = False
    widget(control, "Hide each winner").value = True
    assert "Wins" not in control._output.value
    press(control, "Reveal")
    press(control, "Next")
    assert "leaf that answers" not in control._output.value


@pytest.mark.parametrize("table", [random_table(5), noisy_table(600), letters(y="Y")])
def test_stepping_through_any_tree(table):
    tree = c45.fit(table, "y")
    control = live.step_through(tree)
    for place in [tree.size // 2, tree.size - 1]:
        control._inputs["place"].value = place
        assert f"Step {place + 1} of {tree.size}." in repr(control)
        assert picture_in(control._output.value).count('class="node"') <= 41


@pytest.mark.parametrize(("n", "listed"), [(30, 30), (31, 0)])
def test_a_step_lists_all_of_its_rows_or_none(n, listed):
    control = live.step_through(c45.fit(letters(a=["foggy"] * n, y="Y" * n), "y"))
    assert repr(control).count("foggy") == listed


def test_the_mix_starts_at_the_labels_own_and_reaches_both_ends():
    control = live.drag_mix(GOLF["PlayGolf"])
    assert repr(control) == "5 No, 9 Yes: entropy 0.940 bits"
    slider, handle = control._box.children[0].children[1].children
    for yes, bits in [(7, "1.000"), (14, "0.000"), (2, "0.592"), (0, "0.000")]:
        slider.value = round(yes / 14 * slider.max)
        assert f">Yes: {yes}<" in handle.value
        texts = svg_texts(picture_in(control._picture.value))
        assert {f"entropy {bits} bits", f"Yes: {yes}", f"No: {14 - yes}"} <= set(texts)


def test_the_point_is_on_the_curve_which_can_be_hidden():
    control = live.drag_mix(GOLF["PlayGolf"])
    svg = picture_in(control._picture.value)
    curve = re.search(r'<path d="([^"]*)"[^>]*stroke-width: 2\b', svg)[1]
    across, down = np.array(re.findall(r"([\d.]+) ([\d.]+)", curve), float).T
    x, y = map(float, re.findall(r'<use [^>]*x="([\d.]+)" y="([\d.]+)"', svg)[-1])
    assert (x - across[0]) / np.ptp(across) == pytest.approx(9 / 14, abs=0.002)
    assert (down[0] - y) / np.ptp(down) == pytest.approx(0.940, abs=0.002)
    assert np.interp(x, across, down) == pytest.approx(y, abs=0.2)
    widget(control, "Hide the curve").value = True
    assert curve not in picture_in(control._picture.value)


def test_the_mix_of_a_long_column_with_gaps():
    control = live.drag_mix(["a"] * 7501 + [None] * 50 + ["<b>"] * 2500)
    assert "entropy 0.811 bits" in repr(control)
    assert re.findall(r"\d[\d,]{3,}", repr(control).replace(",", "")) == ["2500", "7501"]
    assert len(control._model.inputs["mix"].values) <= 102


def test_a_class_is_not_read_as_html_on_the_handle():
    handle = live.drag_mix(["<a>", "<i>"])._box.children[0].children[1].children[1]
    assert "&lt;i&gt;: 1" in handle.value


@pytest.mark.parametrize(("labels", "n"), [(["Y", "Y", None], 1), (["a", "b", "c"], 3)])
def test_a_mix_needs_two_classes(labels, n):
    with pytest.raises(ValueError, match=f"two classes, but these have {n}"):
        live.drag_mix(labels)


def test_the_slider_moves_the_counts_the_arithmetic_and_the_picture():
    control = live.drag_threshold(GOLF["Temperature"], GOLF["PlayGolf"])
    before = picture_in(control._picture.value)
    control._inputs["cut"].value = 4
    assert "≤ 70 (1 No, 4 Yes), > 70 (4 No, 5 Yes)" in repr(control)
    assert "0.940 − 0.895 = 0.045" in repr(control)
    assert picture_in(control._picture.value) != before
    control._inputs["cut"].value = 10
    assert "Not allowed" in repr(control)


def test_the_slider_starts_at_an_area_that_can_be_seen_but_not_at_the_best_cut():
    every_cut = c45.ID3.replace(thresholds=True)
    temperature = GOLF["Temperature"], GOLF["PlayGolf"]
    # ≤ 64 gains 0.048 of the highest 0.113. C45 forbids both, and its best is ≤ 70.
    assert "Temperature ≤ 64:" in repr(live.drag_threshold(*temperature, settings=every_cut))
    assert "Temperature ≤ 75:" in repr(live.drag_threshold(*temperature))
    assert "≤ 1:" in repr(live.drag_threshold([1, 2, 3, 3], [*"aabb"], settings=every_cut))


def test_the_slider_with_gaps_and_with_nothing_to_cut():
    penguins = c45.datasets.penguins()
    assert "342/344" in repr(live.drag_threshold(penguins["body_mass_g"], penguins["species"]))
    with pytest.raises(ValueError, match="no cut"):
        live.drag_threshold([1, 1], ["Y", "N"])


def test_each_switch_changes_the_winner():
    control = live.switch_rules(c45.datasets.golf(with_day=True), "PlayGolf")
    roots = []
    for name in ["criterion", "thresholds", "gain_filter", "min_cases"]:
        control._inputs[name].value = True
        roots.append(repr(control).splitlines()[1].split()[0])
    assert roots == ["Day", "Temperature", "Day", "Outlook"]
    press(control, "All on (C45)")
    assert repr(control) == f"C45: 8 nodes.\n{c45.fit(GOLF, 'PlayGolf')}"
    press(control, "All off (ID3)")
    assert repr(control).startswith("ID3: 15 nodes.")
    control._inputs["thresholds"].value = control._inputs["min_cases"].value = True
    assert "Humidity <= 77.5" in repr(control)


def test_a_switch_that_is_put_back_restores_the_setting_that_was_given():
    settings = c45.Settings(min_cases=5)
    control = live.switch_rules(GOLF, "PlayGolf", settings=settings)
    for is_on, least in [(True, 5), (False, 1), (True, 5)]:
        widget(control, "two-row rule").value = is_on
        tree = c45.fit(GOLF, "PlayGolf", settings=c45.Settings(min_cases=least))
        assert repr(control).partition("\n")[2] == repr(tree)


def test_a_button_that_would_do_nothing_is_disabled():
    control = live.step_through(c45.fit(GOLF, "PlayGolf"), guess=True)
    buttons = [widget(control, label) for label in ["Back", "Next", "Reveal"]]
    assert [button.disabled for button in buttons] == [True, False, False]
    for label in [*["Next"] * 7, "Reveal"]:
        press(control, label)
    assert [button.disabled for button in buttons] == [False, True, True]


def test_dragging_the_confidence():
    control = live.switch_rules(c45.datasets.votes(), "party", settings=c45.C45)
    control._inputs["confidence"].value = 0.01
    assert repr(control).startswith("3 nodes.")


def test_a_limit_is_reported_in_the_control():
    control = live.switch_rules(noisy_table(2000), "y")
    assert "branches; the limit is 1,000" in repr(control)
    press(control, "All on (C45)")
    assert repr(control).startswith("C45: ")


def test_a_remembered_tree_is_the_one_that_those_settings_grow():
    table, pick = random_table(4).head(40), random.Random(0).choice
    control, trees = live.switch_rules(table, "y", settings=c45.C45), set()
    for _ in range(60):
        rules = {name: pick([False, True]) for name in ["prune", "cut_penalty", "undo_splits"]}
        rules["confidence"] = pick([0.01, 0.25, 0.9])
        least = pick([1, 2])
        control._set(min_cases=least == 2, **rules)
        tree = c45.fit(table, "y", settings=c45.Settings(min_cases=least, **rules))
        # The control's tree has no name, so it has no advice on calling it.
        outline = repr(tree).rpartition('.save("tree.pdf").\n')[2]
        caption, _, drawn = repr(control).partition("\n")
        assert int(re.search(r"(\d+) node", caption)[1]) == tree.size
        assert drawn == outline
        trees.add(drawn)
    assert len(trees) > 4


def test_the_slider_can_hide_the_other_cuts():
    control = live.drag_threshold(GOLF["Temperature"], GOLF["PlayGolf"], guess=True)
    control._inputs["cut"].value = 5
    view = control._model.view
    assert view(5, hidden=True)[0].svg != view(5, hidden=False)[0].svg
    assert picture_in(control._picture.value) == view(5, hidden=True)[0].svg
    widget(control, "Hide the other cuts").value = False
    assert picture_in(control._picture.value) == view(5, hidden=False)[0].svg


def test_the_slider_jumps_to_the_nearest_cut_and_a_key_moves_it_by_one():
    control = live.drag_threshold(GOLF["Temperature"], GOLF["PlayGolf"])
    slider, handle = control._box.children[0].children[1].children
    slider.value = round(7.2 / 14 * slider.max)  # the 7th and 8th days are both 72
    for step, value in [(0, 72), (1, 75), (-1, 72), (-1, 71), (-3, 68)]:
        slider.value += step
        share = (GOLF["Temperature"] <= value).mean()
        assert slider.value / slider.max == pytest.approx(share, abs=1e-4)
        assert f"left:{share:.2%}" in handle.value
        assert f">≤ {value}<" in handle.value
        assert f"Temperature ≤ {value}" in repr(control)
    slider.value = 0
    slider.value -= 1
    assert "Temperature ≤ 64" in repr(control)


@pytest.mark.parametrize("only", ["prune", [], ["pruning"], [["prune"]]])
def test_only_must_list_some_switches(only):
    with pytest.raises(ValueError, match=r"must be a list of some of \['criterion'"):
        live.switch_rules(GOLF, "PlayGolf", only=only)


def test_the_rules_without_a_switch_stay_as_they_were_given():
    settings = c45.TEXTBOOK.replace(criterion="gini", max_depth=1)
    control = live.switch_rules(GOLF, "PlayGolf", settings=settings, only=["min_cases"])
    assert list(control._inputs) == ["min_cases"]
    widget(control, "two-row rule").value = True
    tree = c45.fit(GOLF, "PlayGolf", settings=settings.replace(min_cases=2))
    assert repr(control) == f"{tree.size} nodes.\n{tree}"


def test_the_model_of_a_control_needs_neither_pandas_nor_widgets():
    program = "import sys, c45teach._controls.model; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"pandas", "ipywidgets"} & set(loaded)


def test_installing_puts_nothing_in_jupyters_folders():
    pyproject = Path(__file__).parents[1] / "pyproject.toml"
    settings = tomllib.loads(pyproject.read_text(encoding="utf-8"))
    assert "shared-data" not in settings["tool"]["hatch"]["build"]["targets"]["wheel"]
