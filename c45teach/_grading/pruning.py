"""The questions about one decision of pruning."""

from c45teach._engine.nodes import Node
from c45teach._engine.validating import ValidationPruner
from c45teach._explain.validation import tie_rule
from c45teach._grading import ChoiceQuestion, NumberQuestion, Questions
from c45teach._i18n import _, joined
from c45teach.settings import WEIGHT_TIE


def verdict_question(pruned: bool, rule: str) -> ChoiceQuestion:
    """Whether the test is kept or pruned, by this rule."""
    if pruned:
        return ChoiceQuestion("prune", rule, replies={"keep": ""})
    return ChoiceQuestion("keep", rule, replies={"prune": ""})


def errors_question(errors: float, hint: str) -> NumberQuestion:
    """A count of errors, which may be rounded only if rows arrive in pieces."""
    if abs(errors - round(errors)) <= WEIGHT_TIE:
        return NumberQuestion(round(errors), hint, kind="count")
    return NumberQuestion(errors, hint)


def validation_questions(pruner: ValidationPruner, node: Node) -> Questions:
    """The errors on the validation rows with and without a test, and the verdict."""
    asked = Questions()
    for decision in pruner.decisions(node):
        hint = _("Prune below this test first. Then count the validation rows that it gets wrong.")
        asked["as a tree"] = errors_question(decision.as_tree, hint)
        hint = _("The leaf takes the commonest training class. Count its validation errors.")
        asked["as a leaf"] = errors_question(decision.as_leaf, hint)
        rule = joined(_("The option with fewer errors wins."), tie_rule(pruner.validation))
        asked["verdict"] = verdict_question(decision.pruned, rule)
    return asked
