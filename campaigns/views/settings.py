from copy import copy

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import PREFIX, gm_only, page
from campaigns.changes import change
from campaigns.forms import DeleteForm, FieldsForm, SettingsForm, posted
from campaigns.merging import keep_other_edits
from campaigns.models import Campaign, Seat
from campaigns.views.doors import get_or_post


def _forms(campaign: Campaign, request: HttpRequest | None) -> tuple[SettingsForm, FieldsForm]:
    data = posted(request) if request else None
    initial = msgspec.structs.asdict(campaign.game_options)
    options = FieldsForm(campaign.game.option_fields, data, initial=initial, prefix="option")
    form = SettingsForm(data, instance=copy(campaign))
    keep_other_edits(form)
    keep_other_edits(options)
    return form, options


@get_or_post
@gm_only
def edit(request: HttpRequest, seat: Seat) -> HttpResponse:
    form, options = _forms(seat.campaign, request)
    if form.is_valid() and options.is_valid():
        with change(seat) as current:
            chosen = current.campaign.options | options.answers()
            Campaign.objects.filter(pk=seat.campaign_id).update(options=chosen, **form.cleaned_data)
            if form.has_changed() or options.has_changed():
                current.say("The GM changes the campaign’s settings.")
        messages.success(request, "Settings saved.")
        return redirect("settings", seat.campaign.key)
    return page(
        request, seat, "campaigns/settings.html", form=form, options=options, delete=DeleteForm()
    )


@require_POST
@gm_only
def delete(request: HttpRequest, seat: Seat) -> HttpResponse:
    confirmation, campaign = DeleteForm(request.POST), seat.campaign
    if confirmation.is_valid():
        if confirmation.cleaned_data["confirm"].casefold() == campaign.name.casefold():
            with change(seat) as current:
                current.campaign.delete()
            messages.success(request, f"{campaign.name} is deleted.")
            response = redirect("home")
            response.delete_cookie(PREFIX + campaign.key)
            return response
        confirmation.add_error("confirm", f"To delete it, type: {campaign.name}")
    form, options = _forms(campaign, None)
    return page(
        request, seat, "campaigns/settings.html", form=form, options=options, delete=confirmation
    )
