"""A campaign's creatures: the GM's own, then the game's. A `ref` names one of either kind."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.text import slugify

from bestiary.files.reader import MAX_CREATURES
from bestiary.models import Encounter, OwnCreature
from campaigns.models import Campaign
from rulesets.contract import AnyGame
from rulesets.creatures import Creature, Squad
from rulesets.refusal import Refusal


class Listing(NamedTuple):
    ref: str
    creature: Creature
    game: AnyGame
    own: bool = False

    @property
    def summary(self) -> str:
        return self.creature.summary(self.game.stats)


def built_in(game: AnyGame) -> dict[str, Creature]:
    return {slugify(creature.name): creature for creature in game.bestiary}


def find(campaign: Campaign, ref: str) -> Creature | None:
    if creature := built_in(campaign.game).get(ref):
        return creature
    row = campaign.creatures.filter(key=ref).first()
    return row.creature if row else None


def search(campaign: Campaign, text: str = "") -> list[Listing]:
    game, words = campaign.game, text.casefold().split()
    listings = [Listing(row.key, row.creature, game, True) for row in campaign.creatures.all()]
    listings += (Listing(ref, creature, game) for ref, creature in built_in(game).items())

    def matches(it: Creature) -> bool:
        about = " ".join((it.name, it.motive, it.notes, *it.traits)).casefold()
        return all(word in about for word in words)

    return [listing for listing in listings if matches(listing.creature)]


def squads(encounter: Encounter) -> tuple[Squad, ...]:
    found = ((find(encounter.campaign, ref), count) for ref, count in encounter.squads)
    return tuple(Squad(creature, count) for creature, count in found if creature)


def _check_room(total: int) -> None:
    if total > MAX_CREATURES:
        raise Refusal(f"A bestiary holds {MAX_CREATURES:,} creatures at most.")


def save(row: OwnCreature, creature: Creature) -> None:
    others = row.campaign.creatures.exclude(key=row.key)
    if others.filter(folded=row.write(creature).folded).exists():
        raise Refusal(f"You already have a creature called {creature.name}.")
    _check_room(others.count() + 1)
    row.save()


def delete(row: OwnCreature) -> None:
    for encounter in row.campaign.encounters.all():
        if any(ref == row.key for ref, _ in encounter.squads):
            raise Refusal(f"The encounter “{encounter.name}” needs it. Take it out of that first.")
    row.delete()


def merge(campaign: Campaign, creatures: Iterable[Creature]) -> None:
    """Each replaces the one with its name, if there is one, and keeps its place in encounters."""
    known = set(campaign.creatures.values_list("folded", flat=True))
    incoming = [OwnCreature(campaign=campaign).write(creature) for creature in creatures]
    _check_room(len(known | {row.folded for row in incoming}))
    OwnCreature.objects.bulk_create(
        incoming,
        500,
        update_conflicts=True,
        update_fields=["data"],
        unique_fields=["campaign", "folded"],
    )
