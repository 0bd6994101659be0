"""Column charts, laid out for an SVG that is 100 units tall."""

from collections.abc import Mapping
from typing import Any, NamedTuple

STEP = 26


class Column(NamedTuple):
    label: str
    value: float
    expected: float
    x: int
    top: int
    height: int
    expected_top: int


def columns(values: Mapping[Any, tuple[float, float]]) -> list[Column]:
    """From each label's value and the value expected of it."""
    scale = 84 / (max(max(pair) for pair in values.values()) or 1)
    return [
        Column(
            str(label),
            value,
            expected,
            STEP // 2 + STEP * index,
            100 - round(value * scale),
            round(value * scale),
            100 - round(expected * scale),
        )
        for index, (label, (value, expected)) in enumerate(values.items())
    ]
