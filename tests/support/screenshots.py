"""Retakes docs/images by playing, with the app's own dice, until there is something to show."""

import base64
import re
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.chromium import launch
from benchmarks.servers import ROOT, Server
from tests.browser.steps import in_step
from tests.support.browser import PHONE, Person

IMAGES = ROOT / "docs/images"
ATTACK = re.compile(": attack")


def picture(who, name=None):
    who.page.mouse.move(0, 0)
    who.page.wait_for_timeout(1700)
    return who.page.screenshot(path=name and IMAGES / name, caret="initial")


def table(browser, server, game, name, players, **options):
    gm = Person(browser).found(server.url, game, name)
    party = [Person(browser, PHONE, **options).join(gm.invite, each).quick() for each in players]
    return gm.go(), party


def microsr(browser, server):
    gm, party = table(browser, server, "MicroSR", "The Sunken Road", ("Ann", "Bo", "Cy", "Di"))
    gm.add_foes("Goblin", 5)
    gm.add_foes("Troll")
    gm.press("Start a fight")
    gm.press("Begin round")
    turn, foes_struck = None, False
    while not (turn and foes_struck):
        if turn or foes_struck or not any(p.tray.locator(".lead").count() for p in party):
            gm.press("Close the")
        while gm.button(ATTACK).count():
            gm.press(ATTACK)
            foes_struck = True
        for number, player in enumerate(party, 1):
            in_step(gm, player)
            if player.button("Troll", player.tray).count():
                turn = turn or picture(player)
                player.press(re.compile(f"Goblin {number}|Troll"), player.tray)
                in_step(player, gm)
    picture(gm, "gm.png")
    gm.go("seats").button("Make a screen link").click()
    screen = Person(browser, {"width": 1280, "height": 720}, color_scheme="dark")
    screen.page.goto(gm.page.get_by_label("Shared screen link").input_value())
    picture(screen, "screen.png")
    return turn


def tactical(browser, server):
    gm, (player, _) = table(
        browser, server, "Tactical", "The Toll Bridge", ("Ann", "Bo"), color_scheme="dark"
    )
    gm.add_foes("Toll sergeant")
    gm.add_foes("Quarry ogre")
    gm.press("Start a fight")
    while True:
        in_step(gm, player)
        player.press("Quarry ogre", player.tray)
        if player.page.locator(".notice").count():
            return picture(player)
        in_step(player, gm)
        gm.press("Undo")


def dungeon(browser, server):
    gm, (player, _) = table(browser, server, "Ultra Lite", "Under the Hill", ("Ann", "Bo"))
    gm.press("Open the small dungeon", gm.unfold("Open the small dungeon", gm.open("Tools")))
    for name in ("Roll the next square", "Cross off", "Roll the next square"):
        gm.press(name)
    return picture(player)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        phones = [scene(browser, server) for scene in (microsr, tactical, dungeon)]
        tags = (
            f'<img src="data:image/png;base64,{base64.b64encode(each).decode()}">'
            for each in phones
        )
        page = browser.new_page(viewport={"width": 1266, "height": 798})
        style = "margin: 0; padding: 24px; display: flex; gap: 24px; background: #5d5344"
        page.set_content(f'<body style="{style}">{"".join(tags)}')
        page.screenshot(path=IMAGES / "phones.png")
