"""In a browser, no label of a plot touches another or leaves the picture, and all can be read."""

import numpy as np
import pandas as pd
import pytest

import c45teach as c45
from c45teach._draw.cuts import cut_picture
from c45teach._i18n import override_language
from tests.draw.test_layout import WEATHER, caddie, id3, size_at
from tests.helpers import letters
from tests.lab import chromium

pytestmark = pytest.mark.browser

PHONE = 328  # pixels that a page leaves on a screen of 360
# A text's box is taller than its letters, so it is trimmed to the 16 pixels of the font's size.
COLLISIONS = """() => [...document.querySelectorAll("svg")].flatMap(svg => {
    const frame = svg.getBoundingClientRect();
    const labels = [...svg.querySelectorAll("text")].map(text => {
        const {x, y, width, height} = text.getBoundingClientRect();
        const isUpright = Math.abs(text.getCTM().a) < 0.01;
        const across = (isUpright ? 15 : width) / 2;
        const down = (isUpright ? height : 15) / 2;
        return {words: text.textContent, x: x + width / 2, y: y + height / 2, across, down};
    });
    const outside = labels.filter(a =>
        a.x - a.across < frame.left || a.x + a.across > frame.right ||
        a.y - a.down < frame.top || a.y + a.down > frame.bottom);
    const touching = labels.flatMap((a, place) => labels.slice(0, place)
        .filter(b => Math.abs(a.x - b.x) < a.across + b.across)
        .filter(b => Math.abs(a.y - b.y) < a.down + b.down)
        .map(b => `${a.words} / ${b.words}`));
    return [...outside.map(a => `${a.words} / the edge`), ...touching];
})"""


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield browser.new_page()


def awkward_table():
    """Long names, gaps, five classes, and more attributes than can be named."""
    rng = np.random.default_rng(1)
    kind = rng.choice(5, 60, p=[0.5, 0.3, 0.1, 0.07, 0.03])
    columns = {
        "An attribute with a very long name indeed": [f"A long value, no. {k}" for k in kind]
    }
    for number in range(9):
        columns[f"A measurement of something {number}"] = rng.normal(size=60).round(4) * 1000
    table = pd.DataFrame(columns).mask(rng.random((60, 10)) < 0.15)
    labels = np.where(rng.random(60) < 0.6, kind, rng.integers(0, 5, 60))
    return table.assign(y=[f"A class with a long name {label}" for label in labels])


TABLES = {
    "golf": lambda: c45.datasets.golf(with_day=True),
    "watermelon": lambda: c45.datasets.watermelon("3.0").iloc[:, 3:],
    "awkward": awkward_table,
}


def pictures_of(table):
    labels = table.iloc[:, -1]
    for measure in [None, c45.gain_ratio, c45.misclassification_gain]:
        for name in table.columns[:3]:
            yield c45.plot_split(table[name], labels, measure=measure)
    for settings in [c45.C45, c45.TEXTBOOK, c45.TEXTBOOK.replace(criterion="misclassification")]:
        yield c45.fit(table, labels.name, settings=settings.replace(max_depth=1)).explain().plot()
    numbers = table.select_dtypes("number")
    search = c45.threshold_search(numbers.iloc[:, 0], labels)
    yield search.plot()
    for cut in [0, 4, len(search.table) - 1]:
        yield cut_picture(search._cuts, hide_gains=False, cut=cut)
    yield c45.plot(numbers, kind="lines")
    yield c45.plot(numbers.iloc[:, :2], kind="line")
    x, y = numbers.columns[:2]
    tree = c45.fit(
        table[[x, y, labels.name]], labels.name, settings=c45.TEXTBOOK.replace(max_depth=2)
    )
    yield tree.plot_regions(x, y)
    yield c45.plot(table.iloc[:, 0].value_counts(normalize=True))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", TABLES)
def test_no_labels_collide(page, name, language):
    with override_language(language):
        page.set_content("".join(picture.to_svg() for picture in pictures_of(TABLES[name]())))
    assert page.evaluate(COLLISIONS) == []


def test_an_average_at_either_end_of_its_axis_is_clear_of_other_labels(page):
    alone = letters(a="ppqq", y="YYNN")
    no_gain = letters(a="pqpq", b="ppqq", y="YNNY")
    trees = [c45.fit(table, "y", settings=c45.TEXTBOOK) for table in [alone, no_gain]]
    page.set_content("".join(tree.explain().plot().to_svg() for tree in trees))
    assert page.get_by_text("average gain").count() == 2
    assert page.evaluate(COLLISIONS) == []


@pytest.mark.parametrize("values", [[1e7, 2e7, 3e7], [-3e-5, 0, 2e-5], [1e9 + 1, 1e9 + 2, 1e9 + 6]])
def test_long_numbers_on_an_axis_neither_touch_nor_leave_the_picture(page, values):
    table = letters(a=values, b=values, y="YNY")
    pictures = [
        c45.fit(table, "y", settings=c45.TEXTBOOK).plot_regions("a", "b"),
        c45.plot(table.set_index("a")[["b"]], kind="lines"),
    ]
    page.set_content("".join(picture.to_svg() for picture in pictures))
    assert page.evaluate(COLLISIONS) == []


@pytest.mark.parametrize(("width", "n_lines"), [(PHONE, 3), (720, 1)])
def test_a_row_of_plots_wraps_before_its_text_is_too_small(page, width, n_lines):
    golf = TABLES["golf"]()
    plots = [c45.plot_split(golf[name], golf["PlayGolf"]) for name in ["Wind", "Outlook", "Day"]]
    html = c45.side_by_side(*plots)._repr_mimebundle_()["text/html"]
    page.set_content(f'<body style="margin:0;width:{width}px">{html}')
    images = page.locator('img:not([alt=""])').all()
    boxes = [image.bounding_box() for image in images]
    assert len({box["y"] for box in boxes}) == n_lines
    assert max(box["x"] + box["width"] for box in boxes) <= width
    scales = [image.evaluate("image => image.width / image.naturalWidth") for image in images]
    assert len(set(scales)) == 1
    assert 16 * scales[0] >= 11


@pytest.mark.parametrize(("width", "n_lines"), [(590, 2), (900, 1)])
def test_trees_that_are_too_wide_together_wrap_at_one_scale(page, width, n_lines):
    html = c45.side_by_side(caddie(), id3(WEATHER))._repr_mimebundle_()["text/html"]
    page.set_content(f'<body style="margin:0;width:{width}px">{html}')
    images = page.locator('img:not([alt=""])').all()
    boxes = [image.bounding_box() for image in images]
    assert len({box["y"] for box in boxes}) == n_lines
    assert max(box["x"] + box["width"] for box in boxes) <= width
    for tree, box in zip([caddie(), id3(WEATHER)], boxes, strict=True):
        assert box["width"] == pytest.approx(size_at(tree, 11.05)[0], abs=1)
