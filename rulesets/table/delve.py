"""Playing the small dungeon at a table."""

from collections.abc import Iterator

from rulesets import fields
from rulesets.dungeon import ring
from rulesets.dungeon.ring import NUMBERS, VICTORY, Dungeon
from rulesets.events import Roll
from rulesets.fields import Choice
from rulesets.offers import Command, Offer
from rulesets.table.scene import Table
from rulesets.wording import listed


def _dungeon(table: Table) -> Dungeon:
    assert table.shared.dungeon
    return table.shared.dungeon


def new_dungeon(table: Table, command: Command) -> None:
    old = table.shared.dungeon
    table.shared.dungeon = dungeon = Dungeon(
        table.dice.token(),
        old.names if old and command.flag("keep") else ring.usual_names(),
        deck=command.text("form") == "deck",
        secret=command.flag("secret"),
    )
    table.say("A new dungeon opens.", term="dungeon", secret=dungeon.secret)


def explore(table: Table, command: Command) -> None:
    dungeon = _dungeon(table)
    rolls: tuple[Roll, ...] = ()
    note = ""
    if dungeon.deck:
        if not ring.cards_left(dungeon):
            dungeon.drawn, note = [], "The deck was shuffled again."
        square = table.dice.pick(ring.cards_left(dungeon))
        dungeon.drawn.append(square)
    else:
        faces, typed = table.dice.throw(1, 6, "The dungeon")
        rolls = (Roll(faces, faces[0], typed=typed),)
        square = ring.count_from(dungeon.marker, faces[0], dungeon.crossed)
    name = dungeon.names[square - 1]
    if command.flag("add"):
        dungeon.situation = [*(n for n in dungeon.situation if n != square), square]
        text = f"Too easy, so the dungeon adds {name}"
    else:
        dungeon.situation = [square]
        text = f"The dungeon leads to {name}"
    if square == VICTORY:
        dungeon.victories += 1
        text += ": the dungeon is finished" if dungeon.finished else ": a magical artifact"
    dungeon.turn = table.dice.token()
    table.say(
        f"{text}.",
        *rolls,
        note=note,
        tone="good" if square == VICTORY else "",
        term="dungeon",
        secret=dungeon.secret,
    )


def cross_off(table: Table, command: Command) -> None:
    dungeon = _dungeon(table)
    dungeon.crossed = sorted({int(n) for n in (*command.many("kept"), *command.many("squares"))})
    names = listed([dungeon.names[n - 1] for n in dungeon.crossed], 12)
    table.say(f"Crossed off in the dungeon: {names or 'nothing'}.", secret=dungeon.secret)


def rename_squares(table: Table, command: Command) -> None:
    dungeon = _dungeon(table)
    dungeon.names = [command.text(f"square{n}") for n in NUMBERS]
    table.say("The GM renames the dungeon’s squares.", secret=dungeon.secret)


def screen_dungeon(table: Table, command: Command) -> None:
    dungeon = _dungeon(table)
    dungeon.secret = not dungeon.secret
    table.say(f"The dungeon is {'behind the screen' if dungeon.secret else 'on the table'}.")


def close_dungeon(table: Table, command: Command) -> None:
    table.say("The dungeon is put away.", secret=_dungeon(table).secret)
    table.shared.dungeon = None


def moves(table: Table) -> Iterator[Offer]:
    dungeon = table.shared.dungeon
    if not dungeon or dungeon.finished:
        return
    label = "Draw the next card" if dungeon.deck else "Roll the next square"
    yield Offer(explore, label, turn=dungeon.turn)
    if dungeon.situation:
        yield Offer(explore, "Too easy", turn=dungeon.turn, tag="add", fixed={"add": True})
    for n in dungeon.situation:
        if n != VICTORY and n not in dungeon.crossed:
            label = f"Cross off {dungeon.names[n - 1]}"
            fixed = {"kept": tuple(dungeon.crossed), "squares": (n,)}
            yield Offer(cross_off, label, turn=dungeon.turn, tag=str(n), fixed=fixed)


def extras(table: Table) -> Iterator[Offer]:
    dungeon = table.shared.dungeon
    forms = fields.labelled({"ring": "A ring of squares, with a d6", "deck": "A deck of cards"})
    asked = [
        fields.pick("form", "Play it as", forms, "deck" if dungeon and dungeon.deck else "ring"),
        fields.tick("secret", "Behind the screen", bool(dungeon and dungeon.secret)),
    ]
    if not dungeon:
        yield Offer(new_dungeon, "Open the small dungeon", fields=tuple(asked), term="dungeon")
        return
    asked.append(fields.tick("keep", "Keep the squares’ names", True))
    yield Offer(new_dungeon, "Start a new dungeon", turn=dungeon.turn, fields=tuple(asked))
    squares = tuple(Choice(str(n), dungeon.names[n - 1]) for n in NUMBERS if n != VICTORY)
    crossed = fields.many("squares", "Crossed off", squares, tuple(map(str, dungeon.crossed)))
    yield Offer(cross_off, "Cross off or restore squares", fields=(crossed,))
    names = tuple(
        fields.text(f"square{n}", f"Square {n}", dungeon.names[n - 1], 30, required=True)
        for n in NUMBERS
    )
    yield Offer(rename_squares, "Rename the squares", fields=names)
    label = "Show the dungeon to the players" if dungeon.secret else "Hide the dungeon"
    yield Offer(screen_dungeon, label, turn=str(dungeon.secret))
    yield Offer(close_dungeon, "Put the dungeon away")
