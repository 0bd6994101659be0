"""Gold and Victory come from the game. The ten squares between them are our own."""

from rulesets.records import Frozen


class Square(Frozen):
    name: str
    picture: str
    prompt: str


SQUARES = (
    Square("Gold", "gold", "Coins in plain sight. Why has nobody taken them?"),
    Square("Hungry thing", "maw", "It has not eaten for days, and it heard you first."),
    Square("Sealed door", "door", "Barred from this side."),
    Square("Black water", "water", "The way on lies under it."),
    Square("Restless bones", "skull", "They still keep the last order they were given."),
    Square("Stranger", "lantern", "Lost, lying, or both."),
    Square("Snare", "snare", "Someone oiled it this morning."),
    Square("Forgotten shrine", "shrine", "Its god would do a lot for one worshipper."),
    Square("Long drop", "chasm", "Half a bridge, and a wind from below."),
    Square("Pale garden", "mushroom", "Some of it heals. Some of it walks."),
    Square("Watcher", "eye", "The master of this place knows your names."),
    Square("Victory", "crown", "First an artifact. The second time, the way out."),
)
