"""A screen is a tree of small values with stable ids. Only those that differ are sent."""

import re
from collections.abc import Hashable, Iterator
from functools import lru_cache

from django.template.loader import get_template
from django.utils.safestring import SafeString, mark_safe

from campaigns.history import Told
from rulesets.records import Frozen

_INDENT = re.compile(r"\s*\n\s*")


class Panel(Frozen):
    id: str
    template: str
    value: Hashable = None
    children: tuple["Panel", ...] = ()


def _fill(template: str, context: dict[str, object]) -> SafeString:
    """With no request, so that a panel can hold no token and is the same for all who see it."""
    return mark_safe(_INDENT.sub(" ", get_template(template).render(context)).strip())


@lru_cache(maxsize=2048)
def render(panel: Panel) -> SafeString:
    children = mark_safe("".join(map(render, panel.children)))
    context = {"id": panel.id, "it": panel.value, "children": children}
    return _fill(f"combat/panels/{panel.template}.html", context)


@lru_cache(maxsize=1024)
def render_entry(entry: Told, links: bool) -> SafeString:
    return _fill("campaigns/entry.html", {"entry": entry, "links": links})


def differing(before: tuple[Panel, ...], after: tuple[Panel, ...]) -> Iterator[Panel]:
    """A change of membership or order resends the container. With no `before`, all differ."""
    old = {panel.id: panel for panel in before}
    for panel in after:
        was = old.get(panel.id)
        if was is None or was.value != panel.value or _ids(was) != _ids(panel):
            yield panel
        elif was.children != panel.children:
            yield from differing(was.children, panel.children)


def _ids(panel: Panel) -> list[str]:
    return [child.id for child in panel.children]
