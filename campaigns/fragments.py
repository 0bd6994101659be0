"""The HTML that is pushed live. Its templates are Jinja, which takes half of Django's time."""

import re
from functools import lru_cache

import jinja2
from django.conf import settings
from markupsafe import Markup

from campaigns import drawings
from campaigns.history import Told

_INDENT = re.compile(r"\n\s*")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(settings.BASE_DIR / "templates/live"),
    autoescape=True,
    auto_reload=settings.DEBUG,
    undefined=jinja2.StrictUndefined,
)
_TEMPLATES.filters.update(
    dice=drawings.dice, working=drawings.working, odds=drawings.odds, track=drawings.track
)


def fill(template: str, **context: object) -> Markup:
    """With no request, so that a fragment can hold no token and is the same for all who see it."""
    html = _TEMPLATES.get_template(f"{template}.jinja").render(context)
    return Markup(_INDENT.sub(" ", html).strip())


@lru_cache(maxsize=1024)
def render_entry(entry: Told, links: bool = True) -> Markup:
    return fill("entry", entry=entry, links=links)
