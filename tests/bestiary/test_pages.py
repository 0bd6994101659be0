import html
import re

from django.core.files.uploadedfile import SimpleUploadedFile

ROWS = "name\tpower\tac\twounds\nreed wife\t1-2\t6\t5\nimp\t0\t5\t1"
HAG = {
    "name": "hag",
    "power": "−1 to 1",
    "ac": "6",
    "wounds": "2-3",
    "appearing": "2D6",
    "traits": ["venomous"],
}


def preview(gm, **data):
    page = gm.post("bestiary/import", **data).content.decode()
    return html.unescape(re.search(r'name="confirmed" value="([^"]*)"', page)[1])


def test_an_import_is_previewed_first_and_twice_makes_no_duplicates(gm):
    confirmed = preview(gm, rows=ROWS)
    assert not gm.campaign.creatures.exists()
    gm.ok("bestiary/import", confirmed=confirmed)
    keys = set(gm.campaign.creatures.values_list("key"))
    gm.ok("bestiary/import", confirmed=preview(gm, rows=ROWS.replace("imp\t0", "IMP\t2")))
    assert set(gm.campaign.creatures.values_list("key")) == keys
    assert "Power +2" in gm.read("bestiary", q="imp")


def test_a_bad_row_imports_nothing_and_keeps_what_was_pasted(gm):
    response = gm.post("bestiary/import", rows=f"{ROWS}\nelf\t0\t5\t6-May")
    assert (
        response.status_code,
        b"Row 4" in response.content,
        b"reed wife" in response.content,
    ) == (422, True, True)
    assert not gm.campaign.creatures.exists()


def test_an_export_imports_back_unchanged(gm):
    gm.ok("bestiary/new", **HAG, motive="=bargains", notes="Two\r\nlines")
    before = list(gm.campaign.creatures.values())
    file = SimpleUploadedFile("bestiary.csv", gm.get("bestiary.csv").content)
    gm.ok("bestiary/import", confirmed=preview(gm, file=file))
    assert list(gm.campaign.creatures.values()) == before


def test_create_copy_edit_search_and_delete(gm):
    gm.ok("bestiary/new", **HAG)
    assert b"already have" in gm.post("bestiary/new", **HAG | {"name": "HAG"}).content
    assert 'value="troll (copy)"' in gm.read("bestiary/troll/copy")
    key = gm.campaign.creatures.get().key
    gm.ok(f"bestiary/{key}", **HAG | {"name": "crone"})
    found = re.findall(r'class="title">([^<]*)', gm.read("bestiary", q="VENOM"))
    assert found == ["Crone", "Giant snake", "Giant spider"]
    assert not gm.ok(f"bestiary/{key}", action="delete").campaign.creatures.exists()


def test_an_encounter_starts_in_one_command_and_guards_its_creatures(gm):
    gm.invite("Ann")
    gm.ok("bestiary/new", **HAG)
    assert gm.post("encounters/new", name="Fen", creature0="hog").status_code == 422
    gm.ok("encounters/new", name="Fen", creature0="Hag", count0="2", creature1="troll")
    assert (
        b"needs it"
        in gm.post(f"bestiary/{gm.campaign.creatures.get().key}", action="delete").content
    )
    gm.ok("do", offer=f"start_encounter...{gm.campaign.encounters.get().key}")
    foes = [(figure.name, figure.traits) for figure in gm.table.shared.foes]
    assert foes == [
        ("Hag 1", ("venomous",)),
        ("Hag 2", ("venomous",)),
        ("Troll", ("heavy weapon",)),
    ]
    assert gm.table.state.fight


def test_an_encounter_keeps_its_creature_when_another_takes_the_name_and_must_fit_a_table(gm):
    gm.ok("encounters/new", name="Bridge", creature0="troll")
    gm.ok("bestiary/new", **HAG | {"name": "troll"})
    path = f"encounters/{gm.campaign.encounters.get().key}"
    assert gm.ok(path, name="Ford", creature0="troll").campaign.encounters.get().squads == [
        ["troll", "1"]
    ]
    crowd = {"creature0": "orc", "count0": 150, "creature1": "goblin", "count1": 150}
    assert b"200 foes" in gm.post(path, name="Ford", **crowd).content
