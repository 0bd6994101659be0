"""Bringing foes to the table: from a creature, an encounter or thin air, in sight or hidden."""

import re
from collections.abc import Iterator, Mapping

from rulesets import fields, notation
from rulesets.contract import AnyGame
from rulesets.creatures import Creature, Squad, Stat
from rulesets.fields import Choice, Field
from rulesets.figures import Figure
from rulesets.offers import Command, Offer
from rulesets.refusal import Refusal
from rulesets.scene import group_name, groups
from rulesets.table.scene import Table
from rulesets.wording import capital, listed

MAX_FOES = 200
MAX_NAME = 60

HIDDEN = fields.tick("hidden", "Hidden from the players")
ALLY = fields.tick("ally", "On the party’s side", tucked=True)


def make_foes(table: Table, squad: Squad, picked: Mapping[str, int] = {}) -> list[Figure]:
    """One group, with its count and any number that was not picked rolled within its range."""
    creature, dice = squad.creature, table.dice
    count, rolls = notation.roll(notation.parse(squad.count), dice, f"{creature.name}: how many")
    if rolls:
        count = max(1, count)
        table.say(f"{capital(creature.name)}: {count} appearing.", *rolls, secret=True)
    if count < 1:
        raise Refusal("Add at least one.")
    if (
        count + len(table.shared.hidden) + sum(not f.character for f in table.cast.values())
        > MAX_FOES
    ):
        raise Refusal(f"A table holds {MAX_FOES} foes at most. Remove some first.")

    def settle(stat: Stat) -> int:
        low, high = creature.span(stat)
        return low if low == high else low + dice.below(high - low + 1)

    shared = {stat.key: settle(stat) for stat in table.game.stats if stat.shared} | dict(picked)
    name, group = capital(creature.name), dice.token()
    return [
        Figure(
            dice.token(),
            name,
            numbers={stat.key: shared.get(stat.key, settle(stat)) for stat in table.game.stats},
            traits=creature.traits,
            kind=name,
            group=group,
            motive=creature.motive,
        )
        for _ in range(count)
    ]


def enter(table: Table, foes: list[Figure]) -> None:
    """Numbers them only now, so that a gap in the numbers cannot betray hidden ones."""
    name, last = foes[0].kind, 0
    for figure in table.cast.values():
        if namesake := re.fullmatch(rf"{re.escape(name)}(?: ([0-9]{{1,3}}))?", figure.name):
            last = max(last, int(namesake[1] or 1))
    alike = [foe for foe in foes if foe.name == name]
    if last or len(alike) > 1:
        for number, foe in enumerate(alike, last + 1):
            foe.name = f"{name} {number}"
    table.cast.update((foe.id, foe) for foe in foes)
    verb = "appears" if len(foes) == 1 else "appear"
    beside = " on the party’s side" if foes[0].side == "party" else ""
    table.say(f"{listed([foe.name for foe in foes], 4)} {verb}{beside}.")
    table.game.reconcile(table)


def _bring(table: Table, foes: list[Figure], command: Command) -> None:
    for foe in foes:
        foe.side = "party" if command.flag("ally") else "foes"
        foe.traits = command.many("traits")
    if command.flag("hidden"):
        table.shared.hidden += foes
        table.say(f"In hiding: {group_name(foes)}.", secret=True)
    else:
        enter(table, foes)


def _count_field(default: str) -> Field:
    return fields.text("count", "How many (a number, or dice)", default or "1", 20, required=True)


def traits_field(game: AnyGame, ticked: tuple[str, ...]) -> Field:
    choices = tuple(Choice(trait.key, f"{trait.key}: {trait.text}") for trait in game.traits)
    return fields.many("traits", "Traits", choices, ticked, tucked=True)


def stat_fields(game: AnyGame, numbers: Mapping[str, int]) -> Iterator[Field]:
    for stat in game.stats:
        value = numbers.get(stat.key, stat.default or max(0, stat.low))
        yield fields.number(stat.key, stat.label, value, stat.low, stat.high)


def add_foes(table: Table, command: Command) -> None:
    picked = {
        stat.key: command.number(stat.key)
        for stat in table.game.stats
        if command.text(stat.key) not in ("", "roll")
    }
    squad = Squad(command.args["creature"], command.text("count"))
    _bring(table, make_foes(table, squad, picked), command)


def creature_offer(game: AnyGame, creature: Creature, tag: str) -> Offer:
    ranges = []
    for stat in game.stats:
        low, high = creature.span(stat)
        if low < high:
            rolled = Choice("roll", f"Roll it ({stat.show_range((low, high))})")
            values = (Choice(str(value), stat.show(value)) for value in range(low, high + 1))
            ranges.append(fields.pick(stat.key, stat.label, (rolled, *values), tucked=True))
    asked = (
        _count_field(creature.appearing),
        HIDDEN,
        *ranges,
        ALLY,
        traits_field(game, creature.traits),
    )
    return Offer(
        add_foes, f"Add {creature.name}", tag=tag, fields=asked, fixed={"creature": creature}
    )


def invent_foe(table: Table, command: Command) -> None:
    numbers = {stat.key: command.number(stat.key) for stat in table.game.stats}
    creature = Creature(command.text("name"), {}, motive=command.text("motive"))
    _bring(table, make_foes(table, Squad(creature, command.text("count")), numbers), command)


def invention_offer(game: AnyGame) -> Offer:
    typical = {key: low for key, (low, _) in game.bestiary[0].numbers.items()}
    asked = (
        fields.text("name", "Name", longest=MAX_NAME, required=True),
        _count_field("1"),
        *stat_fields(game, typical),
        HIDDEN,
        fields.text("motive", "Motive", tucked=True),
        ALLY,
        traits_field(game, ()),
    )
    return Offer(invent_foe, "Invent a foe", fields=asked)


def start_encounter(table: Table, command: Command) -> None:
    for squad in command.args["squads"]:
        enter(table, make_foes(table, squad))
    table.game.start_fight(table)


def encounter_offer(name: str, squads: tuple[Squad, ...], tag: str) -> Offer:
    return Offer(start_encounter, f"Start: {name}", tag=tag, fixed={"squads": squads})


def unhide(table: Table, command: Command) -> None:
    foes = [foe for foe in table.shared.hidden if foe.id in command.many("foes")]
    table.shared.hidden = [foe for foe in table.shared.hidden if foe not in foes]
    if command.text("how") == "reveal":
        enter(table, foes)
    else:
        table.say(f"No longer waiting in hiding: {group_name(foes)}.", secret=True)


def unhide_offer(foes: list[Figure], actor: str = "") -> Offer:
    how = fields.buttons("how", fields.labelled({"reveal": "Reveal", "remove": "Remove"}))
    label, fixed = f"Hidden: {group_name(foes)}", {"foes": tuple(foe.id for foe in foes)}
    return Offer(unhide, label, actor, tag=foes[0].id, fields=(how,), fixed=fixed)


def hidden_offers(table: Table) -> Iterator[Offer]:
    return map(unhide_offer, groups(table.shared.hidden).values())
