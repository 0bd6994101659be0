from copy import copy
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_only, page, seated
from campaigns.changes import change
from campaigns.forms import posted, refusals_on
from campaigns.merging import keep_other_edits
from campaigns.models import Seat
from campaigns.throttle import throttle
from campaigns.views.doors import get_or_post
from characters import creation, sheets
from characters.builders import builder_for
from characters.builders.base import Draft
from characters.forms import DiceForm, IdentityForm, SheetForm
from characters.party import load_table
from rulesets.dice import Dice, TypedDice


def _had(request: HttpRequest) -> int | None:
    had = request.POST.get("had", "")
    return int(had) if had.isascii() and had.isdigit() and len(had) < 9 else None


@require_safe
@seated
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    table = load_table(seat.campaign)
    rows = [
        (character, "dead" if table.game.dead(table, figure) else figure.presence)
        for character in seat.campaign.characters.select_related("owner")
        if (figure := table.cast.get(character.key))
    ]
    return page(request, seat, "characters/index.html", rows=rows)


@require_POST
@seated
def quick(request: HttpRequest, seat: Seat) -> HttpResponse:
    throttle("command", seat.key)
    creation.create_quickly(seat, Dice(), _had(request))
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204)
    return redirect(seat.campaign)


def _typed(request: HttpRequest) -> dict[str, Any]:
    """What was typed so far, to fill the form in again without judging it."""
    return {name: got if len(got) > 1 else got[0] for name, got in request.POST.lists()}


def _dice(form: DiceForm, name: str, seat: Seat) -> Dice:
    faces = form.cleaned_data.get(name) if seat.campaign.real_dice else None
    return TypedDice([faces]) if faces else Dice()


@get_or_post
@seated
def build(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign, data, initial = seat.campaign, posted(request), {}
    builder_class, dice = builder_for(campaign.game), DiceForm(data)
    if data and ("roll" in data or (data.get("faces", "").strip() and not seat.rolled)):
        if dice.is_valid() and builder_class.opening_dice:
            with refusals_on(dice, "faces"):
                count, why = builder_class.opening_dice, builder_class.opening_roll
                creation.roll_openly(seat, count, why, _dice(dice, "faces", seat))
        data, initial = None, _typed(request)
    form = IdentityForm(data, initial=initial)
    builder = builder_class(
        Draft(campaign.game_options, seat.gm, seat.rolled), data, initial=initial
    )
    if all([form.is_valid(), builder.is_valid(), dice.is_valid()]):
        with refusals_on(builder):
            purse = _dice(dice, "purse", seat)
            creation.create(seat, form.instance, builder.build, purse)
            messages.warning(request, builder.warning)
            return redirect(campaign)
    return page(request, seat, "characters/build.html", form=form, builder=builder, dice=dice)


@require_safe
@seated
def sheet(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    row = get_object_or_404(seat.campaign.characters, key=character)
    table = load_table(seat.campaign)
    return page(
        request,
        seat,
        "characters/sheet.html",
        character=row,
        facts=list(table.game.describe(table, table.cast[row.key])),
        track=sheets.track_of(table, row),
        mine=seat.gm or row.owner_id == seat.pk,
        players=table.setup.players,
    )


@get_or_post
@seated
def edit(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    campaign = seat.campaign
    row = get_object_or_404(campaign.characters, key=character)
    if not (seat.gm or row.owner_id == seat.pk):
        raise PermissionDenied
    form = SheetForm(posted(request), instance=copy(row))
    draft = Draft(campaign.game_options, seat.gm, old=row.build_for(campaign.game))
    builder = builder_for(campaign.game)(draft, posted(request))
    keep_other_edits(form)
    keep_other_edits(builder, builder.rows)
    if all([form.is_valid(), builder.is_valid()]):
        sheets.rewrite(seat, row, form.cleaned_data, builder.build)
        messages.warning(request, builder.warning)
        return redirect("sheet", campaign.key, row.key)
    return page(request, seat, "characters/edit.html", form=form, builder=builder, character=row)


@require_POST
@gm_only
def hand_over(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    row = get_object_or_404(seat.campaign.characters, key=character)
    with change(seat) as current:
        row.owner = next((s for s in current.seats if s.key == request.POST.get("to")), None)
        row.save(update_fields=["owner"])
        current.say(f"{row.name} is now played by {row.owner or 'the GM'}.")
    return redirect("sheet", seat.campaign.key, row.key)
