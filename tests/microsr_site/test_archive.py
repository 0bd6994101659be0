import json
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Campaign
from microsr_site.archive import format
from tests.combat.test_commands import random_command
from tests.support.web import Visitor, field_value


def upload(data):
    visitor = Visitor(name="GM")
    response = visitor.client.post("/import", {"file": SimpleUploadedFile("campaign.json", data)})
    visitor.key = next((name[5:] for name in response.cookies if name.startswith("seat-")), "")
    return visitor, response.content.decode()


def test_a_campaign_moves_whole_mid_fight_with_new_links_and_no_token(any_gm):
    gm, ann, chance = any_gm, any_gm.invite("Ann"), random.Random(3)
    gm.ok("notes/new", title="Map").ok("say", text="Psst", to=ann.seat.key).ok(
        "links", action="new-screen"
    )
    gm.ok("bestiary/new", name="hag", **{stat.key: 1 for stat in gm.campaign.game.stats})
    gm.ok("encounters/new", name="Fen", creature0="hag").foe("Rat").do("start_fight")
    for _ in range(10):
        random_command(gm, chance)
    data = gm.get("export").content
    tokens = [person.client.cookies[f"seat-{gm.key}"].value for person in (gm, ann)]
    tokens += [gm.campaign.invite, gm.campaign.screen, gm.seat.token_digest]
    assert not any(token.encode() in data for token in tokens)

    moved, page = upload(data)
    guest = Visitor(moved.key, "Ann")
    guest.client.post(field_value(page, f"link-{ann.seat.key}"))
    assert moved.get("export").content == data
    assert (moved.read("snapshot"), guest.read("snapshot")) == (
        gm.read("snapshot"),
        ann.read("snapshot"),
    )
    assert moved.undo().campaign.state == gm.undo().campaign.state


def resealed(data, change):
    archive = format.decode(data)
    change(archive)
    return format.encode(archive)


def huge_foe(archive):
    archive.state = archive.state.replace('"wounds":1', '"wounds":1000000000')


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: data[:-40], "cut off"),
        (lambda data: data.replace(b"Sunken", b"Sunlit"), "altered"),
        (lambda data: data.replace(b'"version":1', b'"version":2', 1), "newer"),
        (lambda data: b"name,power\n", "not a MicroSR Table campaign"),
        (lambda data: resealed(data, huge_foe), "damaged"),
        (lambda data: resealed(data, lambda a: setattr(a, "characters", [])), "damaged"),
        (lambda data: resealed(data, lambda a: setattr(a, "name", "x" * 500)), "damaged"),
        (lambda data: resealed(data, lambda a: setattr(a, "state", '{"version":9}')), "newer"),
        (lambda data: resealed(data, lambda a: setattr(a, "ruleset", "chess")), "does not have"),
    ],
)
def test_a_spoiled_file_is_refused_with_the_reason_and_leaves_nothing(gm, spoil, reason):
    gm.invite("Ann")
    gm.foe("Rat").do("start_fight").do("next_tier")
    _, page = upload(spoil(gm.get("export").content))
    assert (reason in page, Campaign.objects.count()) == (True, 1)


def test_white_space_is_no_alteration(gm):
    pretty = json.dumps(json.loads(gm.get("export").content), indent=2)
    assert upload(pretty.replace("\n", "\r\n").encode("utf-8-sig"))[0].key
