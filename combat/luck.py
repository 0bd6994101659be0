"""Each player's dice against what fair dice would give."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import sqrt

from campaigns import history
from campaigns.models import Campaign
from combat.charts import Column, columns
from combat.screens import SHARED_SCREEN

_D6_DEVIATION = sqrt(35 / 12)


@dataclass
class Luck:
    name: str = ""
    faces: Counter[int] = field(default_factory=Counter)
    pairs: Counter[int] = field(default_factory=Counter)

    @property
    def mean(self) -> float:
        return sum(face * n for face, n in self.faces.items()) / self.faces.total()

    @property
    def spread(self) -> float:
        """Fair dice average within this of 3.5, 19 times in 20."""
        return min(2.5, 1.96 * _D6_DEVIATION / sqrt(self.faces.total()))

    @property
    def ordinary(self) -> bool:
        return abs(self.mean - 3.5) <= self.spread

    def face_chart(self) -> list[Column]:
        return columns({n: (self.faces[n], self.faces.total() / 6) for n in range(1, 7)})

    def pair_chart(self) -> list[Column]:
        rolls = self.pairs.total()
        return columns({n: (self.pairs[n], rolls * (6 - abs(n - 7)) / 36) for n in range(2, 13)})


def luck_of(campaign: Campaign) -> list[Luck]:
    """Only the d6 that the app rolled in everyone's sight."""
    found: defaultdict[str, Luck] = defaultdict(Luck)
    names = dict(campaign.seats.values_list("key", "name"))
    for entry in history.tell_all(
        history.readable(campaign, SHARED_SCREEN).iterator(), SHARED_SCREEN
    ):
        for roll in (roll for line, _ in entry.lines for roll in line.rolls):
            if roll.sides == 6 and not (roll.typed or roll.echo):
                luck = found[roll.owner]
                luck.name = names.get(roll.owner, "The GM")
                luck.faces.update(roll.faces)
                if len(roll.faces) == 2:
                    luck.pairs[sum(roll.faces)] += 1
    return sorted(found.values(), key=lambda luck: luck.name.casefold())
