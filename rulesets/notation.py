"""Dice notation: 2d6+1, d20, d66, 2d6kl1, d%. Bounded, so no input can hold the server."""

import re
import unicodedata

from rulesets.dice import Dice
from rulesets.events import Mod, Roll
from rulesets.records import Frozen
from rulesets.refusal import Refusal

MAX_LENGTH = 60
MAX_DICE = 50
MAX_SIDES = 1000

_TERM = re.compile(
    r" ?(?P<sign>[+-])? ?(?:"
    r"(?P<count>\d*) ?d ?(?P<sides>\d+|%)(?: ?k(?P<end>[hl]?)(?P<keep>\d*))?"
    r"|(?P<number>\d+))",
    re.ASCII,
)
_HELP = "Write dice like 2d6+1, d20, d66 or 2d6kl1."


class Pool(Frozen):
    count: int
    sides: int
    keep: int
    lowest: bool = False
    sign: int = 1


class Formula(Frozen):
    pools: tuple[Pool, ...]
    constant: int

    @property
    def highest(self) -> int:
        return self.constant + sum(p.keep * (p.sides if p.sign > 0 else -1) for p in self.pools)


def parse(text: str) -> Formula:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A roll can be {MAX_LENGTH} characters at most.")
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    text = text.replace("−", "-").replace("–", "-")
    pools, constant, position = [], 0, 0
    while position < len(text) or position == 0:
        term = _TERM.match(text, position)
        if not term or (position and not term["sign"]):
            raise Refusal(f"“{text}” is not a roll. {_HELP}" if text else _HELP)
        sign = -1 if term["sign"] == "-" else 1
        if term["number"]:
            constant += sign * int(term["number"])
        else:
            pools.append(_pool(term, sign))
        position = term.end()
    if sum(pool.count for pool in pools) > MAX_DICE:
        raise Refusal(f"Roll {MAX_DICE} dice at most.")
    if abs(constant) > 9999:
        raise Refusal("Add or take away 9999 at most.")
    return Formula(tuple(pools), constant)


def _pool(term: re.Match[str], sign: int) -> Pool:
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    keep = count if term["end"] is None else int(term["keep"] or 1)
    if not 2 <= sides <= MAX_SIDES:
        raise Refusal(f"A die has from 2 to {MAX_SIDES} sides.")
    if count < 1:
        raise Refusal("Roll at least one die.")
    if not 1 <= keep <= count:
        raise Refusal(f"Keep from 1 to {count} of those dice.")
    if sides == 66 and count > 1:
        raise Refusal("Roll one d66 at a time.")
    return Pool(count, sides, keep, term["end"] == "l", sign)


def roll(formula: Formula, dice: Dice, why: str, owner: str = "") -> tuple[int, tuple[Roll, ...]]:
    """The total, and a roll for each pool. The last carries the constant."""
    rolls: list[Roll] = []
    for pool in formula.pools:
        count, sides = (2, 6) if pool.sides == 66 else (pool.count, pool.sides)
        faces, typed = dice.throw(count, sides, why, owner)
        if pool.sides == 66:
            dropped: list[int] = []
            value = faces[0] * 10 + faces[1]
        else:
            ranked = sorted(range(count), key=faces.__getitem__, reverse=not pool.lowest)
            dropped = sorted(ranked[pool.keep :])
            value = sum(faces[index] for index in ranked[: pool.keep])
        constant = formula.constant if len(rolls) + 1 == len(formula.pools) else 0
        rolls.append(
            Roll(
                faces,
                pool.sign * value + constant,
                (Mod("", constant),) if constant else (),
                sides,
                owner=owner,
                typed=typed,
                dropped=tuple(dropped),
            )
        )
    return sum(each.total for each in rolls) if rolls else formula.constant, tuple(rolls)
