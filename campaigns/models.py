from typing import Any

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.tokens import digest, new_key, new_token
from rulesets.contract import AnyGame
from rulesets.events import Event, Viewer
from rulesets.games import GAMES

MAX_SEATS = 30
MAX_NOTES = 500
MAX_NOTE_LENGTH = 20_000

_EVENTS = msgspec.json.Decoder(tuple[Event, ...])


class Campaign(models.Model):
    key = models.CharField(max_length=12, unique=True, default=new_key)
    name = models.CharField("campaign name", max_length=80)
    ruleset = models.CharField(max_length=20)
    options = models.JSONField(default=dict, blank=True)
    real_dice = models.BooleanField("Anyone may type in the faces of real dice", default=False)
    show_odds = models.BooleanField("Show the odds on buttons", default=True)
    paused = models.BooleanField(default=False)
    invite = models.CharField(max_length=32, unique=True, null=True, blank=True, default=new_token)
    screen = models.CharField(max_length=32, unique=True, null=True, blank=True)
    screen_invites = models.BooleanField(default=False)
    revision = models.PositiveBigIntegerField(default=0)
    state = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.key])

    @property
    def game(self) -> AnyGame:
        return GAMES[self.ruleset]

    @property
    def game_options(self) -> Any:
        return msgspec.convert(self.options, self.game.options)


class Seat(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    key = models.CharField(max_length=12, default=new_key)
    name = models.CharField(max_length=40)
    gm = models.BooleanField(default=False)
    # Only the digest of the private link is stored, so a copy of the database opens no seat.
    token_digest = models.CharField(max_length=64, unique=True)
    removed = models.BooleanField(default=False)
    # Dice rolled for a character that is not finished yet.
    rolled = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="seat_key")]

    def __str__(self) -> str:
        return self.name

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.key, self.gm)

    def issue_token(self) -> str:
        """Replaces the private link, once the seat is saved."""
        token = new_token()
        self.token_digest = digest(token)
        return token


class Entry(models.Model):
    """One step in the log. It is never replayed, so a rules fix cannot rewrite history."""

    EVERYONE, GM_ONLY = "all", "gm"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    key = models.CharField(max_length=12, default=new_key)
    author = models.CharField(max_length=12, blank=True)
    command = models.CharField(max_length=64, blank=True)
    body = models.TextField()
    # EVERYONE, GM_ONLY or a seat's key: who can read any of it. `tell` decides what they read.
    audience = models.CharField(max_length=12)
    opens_session = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    # For a step that can still be undone: its height on the stack, and the state before it.
    depth = models.PositiveIntegerField(null=True, blank=True)
    before = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["campaign", "id"], name="entry_order"),
            models.Index(fields=["campaign", "key"], name="entry_key"),
            models.Index(fields=["campaign", "command"], name="entry_command"),
            models.Index(fields=["campaign", "depth"], name="entry_depth"),
        ]

    def __str__(self) -> str:
        return self.key

    @property
    def events(self) -> tuple[Event, ...]:
        return _EVENTS.decode(self.body)

    def write(self, events: list[Event]) -> None:
        self.body = msgspec.json.encode(events).decode()
        self.opens_session = any(event.line.tone == "heading" for event in events)
        if all(event.secret for event in events):
            self.audience = next((event.reader for event in events if event.reader), self.GM_ONLY)
        else:
            self.audience = self.EVERYONE


class Note(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    key = models.CharField(max_length=12, default=new_key)
    title = models.CharField(max_length=100)
    text = models.TextField(max_length=MAX_NOTE_LENGTH, blank=True, help_text="Markdown works.")
    revealed = models.BooleanField("Players can read it", default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title
