"""What the GM may do to any figure in any game: rename, renumber, bench, mark, hand over."""

from collections.abc import Iterator

from rulesets import fields
from rulesets.fields import Choice
from rulesets.figures import Figure
from rulesets.offers import Command, Offer
from rulesets.table.muster import MAX_NAME, stat_fields, traits_field
from rulesets.table.scene import Table
from rulesets.wording import listed

_PRESENCE = {
    "here": "is back at the table",
    "benched": "is benched",
    "retired": "retires from the story",
}


def set_presence(table: Table, command: Command) -> None:
    figure = table.cast[command.actor]
    figure.presence = command.args["presence"]
    table.say(f"{figure.name} {_PRESENCE[figure.presence]}.")
    table.game.reconcile(table)


def mark(table: Table, command: Command) -> None:
    figure, words = table.cast[command.actor], command.text("mark")
    table.shared.marks[figure.id] = words
    table.say(f"The GM marks {figure.name}: {words or 'no condition'}.")


def show_numbers(table: Table, command: Command) -> None:
    figure = table.cast[command.actor]
    figure.shown = command.flag("shown")
    table.say(f"The GM {'reveals' if figure.shown else 'covers'} the numbers of {figure.name}.")


def edit_foe(table: Table, command: Command) -> None:
    figure, hidden = table.figure(command.actor), command.actor not in table.cast
    assert figure
    if figure.name != command.text("name"):
        table.say(f"{figure.name} is now called {command.text('name')}.", secret=hidden)
        figure.name = command.text("name")
    changes = [
        f"{stat.label} {stat.show(command.number(stat.key))}"
        for stat in table.game.stats
        if figure.numbers[stat.key] != command.number(stat.key)
    ]
    if set(figure.traits) != set(command.many("traits")):
        changes.append(f"traits ({listed(command.many('traits'), 20) or 'none'})")
    if changes:
        text = f"The GM gives {figure.name} {listed(changes, 20)}."
        table.say(text, secret=hidden or not figure.known)
    if figure.motive != command.text("motive"):
        table.say(f"{figure.name} wants: {command.text('motive') or 'nothing'}.", secret=True)
    figure.numbers = {stat.key: command.number(stat.key) for stat in table.game.stats}
    figure.traits = command.many("traits")
    figure.motive = command.text("motive")
    table.game.reconcile(table)


def _allegiances(table: Table) -> dict[str, str]:
    players = {seat.value: f"an ally, played by {seat.label}" for seat in table.setup.players}
    return {"foes": "a foe", "party": "an ally, played by the GM", **players}


def change_side(table: Table, command: Command) -> None:
    figure, to = table.cast[command.actor], command.text("to")
    figure.side = "foes" if to == "foes" else "party"
    figure.owner = "" if to in ("foes", "party") else to
    table.say(f"{figure.name} is now {_allegiances(table)[to]}.")
    table.game.reconcile(table)


def remove_foe(table: Table, command: Command) -> None:
    table.say(f"{table.cast.pop(command.actor).name} is gone.")
    table.game.reconcile(table)


def remove_foes(table: Table, command: Command) -> None:
    names = [table.cast.pop(id).name for id in dict.fromkeys(command.many("who"))]
    table.say(f"The GM clears away {listed(names)}.")
    table.game.reconcile(table)


def _presence_offer(figure: Figure, presence: str, label: str) -> Offer:
    return Offer(set_presence, label, figure.id, tag=presence, fixed={"presence": presence})


def edit_offer(table: Table, figure: Figure) -> Offer:
    asked = (
        fields.text("name", "Name", figure.name, MAX_NAME + 4, required=True),
        *stat_fields(table.game, figure.numbers),
        fields.text("motive", "Motive", figure.motive),
        traits_field(table.game, figure.traits),
    )
    return Offer(edit_foe, "Change name or numbers", figure.id, fields=asked)


def overrules(table: Table, figure: Figure) -> Iterator[Offer]:
    id = figure.id
    words = fields.text("mark", "Condition", table.shared.marks.get(id, ""), 60)
    yield Offer(mark, "Note a condition", id, fields=(words,), hint="Everyone sees it.")
    if not figure.here:
        yield _presence_offer(figure, "here", "Bring back")
    elif figure.side == "party":
        yield _presence_offer(figure, "benched", "Bench")
    if figure.character:
        if figure.presence != "retired":
            yield _presence_offer(figure, "retired", "Retire")
        return
    if figure.side == "foes":
        label = "Cover its numbers" if figure.shown else "Reveal its numbers"
        yield Offer(show_numbers, label, id, str(figure.shown), fixed={"shown": not figure.shown})
    yield edit_offer(table, figure)
    sides = _allegiances(table)
    now = figure.owner if figure.owner in sides else figure.side
    to = fields.pick("to", "It is", tuple(Choice(*side) for side in sides.items()), now)
    yield Offer(change_side, "Change sides or hand over", id, fields=(to,))
    yield Offer(remove_foe, "Remove from the table", id)


def gm_extras(table: Table) -> Iterator[Offer]:
    foes = [figure for figure in table.cast.values() if not figure.character]
    if foes:
        ticked = tuple(foe.id for foe in foes if foe.side == "foes")
        who = fields.many("who", "Who goes", fields.named(foes), ticked, required=True)
        yield Offer(remove_foes, "Clear away foes", fields=(who,))
