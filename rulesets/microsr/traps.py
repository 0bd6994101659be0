"""Ruling: a trap is hidden, found, disarmed or sprung. Nobody rolls to notice one."""

from collections.abc import Iterator

from rulesets import fields
from rulesets.board import Notice
from rulesets.events import Line
from rulesets.microsr import health
from rulesets.microsr.state import Effect, Play, Trap
from rulesets.offers import Command, Offer
from rulesets.refusal import Refusal
from rulesets.wording import counted, listed

MAX_TRAPS = 20
_FATES = {"found": "Found", "disarmed": "Disarmed", "sprung": "Sprung", "removed": "Remove"}


def prepare_trap(scene: Play, command: Command) -> None:
    if len(_armed(scene)) >= MAX_TRAPS:
        raise Refusal(f"{MAX_TRAPS} traps are waiting already. Remove one first.")
    trap = Trap(scene.dice.token(), **command.args)
    scene.state.traps = [*_armed(scene), trap]
    scene.say(f"Trap prepared: {trap.name}.", term="traps", secret=True)


def settle_trap(scene: Play, command: Command) -> None:
    trap = next(trap for trap in scene.state.traps if trap.id == command.text("trap"))
    fate, victims = (
        command.text("fate"),
        [scene.cast[id] for id in dict.fromkeys(command.many("who"))],
    )
    if fate == "removed":
        scene.state.traps.remove(trap)
        scene.say(f"Trap removed: {trap.name}.", secret=trap.status == "hidden")
    elif fate == "sprung":
        if not victims:
            raise Refusal("Tick whoever the trap catches.")
        trap.status = "sprung"
        names = listed([victim.name for victim in victims])
        text = f"A trap catches {names} for {counted(trap.wounds, 'wound')}: {trap.name}."
        scene.say(text, note=trap.effect, tone="bad", term="traps")
        health.inflict(scene, [Effect("wound", victim.id, trap.wounds) for victim in victims])
    else:
        trap.status = "found" if fate == "found" else "disarmed"
        scene.say(f"A trap is {fate}: {trap.name}.", note=trap.location, tone="good", term="traps")


def _armed(scene: Play) -> list[Trap]:
    return [trap for trap in scene.state.traps if trap.status in ("hidden", "found")]


def _details(trap: Trap) -> str:
    parts = (trap.location, trap.trigger, trap.effect, counted(trap.wounds, "wound"))
    return " · ".join(filter(None, parts))


def notices(scene: Play, gm: bool) -> Iterator[Notice]:
    for trap in _armed(scene):
        if gm or trap.status == "found":
            note = _details(trap) if gm else trap.location
            yield Notice(
                trap.id, Line(f"Trap, {trap.status}: {trap.name}", note=note, term="traps")
            )


def gm_moves(scene: Play) -> Iterator[Offer]:
    for trap in _armed(scene):
        fates = fields.labelled({k: v for k, v in _FATES.items() if k != trap.status})
        living = (f for f in scene.present() if not scene.state.body(f.id).health.dead)
        who = fields.many("who", "If sprung, it catches", fields.named(living))
        yield Offer(
            settle_trap,
            f"Trap: {trap.name}",
            turn=trap.status,
            tag=trap.id,
            fields=(who, fields.buttons("fate", fates)),
            fixed={"trap": trap.id},
            folded=True,
        )


def gm_extras(scene: Play) -> Iterator[Offer]:
    asked = (
        fields.text("name", "Name", longest=60, required=True),
        fields.text("location", "Location"),
        fields.text("trigger", "Trigger"),
        fields.text("effect", "Effect"),
        fields.number("wounds", "Wounds", 1, 1, 3),
    )
    yield Offer(
        prepare_trap, "Prepare a trap", fields=asked, hint="Secret until found.", term="traps"
    )
