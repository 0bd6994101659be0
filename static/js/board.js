// A frame from the server, applied to the board and the log. The table and the shared screen share it.

import { applyLog } from "./log.js";
import { applyPanels } from "./panels.js";

const board = document.querySelector(".board");
let spotlight = "";

// On a small screen, what is happening now may be below the fold.
function showWhatIsNew() {
  const exchanges = [...document.querySelectorAll(".notice:has(.die)")];
  const mine = exchanges.find((each) => each.dataset.figures.split(" ").some((id) => document.getElementById(`hand-${id}`)));
  const now = mine ?? exchanges[0] ?? document.querySelector(".lane.open") ?? document.querySelector(".square.marker");
  const id = now?.id ?? "";
  if (id !== spotlight && !board.querySelector("input:focus")) {
    for (const part of [now?.closest("#dungeon-map"), now]) part?.scrollIntoView({ block: "nearest" });
  }
  spotlight = id;
}

export function applyFrame(frame) {
  if (frame.panels) applyPanels(frame.panels);
  applyLog(frame);
  showWhatIsNew();
}
