import re

from combat import forecasts
from tests.support.mirror import words


def test_an_encounter_is_forecast_in_two_steps_and_follows_the_number_of_foes(gm):
    gm.invite("Ann")
    gm.ok("encounters/new", name="Ford", creature0="Giant Rat", count0="1d2")
    key = gm.campaign.encounters.get().key
    first = gm.read("forecast-result", encounter=key, squad0="1")
    assert ("first estimate" in first, "full=1" in first) == (True, True)
    many = words(gm.read("forecast-result", encounter=key, squad0="30", full="1"))
    assert int(re.search(r"wiped out (\d+)%", many)[1]) > 95
    assert "not a roll" in gm.read("forecast-result", encounter=key, squad0="lots")


def test_without_a_party_it_says_so(gm):
    assert "needs a character" in gm.foe("Rat").read("forecast-result")


def test_only_so_many_run_at_once(gm):
    with forecasts._running, forecasts._running:
        page = gm.read("forecast-result")
    assert ("Other forecasts are running" in page, "delay:1s" in page) == (True, True)
