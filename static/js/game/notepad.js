// Saves the notes as they are typed, and moves around the pad by arrow keys.

import { formData, send } from "./forms.js";
import { $, $$ } from "./frames.js";

const TYPING_PAUSE = 400;

let timer = 0;
let unsaved = false;
/** What this page has sent and not yet seen come back. Such an echo may be older than the text. */
const echoes = new Set();

document.addEventListener("input", (event) => {
  if (event.target.id !== "notes-text") return;
  unsaved = true;
  clearTimeout(timer);
  timer = setTimeout(save, TYPING_PAUSE);
});

async function save() {
  const field = $("#notes-text");
  if (!unsaved || !field) return;
  const text = field.value;
  echoes.add(text);
  const accepted = await send(field.form.getAttribute("action"), formData(field.form));
  if (accepted && $("#notes-text")?.value === text) unsaved = false;
}

/** The page may be gone before an ordinary request ends. */
function saveOnLeaving() {
  const form = $("#notes-text")?.form;
  if (!unsaved || !form) return;
  const request = { method: "POST", body: formData(form), headers: { "HX-Request": "true" }, keepalive: true };
  fetch(form.getAttribute("action"), request).catch(() => {});
}

document.addEventListener("clue:online", save);
document.addEventListener("visibilitychange", () => document.hidden && saveOnLeaving());
addEventListener("pagehide", saveOnLeaving);

// The field itself is never swapped: that would close the keyboard and lose the caret.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target.id !== "notes") return;
  detail.shouldSwap = false;
  const incoming = detail.fragment.firstElementChild;
  const [field, text] = [$("#notes-text"), incoming.querySelector("textarea").value];
  detail.target.dataset.digest = incoming.dataset.digest;
  if (!echoes.delete(text) && !unsaved && field.value !== text) field.value = field.defaultValue = text;
});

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
