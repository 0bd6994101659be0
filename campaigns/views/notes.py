from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.access import gm_only, page, seated
from campaigns.changes import change
from campaigns.forms import NoteForm, posted, refusals_on
from campaigns.markdown import note_html
from campaigns.merging import keep_other_edits
from campaigns.models import MAX_NOTES, Note, Seat
from campaigns.views.doors import get_or_post
from rulesets.events import Event, Line
from rulesets.refusal import Refusal


@require_safe
@seated
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    rows = seat.campaign.notes.all() if seat.gm else seat.campaign.notes.filter(revealed=True)
    notes = [(note, note_html(note.text)) for note in rows]
    return page(request, seat, "campaigns/notes.html", notes=notes)


def _save(seat: Seat, note: Note, was_revealed: bool) -> None:
    with change(seat, secret=was_revealed or not note.revealed) as current:
        if not note.pk and current.campaign.notes.count() >= MAX_NOTES:
            raise Refusal(f"A campaign holds {MAX_NOTES} notes at most.")
        note.save()
        if not current.secret:
            current.log([Event(Line(f"The GM reveals a note: {note.title}.", page="notes"))])


@get_or_post
@gm_only
def edit(request: HttpRequest, seat: Seat, note: str = "") -> HttpResponse:
    action, row = request.POST.get("action"), seat.campaign.notes.filter(key=note).first()
    # What was typed into a note that has since been deleted is saved as a new one.
    if note and not row and "title" not in request.POST:
        raise Http404
    row = row or Note(campaign=seat.campaign)
    was_revealed, form = row.revealed, NoteForm(posted(request), instance=row)
    if row.pk:
        keep_other_edits(form)
    if action == "delete":
        with change(seat, secret=True):
            seat.campaign.notes.filter(key=note).delete()
    elif action in ("reveal", "hide") and row.pk:
        row.revealed = action == "reveal"
        _save(seat, row, was_revealed)
    else:
        if form.is_valid():
            # What was written as private stays so, even if someone revealed the old text.
            row.revealed &= "revealed" in request.POST
            with refusals_on(form):
                _save(seat, row, was_revealed)
        if not form.is_valid():
            return page(request, seat, "campaigns/note.html", form=form, note=row)
    return redirect("notes", seat.campaign.key)
