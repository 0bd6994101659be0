"""Founding a campaign, and everything that happens to its seats."""

from django.db import transaction

from campaigns.changes import Change, change
from campaigns.models import MAX_SEATS, Campaign, Seat
from rulesets.refusal import Refusal


@transaction.atomic
def found_campaign(name: str, ruleset: str) -> tuple[Seat, str]:
    seat = Seat(campaign=Campaign.objects.create(name=name, ruleset=ruleset), name="GM", gm=True)
    token = seat.issue_token()
    seat.save()
    return seat, token


def _check_name(current: Change, name: str, renamed: Seat | None = None) -> None:
    if any(seat != renamed and seat.name.casefold() == name.casefold() for seat in current.seats):
        raise Refusal(
            f"Someone here is already called {name}. If that is you, open your private link, or"
            " ask the GM for a new one. Otherwise choose another name."
        )


def join(campaign: Campaign, name: str) -> tuple[Seat, str]:
    with change(campaign) as current:
        if current.campaign.invite != campaign.invite:
            raise Refusal("The GM has just replaced this invitation. Ask for the new link.")
        if len(current.seats) >= MAX_SEATS:
            raise Refusal(f"This table is full: it has {MAX_SEATS} seats.")
        _check_name(current, name)
        seat = Seat(campaign=campaign, name=name)
        token = seat.issue_token()
        seat.save()
        current.say(f"{name} takes a seat.")
    return seat, token


def rename(by: Seat, seat: Seat, name: str) -> None:
    with change(by) as current:
        _check_name(current, name, seat)
        Seat.objects.filter(pk=seat.pk).update(name=name)
        if name != seat.name:
            current.say(f"{seat.name} is now called {name}.")


def _keep_a_gm(current: Change, leaving: Seat) -> None:
    if not any(seat.gm and seat != leaving for seat in current.seats):
        raise Refusal("A campaign needs a GM. Make someone else a GM first.")


def set_gm(by: Seat, seat: Seat, gm: bool) -> None:
    with change(by) as current:
        if not gm:
            _keep_a_gm(current, seat)
        Seat.objects.filter(pk=seat.pk).update(gm=gm)
        current.say(f"{seat.name} is now {'a GM' if gm else 'a player'}.")


def remove(by: Seat, seat: Seat) -> None:
    """Its characters stay, for the GM to play or hand on."""
    with change(by) as current:
        _keep_a_gm(current, seat)
        Seat.objects.filter(pk=seat.pk).update(removed=True)
        current.say(f"{seat.name} leaves the table.")


def replace_link(by: Seat | Campaign, seat: Seat) -> str:
    """The old link, and every browser that used it, stop working."""
    with change(by):
        token = seat.issue_token()
        seat.save(update_fields=["token_digest"])
    return token
