import re
from collections.abc import Iterable, Iterator

from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt

from campaigns.history import Told
from rulesets.events import Roll
from rulesets.wording import signed

# No raw HTML, and no images, which would load from another host.
_NOTES = MarkdownIt("js-default", {"breaks": True}).disable("image")
_RULES = MarkdownIt("js-default")


def note_html(text: str) -> SafeString:
    """Its headings sit below the note's own title."""
    tokens = _NOTES.parse(text)
    for token in tokens:
        token.attrs.pop("style", None)
        if token.type.startswith("heading_"):
            token.tag = "h3"
    return SafeString(_NOTES.renderer.render(tokens, _NOTES.options, {}))


def rules_sections(text: str) -> list[tuple[str, str, SafeString]]:
    """The id, title and HTML of each second-level section of one of our rules files."""
    sections = (section.partition("\n") for section in text.split("\n## ")[1:])
    return [(slugify(title), title, mark_safe(_RULES.render(body))) for title, _, body in sections]


def literal(text: str) -> str:
    """Users' text stays text in a Markdown download."""
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", re.sub(r"([\\`*_{}\[\]<>#|~&!$])", r"\\\1", text))


def _roll_text(roll: Roll) -> str:
    parts = [" ".join(f"[{face}]" for face in roll.faces)]
    parts += (f"{signed(mod.value)} {mod.name}".strip() for mod in roll.mods)
    return " ".join(parts) + f" = {roll.total}" * (not roll.bare) + " (typed)" * roll.typed


def recap_lines(title: str, entries: Iterable[Told]) -> Iterator[str]:
    yield f"# {literal(title)}\n\n"
    for entry in entries:
        for line, secret in entry.lines:
            speaker = f"**{literal(line.speaker)}:**" if line.speaker else ""
            details = [*map(_roll_text, line.rolls), line.note, "(secret)" * secret]
            parts = (speaker, literal(line.text), *map(literal, details))
            yield f"- {' '.join(filter(None, parts))}\n"
