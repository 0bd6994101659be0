"""The ways in: the home page, an invitation, a private link. Opening one changes nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns import access, seats
from campaigns.forms import CampaignForm, NameForm, posted, refusals_on
from campaigns.links import Link
from campaigns.models import Campaign
from campaigns.throttle import client_address, throttle
from rulesets.games import DEFAULT_GAME, GAMES

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "errors/dead_link.html", status=404)


def home_page(request: HttpRequest, form: CampaignForm) -> HttpResponse:
    context = {
        "form": form,
        "games": GAMES.values(),
        "chosen": form.data.get("ruleset", DEFAULT_GAME.key),
        "seats": access.seats_of(request),
    }
    return render(request, "campaigns/home.html", context, status=422 if form.errors else 200)


@get_or_post
def home(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(posted(request))
    if form.is_bound:
        form.full_clean()
        with refusals_on(form):
            throttle("create", client_address(request))
    if not form.is_valid():
        return home_page(request, form)
    seat, token = seats.found_campaign(form.cleaned_data["name"], form.cleaned_data["ruleset"])
    return access.remember(redirect(seat.campaign), seat.campaign, token)


@get_or_post
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invite=token).first()
    if not campaign:
        return dead_link(request)
    if access.seat_at(request, campaign):
        return redirect(campaign)
    form = NameForm(posted(request))
    if form.is_valid():
        with refusals_on(form, "name"):
            throttle("join", client_address(request))
            _, private = seats.join(campaign, form.cleaned_data["name"])
            return access.remember(redirect(campaign), campaign, private)
    context = {"form": form, "invited_to": campaign}
    return render(request, "campaigns/join.html", context, status=422 if form.errors else 200)


@get_or_post
def restore(request: HttpRequest, token: str) -> HttpResponse:
    seat = access.seat_with(token)
    if not seat or seat.removed:
        return dead_link(request)
    held = access.seat_at(request, seat.campaign)
    if request.method == "POST" or held == seat:
        return access.remember(redirect(seat.campaign), seat.campaign, token)
    own = (
        Link(request, "restore", access.token_in(request.COOKIES, seat.campaign.key))
        if held
        else None
    )
    return render(request, "campaigns/restore.html", {"wanted": seat, "held": held, "link": own})
