"""A mark is capped only where a classmate's table fits. No sheet is worked by the package."""

import random
import re
import shutil
from math import log
from statistics import median

import pytest

from tests.homework.test_marking import as_csv, grades, mark, notes, rows_on, solved, table
from tests.homework.test_worksheets import FOUR, days_on, entropy, page, run

IDS = [f"s{n:02}" for n in range(80)]
PARTNER = {student: IDS[place ^ 1] for place, student in enumerate(IDS)}
DOUBT = "Many of its figures are wrong, and follow from nothing. See the working."
STARTS = [
    "entropy",
    *(f"remaining entropy {name}" for name in FOUR[:3]),
    *(f"remaining entropy cut {n}" for n in range(1, 7)),
    *(f"split information {name}" for name in FOUR),
]


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    run(folder := tmp_path_factory.mktemp("class"), "\n".join(["id", *IDS]))
    return folder / "输出"


@pytest.fixture(scope="module")
def days(out):
    return {student: days_on(page(out.parent, f"sheet-{student}")) for student in IDS}


def marked(out, sheets):
    """The marks and the notes that these sheets get."""
    shutil.rmtree(out / "marks-1", ignore_errors=True)
    path = out.parent / "typed.csv"
    path.write_bytes(as_csv(*({"id": student} | sheets[student] for student in sheets)))
    assert mark(out, path, f"--roster={out.parent / 'class list.csv'}") == 0
    assert list(grades(out)) == list(sheets)
    return grades(out), notes(out)


def worked_from(days, figures):
    return solved(days, **{box.replace(" ", "_"): round(n, 3) for box, n in figures.items()})


def branches(days):
    """The classes in each branch of each test that has a remaining entropy."""
    heats = sorted(set(days["Temperature"]))
    tests = {name: days[name] for name in FOUR[:3]}
    for n, heat in enumerate(heats[:-1], 1):
        tests[f"cut {n}"] = [t <= heat for t in days["Temperature"]]
    return {
        f"remaining entropy {name}": [
            [y for v, y in zip(values, days["PlayGolf"], strict=True) if v == value]
            for value in sorted(set(values))
        ]
        for name, values in tests.items()
    }


def with_a_day_in_the_wrong_branch(days, rng):
    box, groups = rng.choice(list(branches(days).items()))
    groups[1].append(groups[0].pop())
    return worked_from(days, {box: sum(len(group) / 14 * entropy(group) for group in groups)})


def with_plain_means(days, rng):
    means = {box: sum(map(entropy, each)) / len(each) for box, each in branches(days).items()}
    return worked_from(days, means)


def with_plain_sums(days, rng):
    sums = {box: sum(map(entropy, each)) for box, each in branches(days).items()}
    return worked_from(days, sums)


def with_ratios(formula):
    def solve(days, rng):
        right = solved(days)
        ratios = {}
        for name in FOUR:
            parts = right[f"gain {name}"], right[f"split information {name}"], right["entropy"]
            ratios[f"gain ratio {name}"] = formula(*parts)
        return worked_from(days, ratios)

    return solve


def with_nothing_subtracted(days, rng):
    right = solved(days)
    remaining = [box for box in right if box.startswith("remaining")]
    return worked_from(days, {b.replace("remaining entropy", "gain"): right[b] for b in remaining})


def cut_off_at_two_decimals(days, rng):
    right = solved(days)
    return worked_from(days, {box: int(right[box] * 100) / 100 for box in STARTS[:-1]})


def with_three_wrong_figures(days, rng):
    return worked_from(days, {box: rng.uniform(0.3, 0.9) for box in rng.sample(STARTS, 3)})


HONEST = {  # how a sheet is worked, and the least that it earns when it is finished
    "right": (lambda days, rng: solved(days), 36),
    "natural log": (lambda days, rng: solved(days, log(2)), 35),
    "log 10": (lambda days, rng: solved(days, log(2, 10)), 35),
    "sign": (lambda days, rng: solved(days, -1.0), 35),
    "plain mean": (with_plain_means, 35),
    "not subtracted": (with_nothing_subtracted, 35),
    "not divided": (with_ratios(lambda gain, split, whole: gain), 35),
    "class entropy": (with_ratios(lambda gain, split, whole: gain / whole), 35),
    "divisor": (with_ratios(lambda gain, split, whole: split), 35),
    "upside down": (with_ratios(lambda gain, split, whole: gain and split / gain), 35),
    "wrong branch": (with_a_day_in_the_wrong_branch, 35),
    "three wrong figures": (with_three_wrong_figures, 33),
    "no weights": (with_plain_sums, 35),
}


@pytest.mark.parametrize("kind", HONEST)
def test_a_few_slips_cost_once_each_and_raise_no_doubt(out, days, kind):
    """Every other sheet stops part of the way through."""
    solve, least = HONEST[kind]
    rng = random.Random(0)
    sheets = {student: solve(days[student], rng) for student in IDS[:40]}
    for student in IDS[1:40:2]:
        sheets[student] |= dict.fromkeys(list(sheets[student])[rng.randrange(1, 36) :], "")
    marks, noted = marked(out, sheets)
    assert {student: note for student, note in noted.items() if note} == {}
    assert {student: marks[student] for student in IDS[:40:2] if marks[student] < least} == {}


def by_hand(days, places=3, play=None, play_in_3=None, cuts=None, weights=list, rows=tuple):
    """A whole sheet with its counts and temperatures, each figure rounded as it is written."""

    def write(box, value):
        boxes[box] = round(value, places)
        return boxes[box]

    def write_gain(name, groups):
        shares = weights([len(group) / 14 for group in groups])
        left = sum(share * entropy(group) for share, group in zip(shares, groups, strict=True))
        left = round(left, places)
        gain = round(whole - left, places)
        boxes[f"remaining entropy {name}"], boxes[f"gain {name}"] = rows([left, gain])
        return gain

    def grouped(values, labels):
        pairs = list(zip(values, labels, strict=True))
        return [[y for v, y in pairs if v == value] for value in sorted(set(values))]

    play = play or days["PlayGolf"]
    boxes = {"Yes": play.count("Yes"), "No": play.count("No")}
    whole = write("entropy", entropy(play))
    gains = {name: write_gain(name, grouped(days[name], play)) for name in ["Day", *FOUR[:3]]}
    heat = [int(t) for t in days["Temperature"]]
    by_cut = {}
    for n, cut in enumerate(cuts or sorted(set(heat))[:-1], 1):
        sides = grouped([t > cut for t in heat], play_in_3 or play)
        boxes[f"cut {n}"] = cut
        for name, side in zip(["below", "above"], sides, strict=True):
            boxes[f"counts {name} cut {n}"] = f"{side.count('Yes')} Yes, {side.count('No')} No"
        by_cut[cut] = write_gain(f"cut {n}", sides)
    cut = boxes["best cut"] = max(by_cut, key=by_cut.get)
    boxes["midpoint"] = (cut + min(t for t in heat if t > cut)) / 2
    gains["Temperature"] = write("gain Temperature", by_cut[cut])
    boxes["highest gain"] = max(gains, key=gains.get)
    columns = days | {"Temperature": [t > cut for t in heat]}
    ratios = {}
    for name in FOUR:
        divisor = write(f"split information {name}", entropy(columns[name]))
        ratios[name] = write(f"gain ratio {name}", gains[name] / divisor)
    boxes["highest gain without Day"] = max(FOUR, key=gains.get)
    average = write("average gain", sum(gains[name] for name in FOUR) / 4)
    boxes["root"] = max((name for name in FOUR if gains[name] >= average), key=ratios.get)
    return dict.fromkeys(BOXES, "") | boxes


def one_day_wrong(days, rng):
    play = list(days["PlayGolf"])
    day = rng.randrange(14)
    play[day] = "No" if play[day] == "Yes" else "Yes"
    return play


def miscounted(days, rng):
    return by_hand(days, play_in_3=one_day_wrong(days, rng))


def misread(days, rng):
    return by_hand(days, places=2, play=one_day_wrong(days, rng))


def without_counts(sheet):
    return sheet | {box: "" for box in sheet if box.startswith(("Yes", "No", "counts", "cut"))}


def unfinished(sheet):
    return sheet | dict.fromkeys(BOXES[BOXES.index("highest gain") :], "")


def with_one_more_slip(days, rng):
    sheet = miscounted(days, rng)
    name = rng.choice(FOUR[:3])
    sheet[f"split information {name}"] += 0.1
    ratio = sheet[f"gain {name}"] / sheet[f"split information {name}"]
    return sheet | {f"gain ratio {name}": round(ratio, 3)}


def with_a_cut_skipped(days, rng):
    cuts = sorted(set(map(int, days["Temperature"])))[:-1]
    return by_hand(days, cuts=sorted(rng.sample(cuts, 5)))


def swapped(shares):
    return shares[::-1] if len(shares) == 2 else shares


BOXES = [
    *["Yes", "No", "entropy"],
    *(f"{box} {name}" for name in ["Day", *FOUR[:3]] for box in ["remaining entropy", "gain"]),
    *(
        f"{box}cut {n}"
        for n in range(1, 7)
        for box in ["", "counts below ", "counts above ", "remaining entropy ", "gain "]
    ),
    *["best cut", "midpoint", "highest gain", "gain Temperature"],
    *(f"{box} {name}" for name in FOUR for box in ["split information", "gain ratio"]),
    *["highest gain without Day", "average gain", "root"],
]
MUDDLES = {  # how a sheet is worked, and the least that it earns
    "miscounted": (miscounted, 35),
    "miscounted, unfinished": (lambda days, rng: unfinished(miscounted(days, rng)), 22),  # of 23
    "miscounted, one more slip": (with_one_more_slip, 34),
    "miscounted, no counts": (lambda days, rng: without_counts(miscounted(days, rng)), 30),
    "misread": (misread, 32),  # question 2 has no boxes for counts
    "misread, unfinished": (lambda days, rng: unfinished(misread(days, rng)), 19),
    "misread, no counts": (lambda days, rng: without_counts(misread(days, rng)), 26),
    "weights swapped": (lambda days, rng: by_hand(days, weights=swapped), 29),
    "cut skipped": (with_a_cut_skipped, 34),
    "cut skipped, no counts": (lambda days, rng: without_counts(with_a_cut_skipped(days, rng)), 26),
    "no weights": (lambda days, rng: by_hand(days, weights=lambda shares: [1] * len(shares)), 35),
    "rows swapped": (lambda days, rng: by_hand(days, rows=reversed), 26),
    "cut off at two decimals": (cut_off_at_two_decimals, 23),
}


def told(out):
    """The feedback pages and the import file, as one text."""
    paths = [*out.glob("marks-1/feedback/*"), out / "marks-1/import.csv"]
    return "".join(path.read_text("utf-8") for path in paths)


@pytest.mark.parametrize("kind", MUDDLES)
def test_no_honest_muddle_is_capped_or_accused(out, days, kind):
    solve, least = MUDDLES[kind]
    rng = random.Random(0)
    marks, noted = marked(out, {student: solve(days[student], rng) for student in IDS[:30]})
    assert {student: n for student, n in marks.items() if n < least} == {}
    assert set(noted.values()) <= {"", DOUBT}
    assert not re.search("classmate|own table|See the working", told(out))


def test_a_classmate_s_table_that_fits_only_a_part_is_no_proof(out, days):
    """In a big class, somebody's table gives the six cuts that a miscount gives."""
    sheets = {}
    for student in IDS[:30]:
        theirs = days[PARTNER[student]]
        cuts = {box: n for box, n in solved(theirs).items() if box in STARTS[4:10]}
        sheets[student] = worked_from(days[student], cuts)
    marks, noted = marked(out, sheets)
    assert min(marks.values()) >= 30
    assert set(noted.values()) <= {"", DOUBT}


def test_a_copy_with_one_figure_changed_goes_to_the_teacher_alone(out, days):
    changed = {"remaining entropy Wind": 0.111}
    marks, noted = marked(out, {s: worked_from(days[PARTNER[s]], changed) for s in IDS[:30]})
    assert [s for s in noted if f"The table of {PARTNER[s]} gives most" not in noted[s]] == []
    assert min(marks.values()) > 12
    assert "classmate" not in told(out)


@pytest.mark.parametrize("places", [2, 3])
def test_a_copy_with_its_counts_and_temperatures_is_flagged(out, days, places):
    marks, noted = marked(out, {s: by_hand(days[PARTNER[s]], places) for s in IDS[:30]})
    assert max(marks.values()) <= 12
    assert [s for s in noted if f"fit the table of {PARTNER[s]}." not in noted[s]] == []


@pytest.mark.parametrize("scale", [1, log(2)], ids=["right answers", "in natural logarithms"])
def test_every_copy_is_flagged_with_the_table_that_it_fits(out, days, scale):
    marks, noted = marked(out, {s: solved(days[PARTNER[s]], scale) for s in IDS})
    assert median(marks.values()) <= 12
    assert max(marks.values()) <= 12
    assert [s for s in IDS if f"fit the table of {PARTNER[s]}." not in noted[s]] == []
    assert ["s00", noted["s00"]] in rows_on(out / "marks-1/report.html")
    feedback = (out / "marks-1/feedback/feedback-s00.html").read_text("utf-8")
    assert "table, not your own" in feedback
    assert "s01" not in feedback


def test_a_copy_of_a_classmate_s_row_of_answers_is_flagged(out):
    """It has 20 boxes, and no remaining entropies."""
    keys = {row.pop("id"): row for row in table(out / "keys/answers.csv")}
    marks, noted = marked(out, {student: keys[PARTNER[student]] for student in IDS})
    assert max(marks.values()) <= 20 / 3
    assert [s for s in IDS if f"fit the table of {PARTNER[s]}." not in noted[s]] == []


@pytest.mark.parametrize("places", [2, 3])
@pytest.mark.parametrize(
    "invented",
    [STARTS, STARTS[1:], STARTS[1:10]],
    ids=["all", "but entropy", "remaining entropies"],
)
def test_invented_figures_are_followed_through_and_noted_to_the_teacher_alone(
    out, days, invented, places
):
    rng = random.Random(0)
    sheets = {}
    for student in IDS[:40]:
        figures = {box: round(rng.uniform(0.3, 0.93), places) for box in invented}
        sheets[student] = worked_from(days[student], figures)
    marks, noted = marked(out, sheets)
    assert min(marks.values()) >= 36 - len(invented)
    assert set(noted.values()) == {DOUBT}
    assert not re.search("classmate|own table|See the working", told(out))
