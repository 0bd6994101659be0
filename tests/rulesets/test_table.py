"""The tools that every game shares: requests, the roster, mustering."""

import pytest

from rulesets.events import Viewer
from rulesets.refusal import Refusal
from rulesets.table import gate
from tests.rulesets.microsr.party import hero, microsr
from tests.support.rules import ONLOOKER


def test_a_request_is_one_button_with_its_stakes_and_modifier():
    rules = microsr(A=hero(), B=hero()).gm(
        "ask", who=["A"], roll="lore", modifier=-2, stakes="The rune"
    )
    assert (rules.offer("A", "answer").hint, rules.offer("B", "answer")) == ("The rune", None)
    assert rules.do("A", "answer", 4, 4).mods() == {"Lore": 0, "GM’s call": -2}
    assert not rules.offer("A", "answer")


def test_the_gm_can_skip_or_bench_whoever_is_away():
    rules = microsr(A=hero(), B=hero()).gm("ask", who=["A", "B"], roll="lore")
    rules.gm("withdraw").do("B", "set_presence", tag="benched")
    assert rules.table.shared.requests == []
    assert "benched" in rules.card("B").tags


def test_foes_are_rolled_for_and_numbered_without_gaps():
    rules = microsr().creature("goblin", 1, 2, count="2d6").creature("goblin", count=2, hidden=True)
    rules.creature("goblin", count=1, ac="6")
    assert [f.name for f in rules.table.cast.values()] == [f"Goblin {n}" for n in (1, 2, 3, 4)]
    assert rules.fact("Goblin 4", "AC") == "6"


def test_players_get_a_word_for_health_until_the_numbers_are_revealed():
    rules = microsr().creature("troll").do("Troll", "set_wounds", tag="", left=2)
    assert (rules.card("Troll", gm=False).health, rules.card("Troll", gm=False).track) == (
        "badly hurt",
        None,
    )
    assert "2" not in rules.said(ONLOOKER)
    assert rules.do("Troll", "show_numbers").card("Troll", gm=False).track.left == 2


def test_an_ally_handed_to_a_player_is_theirs_to_play():
    rules = microsr(A=hero()).creature("orc").do("Orc", "change_side", to="seatA")
    verbs = {offer.verb for offer in gate.offers(rules.table, Viewer("seatA"), rules.id("Orc"))}
    assert "check" in verbs
    assert "set_wounds" not in verbs


def test_the_gm_renames_a_foe_and_changes_its_numbers_in_secret():
    rules = microsr().creature("orc").do("Orc", "edit_foe", name="Grash", ac=11)
    assert rules.fact("Grash", "AC") == "11"
    assert rules.said(ONLOOKER) == "Orc is now called Grash."


def test_a_condition_can_be_free_text():
    assert "on fire" in microsr(A=hero()).do("A", "mark", mark="on fire").card("A", gm=False).tags


def test_a_table_holds_two_hundred_foes():
    with pytest.raises(Refusal, match="200 foes"):
        microsr().foe("Rat", count=150).foe("Bat", count=51)
