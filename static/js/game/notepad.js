// Moves around the pad by arrow keys.

import { $, $$ } from "./frames.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

document.addEventListener("keydown", (event) => {
  const cell = event.target.closest(".pad td");
  if (!cell || !(event.key in ARROWS)) return;
  event.preventDefault();
  const [down, across] = ARROWS[event.key];
  const row = $(".pad").rows[cell.parentElement.rowIndex + down];
  row?.cells[cell.cellIndex + across]?.querySelector("button")?.focus();
});

// With arrows for the cells, Tab needs to stop at only one of them.
function keepOneTabStop() {
  const cells = $$(".pad button");
  const stop = cells.includes(document.activeElement) ? document.activeElement : cells[0];
  for (const cell of cells) cell.tabIndex = cell === stop ? 0 : -1;
}
document.addEventListener("keydown", (event) => event.key === "Tab" && keepOneTabStop());

document.addEventListener("htmx:afterSwap", (event) => event.target.id === "why" && event.target.focus());
