from typing import Any, Literal

from rulesets.records import Frozen, Record

Side = Literal["party", "foes"]


class Sheet(Frozen):
    """A character as the rules get it. They read it and never write it."""

    id: str
    name: str
    owner: str
    build: Any


class Figure(Record):
    """Anyone at the table: a character (with a `build`), or a foe or ally (with `numbers`)."""

    id: str
    name: str
    side: Side = "foes"
    owner: str = ""
    """The seat that plays it. Empty means the GM."""
    build: Any = None
    numbers: dict[str, int] = {}
    traits: tuple[str, ...] = ()
    kind: str = ""
    """The creature it was made from. For the GM only, who may have renamed it."""
    group: str = ""
    motive: str = ""
    shown: bool = False
    presence: Literal["here", "benched", "retired"] = "here"

    @property
    def character(self) -> bool:
        return self.build is not None

    @property
    def sort(self) -> str:
        """What the GM would call it and all its like."""
        return self.kind or self.name

    @property
    def here(self) -> bool:
        return self.presence == "here"

    @property
    def known(self) -> bool:
        """Whether players may see its numbers."""
        return self.shown or self.side == "party"
