"""Phones, keyboards, screen readers and paper."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rulesets.games import GAMES
from tests.browser.steps import about, fight_it_out, in_step, seat_party
from tests.support.browser import DESKTOP, PHONE, SMALL_PHONE

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

SMALL_TARGETS = """[...document.querySelectorAll("button, summary, select, input, a")]
    .map((each) => each.matches("[type=checkbox], [type=radio]") ? each.closest("label") : each)
    .filter((each) => each.checkVisibility() && !each.matches(".skip, p:not(.actions) a"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML.slice(0, 120))"""
WAY_THERE = """(it) => document.activeElement === it ? ""
    : it.compareDocumentPosition(document.activeElement) & 2 ? "Tab" : "Shift+Tab"
"""


def rabble(game):
    return game.bestiary[0].name.capitalize()


def test_the_first_roll_takes_six_actions_at_most(person, server):
    gm, player = person(), person(PHONE)
    gm.page.goto(server.url)
    gm.page.get_by_label("Campaign name").fill("Quick")
    actions = [
        lambda: gm.button("Create campaign").click(),
        lambda: gm.button("Copy").click(),
        lambda: player.page.goto(gm.page.get_by_label("Invite link").input_value()),
        lambda: (player.page.get_by_label("Your name").fill("Ann"), player.button("Join").click()),
        lambda: player.live().button("Quick character").click(),
        lambda: player.button("Stealth").click(),
    ]
    for action in actions:
        action()
    expect(gm.log).to_contain_text("checks Stealth")


@each_game
def test_a_whole_fight_at_320_px_with_the_turn_under_the_thumb(person, server, game):
    gm = person(SMALL_PHONE).found(server.url, game.name)
    player = person(SMALL_PHONE).join(gm.invite, "Ann").quick()
    gm.add_foes(rabble(game), 3)
    gm.press("Start a fight")

    def fits():
        for each in (gm, player):
            assert (each.overflows(), each.page.evaluate(SMALL_TARGETS)) == (False, [])

    def tap(who, button):
        if who is player:
            expect(button).to_be_in_viewport(ratio=1)
        button.click()

    fight_it_out(gm, [player], tap, fits)
    player.button("Log").click()
    expect(player.log.get_by_text("The fight is over.")).to_be_in_viewport()


@each_game
def test_a_whole_fight_by_keyboard_without_losing_focus(person, server, game):
    gm, player = seat_party(person, server, game.name, players=1, size=DESKTOP)
    gm.add_foes(rabble(game), 2)
    newest = gm.newest()
    gm.page.keyboard.press("n")
    gm.after(newest)
    for each in (gm, player):
        each.page.get_by_role("link", name="Skip to your actions").press("Enter")

    def by_keys(who, button):
        assert who.page.evaluate("document.activeElement !== document.body")
        for _ in range(40):
            if key := button.evaluate(WAY_THERE):
                who.page.keyboard.press(key)
            else:
                return who.page.keyboard.press("Enter")
        raise AssertionError("Tab never reached the button")

    fight_it_out(gm, [player], by_keys)


@each_game
def test_an_event_is_announced_once_as_one_sentence(person, server, game):
    gm, player = seat_party(person, server, game.name, players=1)
    gm.page.evaluate("""() => {
        window.heard = [];
        const live = "[role=log], [role=status], [role=alert], [aria-live]:not([aria-live=off])";
        new MutationObserver((changes) => changes.filter((change) => change.target.closest?.(live))
            .flatMap((change) => [...change.addedNodes]).forEach((node) => {
                const copy = node.cloneNode(true);
                copy.querySelectorAll?.("[inert]").forEach((each) => each.remove());
                heard.push(copy.textContent.trim());
            })).observe(document.body, { childList: true, subtree: true });
    }""")
    player.tray.get_by_role("group", name="Check").locator(".buttons button").first.click()
    expect(gm.log.locator(".entry").last.locator(".detail:not([inert]) .die").first).to_be_visible()
    expect(gm.log.locator(".entry").last).to_contain_text(re.compile("checks|tries"))
    (sentence,) = gm.page.evaluate("heard")
    assert re.fullmatch(rf"{player.hero} [^.\d]+\.", sentence)


def test_a_laptop_shows_fifteen_combatants_the_controls_and_the_log_at_once(person, server):
    gm, *_ = seat_party(person, server, players=4)
    gm.add_foes("Goblin", 10)
    gm.add_foes("Troll")
    gm.press("Start a fight")
    gm.press("Begin round 1")
    expect(gm.page.locator(".card")).to_have_count(15)
    for part in (
        *gm.page.locator(".card").all(),
        gm.button("Close the"),
        gm.log.locator(".entry").last,
    ):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_reduced_motion_stops_every_animation(person, server):
    moving = []
    for motion in ("no-preference", "reduce"):
        gm = person(reduced_motion=motion).found(server.url)
        gm.page.evaluate(
            "window.moved = false; addEventListener('animationstart', () => (moved = true))"
        )
        gm.say("/roll 2d6")
        expect(gm.page.locator(".fresh")).to_have_count(0)
        moving.append(gm.page.evaluate("moved"))
    assert moving == [True, False]


@each_game
def test_the_sheet_the_rules_summary_and_the_cards_each_print_on_one_page(person, server, game):
    _, player = seat_party(person, server, game.name, players=1)
    hero = player.card(player.hero).get_attribute("id")[5:]
    for path in (f"characters/{hero}", "rules", "dungeon-cards"):
        for paper in ("A4", "Letter"):
            assert re.search(rb"/Count (\d+)", player.go(path).page.pdf(format=paper))[1] == b"1", (
                path
            )


@each_game
def test_axe_finds_nothing_on_any_page_light_or_dark(person, server, game):
    axe, found = Axe(), []

    def check(who):
        who.settled()
        for scheme in ("light", "dark"):
            who.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            for violation in axe.run(who.page, options={"preload": False}).response["violations"]:
                found.append(
                    (who.page.url, scheme, violation["id"], violation["nodes"][0]["html"][:150])
                )
        if who.overflows():
            found.append((who.page.url, "scrolls sideways"))
        found.extend((who.page.url, small) for small in who.page.evaluate(SMALL_TARGETS))

    gm, player = person(), person(SMALL_PHONE)
    for path in ("/import", "/join/dead", "/nowhere", "/"):
        player.page.goto(server.url + path)
        check(player)
    check(gm.found(server.url, game.name))
    player.page.goto(gm.invite)
    check(player)
    check(player.join(gm.invite, "Ann"))
    check(player.quick())
    player.say("/roll 2d6+d20")
    gm.add_foes(rabble(game), 2)
    gm.add_foes(rabble(game), 1, hidden=True)
    gm.press("Open the small dungeon", gm.unfold("Open the small dungeon", gm.open("Tools")))
    for name in ("Roll the next square", "Undo", "Start a fight", "Pause"):
        gm.press(name)
    in_step(gm, player)
    check(gm)
    check(player)
    for name in ("Foes", "Ask", "Tools", None):
        gm.open(name) if name else about(gm, player.hero)
        gm.drawer.evaluate(
            "(drawer) => drawer.querySelectorAll('details').forEach((d) => (d.open = true))"
        )
        check(gm)
        gm.page.keyboard.press("Escape")
    hero = player.card(player.hero).get_attribute("id")[5:]
    for path in (
        "build",
        "characters",
        f"characters/{hero}",
        f"characters/{hero}/edit",
        "rules",
        "tools",
    ):
        check(player.go(path))

    gm.page.set_viewport_size(SMALL_PHONE)
    gm.go("notes/new").page.get_by_label("Title").fill("The map")
    check(gm)
    gm.button("Save note").click()
    expect(gm.page.get_by_text("private")).to_be_visible()
    check(gm)
    gm.go("encounters/new").button("Save encounter").evaluate(
        "(it) => { it.form.noValidate = true; it.click() }"
    )
    expect(gm.page.get_by_text("This field is required")).to_be_visible()
    check(gm)
    gm.page.get_by_label("Name").fill("Ford")
    gm.page.get_by_label("Creature 1").fill(rabble(game))
    gm.button("Save encounter").click()
    expect(gm.button("Start the fight")).to_be_visible()
    check(gm)
    gm.go("bestiary/import").page.get_by_label("Or paste").fill("name,hp,power,ac\nimp,1,0,5")
    check(gm)
    gm.button("Preview").click()
    expect(gm.button("Import 1")).to_be_visible()
    check(gm)
    expect(gm.go("forecast").page.get_by_text("From 2,500")).to_be_visible()
    check(gm)
    for path in (
        "log",
        "recap-1",
        "luck",
        "settings",
        "bestiary",
        "bestiary/new",
        "dungeon-cards",
        "seats",
    ):
        check(gm.go(path))
    gm.button("Make a screen link").click()
    gm.button("Show the join code").click()
    expect(gm.button("Hide the join code")).to_be_visible()
    check(gm)
    gm.page.set_viewport_size(DESKTOP)
    gm.page.goto(gm.page.get_by_label("Shared screen link").input_value())
    check(gm)
    assert not found, "\n".join(map(str, found))
