"""The rulebook's tables."""

from rulesets.events import Tone

DOMAINS = ("combat", "instinct", "stealth", "wilderness", "lore", "athletics")
HAMPERED_DOMAINS = ("athletics", "stealth")

ASSIGNED_SCORES = {"standard": (2, 1, 1, 0, -1, -1), "gritty": (1, 1, 0, 0, -1, -2)}
# The score for each face of a d6.
ROLLED_SCORES = {"standard": (-1, 0, 0, 0, 1, 2), "gritty": (-2, -1, 0, 0, 1, 1)}
FREE_SCORES, FREE_TOTAL = range(-2, 2), -1

# AC, and the movement penalty.
ARMOR = {"none": (4, 0), "light": (6, -1), "medium": (8, -2), "heavy": (10, -3)}
WEAPON_KINDS = {"blade": "blade", "melee": "other melee", "ranged": "ranged"}

PERKS = {
    "blade master": "+1 with swords, axes and other blades",
    "projectile master": "+1 with ranged weapons",
    "nimble fingers": "+1 to pick locks and pockets, and to disarm traps",
    "blazing fast": "+1 to running and to initiative",
    "expertise": "+1 in one field that you name",
    "diehard": "+1 to saves",
    "tough": "a sixth wound",
    "contact": "someone you describe, who helps you cheaply",
}

WOUNDS = 5
# By wounds left. Above these a figure is scratched, or healthy if untouched.
DEGREES = {4: ("weakened", -1), 3: ("hurt", -2), 2: ("wounded", -3), 1: ("crippled", -4)}

SUCCESS, MIXED, SAVE = 10, 7, 7
OUTCOMES: dict[Tone, str] = {"bad": "failure", "mixed": "success at a cost", "good": "success"}
TIERS = {1: "First tier", 2: "Second tier", 3: "Third tier"}

ACTION_WORDS = {
    "Augeo": "enhance, heal, repair",
    "Infirmo": "diminish, harm, break",
    "Defero": "sense, communicate",
    "Tempero": "control",
}
REALM_WORDS = {
    "Corpus": "living bodies and plants",
    "Mentus": "thought and feeling",
    "Navitas": "energy: fire, water, air, lightning, magic",
    "Materia": "mindless matter: stone, ice, metal, wood",
    "Animus": "the soul",
}

MILESTONES = {
    2: "finished a first adventure",
    3: "reached the group’s goal",
    5: "fulfilled a personal quest",
    8: "saved a kingdom",
}

# For each face of a d6.
MORALE = (
    "flee",
    "surrender or parley",
    "call for help",
    "try a trick, or change tactics",
    "try to capture or eat",
    "fight on",
)


def outcome(total: int) -> Tone:
    return "good" if total >= SUCCESS else "mixed" if total >= MIXED else "bad"


def tier_for(total: int) -> int:
    return 1 if total >= SUCCESS else 2 if total >= MIXED else 3


def foe_movement(ac: int) -> int:
    """Ruling: a foe's movement penalty follows its AC."""
    return -min(4, max(0, (ac - 4) // 2))
