from typing import Any

import msgspec
from django.db import models

from campaigns.models import Campaign, Seat
from campaigns.tokens import new_key
from rulesets.contract import AnyGame

MAX_CHARACTERS, MAX_A_PLAYER = 200, 40
STORY = ("past", "goals", "quest", "friends", "enemies", "fear")


class Character(models.Model):
    """What people write on a sheet. What play does to it is in the campaign's state."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    key = models.CharField(max_length=12, default=new_key)
    owner = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True)
    name = models.CharField(max_length=60)
    origin = models.CharField(max_length=120, blank=True)
    build = models.JSONField(blank=True)
    gear = models.TextField(max_length=4000, blank=True)
    silver = models.PositiveIntegerField("silver pieces", default=0)
    past = models.TextField(max_length=4000, blank=True)
    goals = models.TextField(max_length=4000, blank=True)
    quest = models.TextField("personal quest", max_length=4000, blank=True)
    friends = models.TextField("friends and family", max_length=4000, blank=True)
    enemies = models.TextField(max_length=4000, blank=True)
    fear = models.TextField("greatest fear", max_length=4000, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="character_key")]

    def __str__(self) -> str:
        return self.name

    def build_for(self, game: AnyGame) -> Any:
        return msgspec.convert(self.build, game.build)

    def story(self) -> list[tuple[str, str]]:
        written = (self._meta.get_field(name) for name in STORY if getattr(self, name))
        return [(str(field.verbose_name), getattr(self, field.name)) for field in written]  # type: ignore[union-attr]
