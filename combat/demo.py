"""A campaign with a party and a prepared encounter, for a GM who is trying things alone."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from bestiary.models import Encounter
from campaigns import access, seats
from campaigns.changes import change
from campaigns.forms import CampaignForm
from campaigns.throttle import client_address, throttle
from campaigns.views.doors import home_page
from characters.creation import create_quickly
from rulesets.dice import SeededDice

PARTY = 3
# A seed that gives a caster and two others, all different, in each game.
VARIED = 132
ENCOUNTER = "Trouble at the ford"


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST)
    form.fields["name"].required = False
    if not form.is_valid():
        return home_page(request, form)
    throttle("create", client_address(request))
    with transaction.atomic():
        name = form.cleaned_data["name"] or "Demo campaign"
        seat, token = seats.found_campaign(name, form.cleaned_data["ruleset"])
        dice = SeededDice(VARIED)
        for _ in range(PARTY):
            create_quickly(seat, dice)
        rabble, _, _, leader, *_ = (slugify(each.name) for each in seat.campaign.game.bestiary)
        with change(seat) as current:
            Encounter.objects.create(
                campaign=seat.campaign,
                name=ENCOUNTER,
                notes="They want a toll, and would rather not get wet.",
                squads=[(rabble, "3"), (leader, "1")],
            )
            current.say("You play the whole party. Try a check from a card, or start the fight.")
    return access.remember(
        redirect(f"{seat.campaign.get_absolute_url()}?demo"), seat.campaign, token
    )
