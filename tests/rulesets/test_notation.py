from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulesets import notation
from rulesets.dice import SeededDice
from rulesets.refusal import Refusal
from tests.support.rules import Scripted


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+1", (3, 4), 8),
        (" 2D6 + 1 ", (3, 4), 8),
        ("2d6 − 1", (3, 4), 6),
        ("d66", (3, 4), 34),
        ("2d6kl1", (5, 2), 2),
        ("4d6kh3", (1, 6, 2, 5), 13),
        ("d20", (17,), 17),
        ("d%", (100,), 100),
        ("d8-d4+2", (7, 3), 6),
    ],
)
def test_ordinary_notation(text, faces, total):
    assert notation.roll(notation.parse(text), Scripted(faces), "")[0] == total


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Write dice like"),
        ("2d", "not a roll"),
        ("2d6*3", "not a roll"),
        ("51d6", "50 dice"),
        ("d1", "sides"),
        ("0d6", "at least one"),
        ("2d6k3", "Keep from"),
        ("d6+" * 30, "60 characters"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        notation.parse(text)


@given(st.text() | st.text("0123456789dDkhl+-% ", max_size=14))
def test_any_text_gives_a_bounded_roll_or_a_refusal(text):
    with suppress(Refusal):
        _, rolls = notation.roll(notation.parse(text), SeededDice(1), "")
        assert sum(len(roll.faces) for roll in rolls) <= 2 * notation.MAX_DICE
