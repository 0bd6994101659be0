"""The GM asks for a roll, and it becomes one button on the player's screen."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulesets import fields
from rulesets.figures import Figure
from rulesets.offers import Command, Offer
from rulesets.refusal import Refusal
from rulesets.table.scene import Table
from rulesets.table.state import Request
from rulesets.wording import listed, signed

MAX_WAITING = 5


def _title(table: Table, roll: str, modifier: int) -> str:
    label = next(choice.label for choice in table.game.askable if choice.value == roll)
    return f"{label} at {signed(modifier)}" if modifier else label


def ask(table: Table, command: Command) -> None:
    roll, modifier = command.text("roll"), command.number("modifier")
    if modifier and roll in table.game.unmodified:
        raise Refusal("That roll takes no modifier. Set it to 0.")
    asked = [table.cast[id] for id in dict.fromkeys(command.many("who"))]
    for figure in asked:
        if sum(request.figure == figure.id for request in table.shared.requests) >= MAX_WAITING:
            raise Refusal(f"{figure.name} has {MAX_WAITING} rolls waiting already.")
        table.game.on_request(table, figure)
        request = Request(table.dice.token(), figure.id, roll, modifier, command.text("stakes"))
        table.shared.requests.append(request)
    names = listed([figure.name for figure in asked])
    text = f"The GM asks {names} for a roll: {_title(table, roll, modifier)}."
    table.say(text, note=command.text("stakes"))


def _take(table: Table, command: Command) -> Request:
    request: Request = command.args["request"]
    table.shared.requests.remove(request)
    return request


def answer(table: Table, command: Command) -> None:
    _take(table, command)
    command.args["rule"](table, command)


def withdraw(table: Table, command: Command) -> None:
    request = _take(table, command)
    name, title = table.cast[request.figure].name, _title(table, request.roll, request.modifier)
    table.say(f"{name} need not roll after all: {title}.")


def prompts(table: Table, figure: Figure) -> Iterator[Offer]:
    for request in table.shared.requests:
        if request.figure == figure.id and (
            offer := table.game.requested(table, figure, request.roll, request.modifier)
        ):
            yield replace(
                offer,
                run=answer,
                label=f"Roll: {_title(table, request.roll, request.modifier)}",
                turn="",
                tag=request.id,
                fixed={**offer.fixed, "request": request, "rule": offer.run},
                hint=request.stakes,
                weight="lead",
            )


def skip_offers(table: Table) -> Iterator[Offer]:
    for request in table.shared.requests:
        label = f"Skip {table.cast[request.figure].name}’s roll"
        yield Offer(withdraw, label, tag=request.id, fixed={"request": request}, weight="quiet")


def ask_offers(table: Table) -> Iterator[Offer]:
    party = [figure for figure in table.present() if figure.side == "party"]
    if party:
        able = tuple(figure.id for figure in party if table.game.standing(table, figure))
        asked = (
            fields.many("who", "Who rolls", fields.named(party), able, required=True),
            fields.pick("roll", "Roll", table.game.askable),
            fields.number("modifier", "Modifier", 0, -9, 9),
            fields.text("stakes", "What is at stake"),
        )
        yield Offer(ask, "Ask for a roll", fields=asked)
