// Puts updated panels in place, without disturbing what someone is typing or has opened.

import { refreshEditedOdds, restoreDrafts } from "./commands.js";

// Idiomorph moves nodes with this where it exists, and Chromium can then leave a control undrawn.
// Without it Idiomorph uses insertBefore.
delete Element.prototype.moveBefore;

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

const callbacks = {
  beforeNodeMorphed: (old) => !old.matches?.("input.edited"),
  beforeNodeRemoved: (old) => !old.matches?.(".error"),
  beforeAttributeUpdated: (name, old) => name !== "open" && !(name === "class" && old.matches(".edited")),
};

function harm() {
  const cards = [...document.querySelectorAll(".card")];
  const hurt = (card) => card.querySelectorAll(".lost, .landing").length;
  return new Map(cards.map((card) => [card.id, card.querySelector(".track") ? hurt(card) : card.querySelector("p").textContent]));
}

function morph(fresh) {
  const old = document.getElementById(fresh.id);
  if (!old) return;
  const selects = [old, ...old.querySelectorAll("select")].filter((each) => each.matches("select.edited"));
  const picked = selects.map((select) => select.value);
  Idiomorph.morph(old, fresh, { callbacks });
  selects.forEach((select, index) => {
    if ([...select.options].some((option) => option.value === picked[index])) select.value = picked[index];
  });
  const panel = document.getElementById(fresh.id);
  htmx.process(panel);
  refreshEditedOdds(panel);
}

export function applyPanels(panels) {
  const [focused, before] = [document.activeElement, harm()];
  const card = focused.closest(".card")?.id;
  panels.map(parse).forEach(morph);
  restoreDrafts();
  for (const [id, now] of harm()) {
    const worse = typeof now === "number" ? now > before.get(id) : before.has(id) && now !== before.get(id);
    if (worse) flinch(document.getElementById(id));
  }
  if (focused !== document.body && document.activeElement === document.body) {
    const heir = focused.isConnected ? focused : document.querySelector(`#${card} button`) ?? document.getElementById("tray");
    heir?.focus({ preventScroll: true });
  }
}

function flinch(card) {
  card.classList.add("struck");
  setTimeout(() => card.classList.remove("struck"), 600);
}
