from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns import access, links, seats
from campaigns.access import gm_only, page, seated
from campaigns.changes import change
from campaigns.forms import NameForm, refusals_on
from campaigns.links import Link
from campaigns.models import Seat
from campaigns.tokens import new_token


def _seats_page(request: HttpRequest, seat: Seat, **context: object) -> HttpResponse:
    campaign = seat.campaign
    context |= {
        "seats": campaign.seats.filter(removed=False),
        "own_link": Link(request, "restore", access.token_in(request.COOKIES, campaign.key)),
    }
    if seat.gm:
        context["invitation"] = links.invitation(request, campaign)
        context["screen_link"] = campaign.screen and Link(request, "screen", campaign.screen)
    return page(request, seat, "campaigns/seats.html", **context)


@require_safe
@seated
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _seats_page(request, seat)


@require_POST
@gm_only
def manage(request: HttpRequest, seat: Seat, other: str) -> HttpResponse:
    target = get_object_or_404(seat.campaign.seats, key=other, removed=False)
    response = redirect("seats", seat.campaign.key)
    match request.POST.get("action"):
        case "rename":
            form = NameForm(request.POST)
            if form.is_valid():
                with refusals_on(form, "name"):
                    seats.rename(seat, target, form.cleaned_data["name"])
                    return response
            return _seats_page(request, seat, form=form, target=target)
        case "promote" | "demote" as action:
            seats.set_gm(seat, target, action == "promote")
        case "remove":
            seats.remove(seat, target)
            return redirect("home") if target == seat else response
        case "link":
            token = seats.replace_link(seat, target)
            if target == seat:
                messages.success(request, "You have a new private link. The old one is dead.")
                return access.remember(response, seat.campaign, token)
            link = Link(request, "restore", token)
            return _seats_page(request, seat, new_link=link, target=target)
        case _:
            raise Http404
    return response


@require_POST
@gm_only
def set_links(request: HttpRequest, seat: Seat) -> HttpResponse:
    with change(seat) as current:
        campaign = current.campaign
        match request.POST.get("action"):
            case "new-invite":
                campaign.invite = new_token()
            case "close-invite":
                campaign.invite = None
            case "new-screen":
                campaign.screen = new_token()
            case "close-screen":
                campaign.screen = None
            case "show-code" | "hide-code" as action:
                campaign.screen_invites = action == "show-code"
            case _:
                raise Http404
        campaign.save(update_fields=["invite", "screen", "screen_invites"])
    return redirect("seats", campaign.key)
