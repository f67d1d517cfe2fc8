"""The algorithm as a flowchart."""

from c45teach._draw.graphs import new_graph, text_cell
from c45teach._draw.picture import Picture
from c45teach._engine.criteria import criterion_of, filters_gains
from c45teach._i18n import N_, _, joined
from c45teach._words import term
from c45teach.settings import C45, Settings, check_settings

LAST_STEPS = {  # by whether splits are undone, and whether the tree is pruned
    (False, False): N_("When every branch has ended in a leaf: stop."),
    (False, True): N_("When every branch has ended in a leaf: prune."),
    (True, False): N_("When every branch has ended in a leaf: undo splits that remove no error."),
    (True, True): N_(
        "When every branch has ended in a leaf: undo splits that remove no error, then prune."
    ),
}
QUESTION = {"fillcolor": "#FCF8C8", "style": "filled"}
STEP_STYLES = {
    "stop": QUESTION,
    "any": QUESTION,
    "leaf": {"fillcolor": "#CCE3F0", "style": "filled,rounded"},
}


def flowchart_rows(settings: Settings) -> list[dict[str, str]]:
    """The words in each box of the flowchart, a row of boxes at a time."""
    stop = N_("Is the node pure,\nor under {twice} rows?")
    if settings.max_depth is not None:
        stop = N_("Is the node pure,\nor under {twice} rows\nor at depth {depth}?")
    score = N_("Find each attribute's {gain}")
    if settings.thresholds and settings.cut_penalty:
        score = N_("Find each attribute's {gain}\n(numeric: at its best cut,\nless the penalty)")
    elif settings.thresholds:
        score = N_("Find each attribute's {gain}\n(numeric: at its best cut)")
    qualify = N_("Keep those with two\nbranches of {least}+ rows")
    if filters_gains(settings):
        qualify = N_("Keep those with two\nbranches of {least}+ rows\nand at least average {gain}")
    criterion = criterion_of(settings)
    gain = term(criterion.impurity.names.gain)
    return [
        {
            "stop": _(stop, twice=2 * settings.min_cases, depth=settings.max_depth),
            "score": _(score, gain=gain),
            "qualify": _(qualify, least=settings.min_cases, gain=gain),
        },
        {"any": _("Is any left?"), "leaf": _("Make a leaf of the\ncommonest class")},
        {
            "test": _("Test the one with the\nhighest {measure}", measure=_(criterion.name)),
            "divide": _("Send the rows down\nits branches"),
        },
    ]


def words(text: str) -> str:
    """A label of the flowchart."""
    return text_cell(*text.splitlines(), size=15, wrap=100).label()


def flowchart(settings: Settings = C45) -> Picture:
    """The steps that the learner takes under these settings."""
    check_settings(settings)
    last_step = _(LAST_STEPS[settings.undo_splits, settings.prune])
    graph = new_graph("")
    graph.attr(label=words(f"\n{last_step}"), nodesep="0.3", ranksep="0.45")
    graph.attr("node", shape="box", margin="0.1,0.06")
    text = ""
    for row in flowchart_rows(settings):
        with graph.subgraph(graph_attr={"rank": "same"}) as rank:
            for name, label in row.items():
                text += joined(*label.splitlines()) + "\n"
                rank.node(name, words(label), **STEP_STYLES.get(name, {}))
    yes = words(_("yes"))
    no = words(_("no"))
    graph.edge("stop", "score", no)
    graph.edge("score", "qualify")
    graph.edge("qualify", "any")
    graph.edge("stop", "leaf", yes)
    graph.edge("leaf", "any", no, dir="back")
    graph.edge("any", "test", yes)
    graph.edge("divide", "test", dir="back")
    again = words(_("start again in\neach branch"))
    graph.edge("stop", "divide", again, dir="back", style="dashed")
    return Picture(text + last_step, graph._render)
