"""The small drawings: dice, sums, odds and wound tracks."""

from itertools import accumulate

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rulesets import wording
from rulesets.board import Track
from rulesets.events import Roll
from rulesets.odds import Odds

register = template.Library()
register.filter("signed", wording.signed)


@register.filter
def dice(roll: Roll) -> SafeString:
    """A d6 is drawn with pips, by its class. The number inside is for everything else."""
    return format_html_join(
        " ",
        '<b class="die {}{}">{}</b>',
        (
            (f"d6 p{face}" if roll.sides == 6 else "dn", " dropped" * (index in roll.dropped), face)
            for index, face in enumerate(roll.faces)
        ),
    )


@register.filter
def working(roll: Roll) -> SafeString:
    """Every modifier by name, and the total."""
    if roll.bare:
        return SafeString("")
    named = " ".join(f"{wording.signed(mod.value)}\xa0{mod.name}".strip() for mod in roll.mods)
    return format_html(
        "<span>{} = <strong>{}</strong></span>", named, str(roll.total).replace("-", "−")
    )


@register.filter
def odds(chances: Odds) -> SafeString:
    """One chance is a percentage. Several are a bar, from the worst on the left to the best."""
    words = ", ".join(f"{chance.label} {chance.percent}%" for chance in chances)
    if len(chances) == 1:
        return format_html('<small class="chance">{}</small>', words)
    starts = accumulate((chance.ways for chance in chances), initial=0)
    parts = ((c.tone, x, c.ways) for c, x in zip(chances, starts, strict=False))
    return format_html(
        '<svg class="odds" viewBox="0 0 {} 1" preserveAspectRatio="none" role="img">'
        "<title>{}</title>{}</svg>",
        chances[0].out_of,
        words,
        format_html_join("", '<rect class="{}" x="{}" width="{}" height="1"/>', parts),
    )


@register.filter
def track(wounds: Track) -> SafeString:
    coming = f", {wounds.landing} landing" * (wounds.landing > 0)
    return format_html(
        '<span class="track" role="img" aria-label="{}">{}</span>',
        f"{wounds.left} of {wounds.full} left{coming}",
        SafeString("".join(f'<i class="{box}"></i>' for box in wounds.boxes)),
    )
