from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rulesets import wording
from rulesets.events import Roll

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
    named = " ".join(f"{wording.signed(mod.value)}\xa0{mod.name}".strip() for mod in roll.mods)
    return format_html("{} = <strong>{}</strong>", named, str(roll.total).replace("-", "−"))
