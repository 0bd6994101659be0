"""What the four spells do, once cast."""

from rulesets.figures import Figure
from rulesets.hitpoints import harm_words
from rulesets.offers import Command
from rulesets.ultralite import attacks, health
from rulesets.ultralite.foes import STATS
from rulesets.ultralite.state import Play

BLESSINGS = {
    "heal": "Heal d6 HP",
    "+1 armor": "+1 armor, until the next rest",
    "+1 damage": "+1 damage, until the next rest",
    "hidden": "Hide someone",
    "mends a thing": "Mend a thing",
    "bars a place": "Bar a place",
}
SUMMONED = {"creature": "A creature", "ethereal force": "An ethereal force"}
TASKS = {"strike": "Deals d6 damage", "act": "Does one minor act"}
BOONS = {
    "magic": "It can work greater magic",
    "ability": "It has a useful ability",
    "control": "You keep control, and it stays",
}
TAMINGS = ("asleep", "charmed", "confused")
SHAPES = {
    "animal": "An animal",
    "plant": "A plant",
    "gas": "A gas",
    "monster": "A monster",
    "other": "Something else",
    "human": "Human: you are really a monster",
}
GIFTS = {"hp": "d6 temporary HP", "ability": "An odd ability that fits"}


def bless(scene: Play, mage: Figure, command: Command) -> None:
    blessing, target = command.text("blessing"), scene.cast[command.text("target")]
    body = scene.state.body(target.id)
    if blessing == "heal":
        # Ruling: up to 6 and the fighter's level. A larger foe heals up to what it began with.
        roll, left = scene.roll(mage, 1, "healing"), health.hp(scene, target)
        most = max(6 + health.level(scene, target, "fighter"), left, target.numbers.get("hp", 0))
        health.set_hp(scene, target, min(most, left + roll.total))
        amount = f" for {health.hp(scene, target) - left} HP" * target.known
        scene.say(f"The blessing heals {target.name}{amount}.", roll, tone="good", term="bless")
    elif blessing in ("mends a thing", "bars a place"):
        scene.say(f"The blessing {blessing}.", term="bless")
    else:
        body.blessings = tuple(dict.fromkeys((*body.blessings, blessing)))
        scene.say(f"{target.name} is blessed: {blessing}.", tone="good", term="bless")


def banish(scene: Play, mage: Figure) -> None:
    body = scene.state.body(mage.id)
    if ally := scene.cast.pop(body.summoned, None):
        scene.state.bodies.pop(ally.id, None)
        scene.say(f"{ally.name} is banished.", term="summon")
    body.summoned = ""


def summon(scene: Play, mage: Figure, command: Command) -> None:
    form, boon = command.text("form"), command.text("boon")
    if command.text("task") == "strike":
        target = scene.cast[command.text("target")]
        attacks.deal(
            scene, f"The {form} strikes", scene.roll(mage, 1, "damage"), [target], "summon"
        )
    else:
        scene.say(f"The {form} does one minor act.", term="summon")
    if boon != "control":
        scene.say(f"The {form} leaves when it is done.", note=f"{BOONS[boon]}.", term="summon")
        return
    banish(scene, mage)
    roll, id, name = scene.roll(mage, 1, "its HP"), scene.dice.token(), f"{mage.name[:40]}’s {form}"
    numbers = {stat.key: 0 for stat in STATS} | {"hp": roll.total}
    scene.cast[id] = Figure(id, name, mage.side, mage.owner, numbers=numbers, kind=name, group=id)
    scene.state.body(mage.id).summoned = id
    if scene.state.fight:
        scene.state.fight.acted.append(id)
    text = f"{name} stays, under control."
    scene.say(text, *[roll] * mage.known, term="summon")


def tame(scene: Play, mage: Figure, command: Command) -> None:
    """Ruling: against current HP, and armor does not count."""
    target, roll = scene.cast[command.text("target")], scene.roll(mage, 1, "Tame")
    if roll.total >= health.hp(scene, target):
        scene.state.body(target.id).tamed = command.text("taming")
        scene.say(f"{target.name} is {command.text('taming')}.", roll, tone="good", term="tame")
    else:
        result, aside = harm_words(target, roll.total, "weariness")
        scene.say(f"{result}.", roll, aside=aside, term="tame")
        health.lose(scene, target, roll.total)


def morph(scene: Play, mage: Figure, command: Command) -> None:
    body = scene.state.body(mage.id)
    body.shape, body.temporary = command.text("shape"), 0
    text = f"{mage.name} takes another shape ({body.shape})"
    if command.text("gift") == "hp":
        roll = scene.roll(mage, 1, "temporary HP")
        body.temporary = roll.total
        scene.say(f"{text}, with temporary HP.", roll, term="morph")
    else:
        scene.say(f"{text}, with an odd ability.", term="morph")


EFFECTS = {"Bless": bless, "Summon": summon, "Tame": tame, "Morph": morph}
