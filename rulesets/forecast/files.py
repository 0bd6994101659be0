"""The JSON file that `microsr forecast` reads."""

import json
from typing import Any

import msgspec

from rulesets.contract import AnyGame
from rulesets.creatures import Creature, Squad
from rulesets.figures import Sheet
from rulesets.forecast.engine import Job
from rulesets.games import DEFAULT_GAME, GAMES
from rulesets.refusal import Refusal

MAX_BYTES = 2**20
MAX_PARTY = 200


class _File(msgspec.Struct, forbid_unknown_fields=True):
    party: list[dict[str, Any]]
    foes: list[dict[str, Any]]
    ruleset: str = DEFAULT_GAME.key
    options: dict[str, Any] = {}


def _folded(value: Any, depth: int = 0) -> Any:
    """Letter case and stray spaces mean nothing, except in a name. A null is a missing value."""
    if depth > 5:
        raise Refusal("That file is nested more deeply than a forecast file.")
    if isinstance(value, dict):
        pairs = ((_folded(key), each) for key, each in value.items() if each is not None)
        return {key: each if key == "name" else _folded(each, depth + 1) for key, each in pairs}
    if isinstance(value, list):
        return [_folded(each, depth + 1) for each in value]
    return " ".join(value.lower().split()).removeprefix("+") if isinstance(value, str) else value


def _only(known: list[str], given: Any, what: str) -> None:
    if strange := [each for each in given if each not in known]:
        raise Refusal(f"“{strange[0]}” is not {what}. Use: {', '.join(known) or 'none'}.")


def _squad(game: AnyGame, entry: dict[str, Any]) -> Squad:
    """A missing number is 0, but a creature of the bestiary given no numbers at all has its own."""
    name = str(entry.pop("name", "foe")).strip()
    count = msgspec.convert(entry.pop("count", 1), int, strict=False)
    model = next((each for each in game.bestiary if each.name == name.lower()), Creature(name, {}))
    traits = msgspec.convert(entry.pop("traits", model.traits), tuple[str, ...])
    _only([trait.key for trait in game.traits], traits, "a trait")
    _only([stat.key for stat in game.stats], entry, "one of a foe’s numbers")
    if count < 1:
        raise Refusal("The count must be at least 1.")
    numbers = dict(model.numbers)
    for stat in game.stats if entry or not numbers else ():
        value = msgspec.convert(entry.get(stat.key, stat.default or 0), int, strict=False)
        if not stat.low <= value <= stat.high:
            raise Refusal(f"“{stat.key}” must be from {stat.low} to {stat.high}.")
        numbers[stat.key] = value, value
    return Squad(Creature(name, numbers, traits=traits), str(count))


def read_job(data: bytes) -> Job:
    if len(data) > MAX_BYTES:
        raise Refusal(f"A forecast file can be {MAX_BYTES >> 20} MB at most.")
    try:
        document = json.loads(data)
        msgspec.json.encode(document)  # Refuses half of a surrogate pair.
    except (ValueError, RecursionError) as error:
        raise Refusal(f"That file is not JSON: {error}.") from error
    place = "The file"
    try:
        file = msgspec.convert(_folded(document), _File)
        _only(list(GAMES), [file.ruleset], "a ruleset")
        game, place, sheets, squads = GAMES[file.ruleset], "Options", [], []
        _only([field.name for field in game.option_fields], file.options, "an option")
        options = msgspec.to_builtins(msgspec.convert(file.options, game.options, strict=False))
        for n, entry in enumerate(file.party, 1):
            place, name = f"Party member {n}", str(entry.pop("name", f"Character {n}"))
            if n > MAX_PARTY:
                raise Refusal(f"A party has {MAX_PARTY} members at most.")
            sheets.append(Sheet(f"p{n}", name, "", msgspec.to_builtins(game.forecast_build(entry))))
        for n, entry in enumerate(file.foes, 1):
            place = f"Foe {n}"
            squads.append(_squad(game, entry))
    except (msgspec.ValidationError, Refusal, UnicodeError) as error:
        raise Refusal(f"{place}: {str(error).replace('`', '').replace('$.', '')}") from error
    return Job(game.key, options, tuple(sheets), squads=tuple(squads))
