// Walks the pieces to their new places, and lets a tap on the board pick a destination.

import { $, $$, onFrame } from "./frames.js";

const SQUARE = 20;
const WIDTH = 480;
const STEP_MS = 70;
const LEAP_MS = 450;
const RESIZE_MS = 250;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Map<string, string>} Where each piece was last drawn, as "x,y". */
const places = new Map();

// The board gives way to the dock. Scaling is cheap; a transition of its width redraws it each frame.
let drawnWidth = 0;
const resizes = new ResizeObserver((entries) => {
  const { target, contentRect: { width } } = entries.at(-1);
  if (drawnWidth && width && width !== drawnWidth && !calm.matches) {
    target.animate({ scale: [drawnWidth / width, 1] }, { duration: RESIZE_MS, easing: "ease-out" });
  }
  drawnWidth = width;
});

onFrame(() => {
  if ($(".board")) resizes.observe($(".board"));
  for (const piece of $$("#pieces .piece")) {
    const now = piece.getAttribute("transform").match(/[\d.]+/g).join();
    const before = places.get(piece.dataset.piece);
    places.set(piece.dataset.piece, now);
    if (!before || before === now || calm.matches) continue;
    const route = [before, ...(piece.dataset.walk?.split(" ") ?? []), now];
    const keyframes = route.map((point) => ({ transform: `translate(${point.replace(",", "px,")}px)` }));
    piece.animate(keyframes, { duration: Math.max(LEAP_MS, route.length * STEP_MS), easing: "ease-in-out" });
  }
});

/** @param {string} place @returns {number[]} Not numbers, if `place` is a room. */
const centreOf = (place) => place.split("-").reverse().map((index) => (Number(index) + 0.5) * SQUARE);

// A square is smaller than a finger, so a tap picks the nearest one, and Go confirms it.
document.addEventListener("click", (event) => {
  const [board, select] = [event.target.closest("#choices"), $("#square")];
  if (!board || !select) return;
  const box = board.getBoundingClientRect();
  const scale = WIDTH / box.width;
  const [x, y] = [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
  const distance = (place) => Math.hypot(centreOf(place)[0] - x, centreOf(place)[1] - y);
  const [nearest] = [...select.options]
    .map((option) => option.value)
    .filter((place) => distance(place) < 2 * SQUARE)
    .sort((a, b) => distance(a) - distance(b));
  const place = event.target.dataset.room ?? nearest;
  if (!place) return;
  select.value = place;
  showPick();
});

document.addEventListener("change", (event) => event.target.id === "square" && showPick());

function showPick() {
  const select = $("#square");
  const [cx, cy] = centreOf(select.value);
  const ring = cx && cy ? { cx, cy, r: 13 } : { r: 0 };
  for (const [name, value] of Object.entries(ring)) $("#choices .picked")?.setAttribute(name, value);
  for (const room of $$("#choices .room")) room.classList.toggle("chosen", room.dataset.room === select.value);
  select.form.querySelector("button").classList.add("primary");
}
