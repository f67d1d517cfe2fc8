"""A lettered exercise that a teacher writes."""

import pytest

import c45teach as c45

REPLIES = {"a": "That is for <b>two</b> equal classes.", "b": "Nothing is in doubt.", "c": ""}


@pytest.fixture
def exercise():
    return c45.multiple_choice(right="b", hint="How surprised are you?", **REPLIES)


def test_each_letter_gets_its_own_reply(exercise):
    assert exercise.check("(B)").correct
    wrong = exercise.check(answer="a")
    assert str(wrong) == "✗ Not yet. That is for <b>two</b> equal classes."
    assert "&lt;b&gt;two" in wrong._repr_html_()
    assert wrong.hint == "How surprised are you?"
    assert str(wrong.solution) == "(b) Nothing is in doubt."
    assert "The hint may help" in str(exercise.check("c"))
    assert "Choose one of these: a, b, c." in str(exercise.check("d"))
    assert exercise.check(answer=...).correct is None


def test_displaying_the_exercise_does_not_give_the_answer(exercise):
    assert repr(exercise) == "Add .check(answer=...) to answer this exercise."


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"right": "d", **REPLIES}, "one of the letters"),
        ({"right": "a", "a": "Alone."}, "two or more"),
        ({"right": "a", "question": "Why?", **REPLIES}, "small letter"),
        ({"right": "a", "a": "One.", "b": 2}, "b=2: it must be text"),
    ],
)
def test_a_badly_written_exercise_is_refused(arguments, words):
    with pytest.raises((ValueError, TypeError), match=words):
        c45.multiple_choice(hint="Think.", **arguments)
