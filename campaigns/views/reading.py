"""Pages to read: the rules, the log, and recaps."""

from importlib.resources import files

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import history, markdown
from campaigns.access import page, seated
from campaigns.downloads import attachment
from campaigns.fragments import render_entry
from campaigns.models import Seat


@require_safe
@seated
def rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    game, chosen = seat.campaign.game, seat.campaign.game_options
    texts = (files("rulesets").joinpath(f"{name}/rules.md") for name in (game.key, "dungeon"))
    sections = [s for text in texts for s in markdown.rules_sections(text.read_text("utf-8"))]
    options = []
    for field in game.option_fields:
        value = getattr(chosen, field.name)
        labels = {choice.value: choice.label for choice in field.choices}
        options.append((field.label, labels.get(value) or ("Yes" if value else "No")))
    return page(request, seat, "campaigns/rules.html", sections=sections, options=options)


@require_safe
@seated
def log(request: HttpRequest, seat: Seat) -> HttpResponse:
    search, before = request.GET.get("q", "")[:200], request.GET.get("before", "")
    entries = history.latest(seat.campaign, seat.viewer, before if before.isalnum() else "", search)
    return page(
        request,
        seat,
        "campaigns/log.html",
        entries=[render_entry(entry) for entry in entries],
        search=search,
        older=entries[0].key if len(entries) == history.PAGE else "",
        sessions=range(1, len(history.session_starts(seat.campaign)) + 1),
    )


@require_safe
@seated
def recap(request: HttpRequest, seat: Seat, session: int, download: bool = False) -> HttpResponse:
    starts = history.session_starts(seat.campaign)
    if not 1 <= session <= len(starts):
        raise Http404
    entries = history.recap(seat.campaign, seat.viewer, starts, session)
    if not download:
        shown = [render_entry(entry, False) for entry in entries]
        return page(request, seat, "campaigns/recap.html", entries=shown, session=session)
    lines = markdown.recap_lines(f"{seat.campaign.name}: session {session}", entries)
    return attachment(lines, f"session {session}", "md", "text/markdown; charset=utf-8")
