"""Reading the log: the latest entries, older pages, search, and sessions."""

from collections.abc import Iterable, Iterator
from itertools import islice

from django.db.models import QuerySet

from campaigns.models import Campaign, Entry
from rulesets.events import Line, Viewer, tell
from rulesets.records import Frozen

PAGE = 40


class Told(Frozen):
    """An entry, as one viewer reads it."""

    key: str
    lines: tuple[tuple[Line, bool], ...]
    """Each with whether it is a secret."""
    undone: bool


def told(entry: Entry, viewer: Viewer) -> Told | None:
    lines = tuple((line, event.secret) for event in entry.events if (line := tell(event, viewer)))
    return Told(entry.key, lines, entry.undone) if lines else None


def readable(campaign: Campaign, viewer: Viewer) -> QuerySet[Entry]:
    rows = Entry.objects.filter(campaign=campaign).only("key", "body", "undone")
    return rows if viewer.gm else rows.filter(audience__in=[Entry.EVERYONE, viewer.seat])


def tell_all(entries: Iterable[Entry], viewer: Viewer) -> Iterator[Told]:
    return filter(None, (told(entry, viewer) for entry in entries))


def _mentions(entry: Told, words: list[str]) -> bool:
    text = " ".join(f"{line.speaker} {line.text} {line.note}" for line, _ in entry.lines).casefold()
    return all(word in text for word in words)


def latest(campaign: Campaign, viewer: Viewer, before: str = "", search: str = "") -> list[Told]:
    """One page, oldest first. Search reads what the viewer is told, so it finds no secret."""
    rows = readable(campaign, viewer).order_by("-id")
    if before and (anchor := rows.filter(key=before).first()):
        rows = rows.filter(id__lt=anchor.pk)
    if words := search.casefold().split():
        found = (entry for entry in tell_all(rows.iterator(), viewer) if _mentions(entry, words))
        return list(islice(found, PAGE))[::-1]
    return list(tell_all(rows[:PAGE], viewer))[::-1]


def session_starts(campaign: Campaign) -> list[int]:
    """The id at which each session begins."""
    opening = campaign.entries.filter(opens_session=True, undone=False).order_by("id")
    return [0, *opening.values_list("id", flat=True)]


def recap(campaign: Campaign, viewer: Viewer, starts: list[int], session: int) -> Iterator[Told]:
    rows = readable(campaign, viewer).filter(undone=False, id__gte=starts[session - 1])
    if session < len(starts):
        rows = rows.filter(id__lt=starts[session])
    return tell_all(rows.order_by("id").iterator(), viewer)
