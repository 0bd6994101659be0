from django.urls import path

from campaigns.views import doors, notes, reading, seats, settings

urlpatterns = [
    path("", doors.home, name="home"),
    path("join/<slug:token>", doors.join, name="join"),
    path("seat/<slug:token>", doors.restore, name="restore"),
    path("c/<slug:key>/seats", seats.index, name="seats"),
    path("c/<slug:key>/seats/<slug:other>", seats.manage, name="manage-seat"),
    path("c/<slug:key>/links", seats.set_links, name="links"),
    path("c/<slug:key>/settings", settings.edit, name="settings"),
    path("c/<slug:key>/delete", settings.delete, name="delete"),
    path("c/<slug:key>/notes", notes.index, name="notes"),
    path("c/<slug:key>/notes/new", notes.edit, name="new-note"),
    path("c/<slug:key>/notes/<slug:note>", notes.edit, name="note"),
    path("c/<slug:key>/rules", reading.rules, name="rules"),
    path("c/<slug:key>/log", reading.log, name="log"),
    path("c/<slug:key>/recap-<int:session>", reading.recap, name="recap"),
    path("c/<slug:key>/recap-<int:session>.md", reading.recap, {"download": True}, "recap-file"),
]
