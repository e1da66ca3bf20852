// Draws the player's attention to what is new: aloud, by chime, by countdown and by motion.

import { showTab } from "./controls.js";
import { $, $$, isTurnByTurn, onFrame, position, toast } from "./frames.js";

const TOAST_LASTS = 6000;
const URGENT = 15_000;
const title = document.title;
const played = new Set();
const noticed = new WeakSet();
let lastLine, lastPrompt, wasOver, hadRematch, wakeLock, audio;
let started = false;
let clockSkew = 0;
let lastClock;

const fresh = (element) => !noticed.has(element) && noticed.add(element);
const numberOf = (item) => Number(item?.id.slice(1) || 0);

onFrame(() => {
  const prompt = $("#actions")?.dataset.prompt;
  const news = [...newLines(), prompt !== lastPrompt && prompt].filter(Boolean);
  if (started && news.length) $("#announcer").textContent = news.join(" ");
  if (started && prompt && !lastPrompt) chime();
  if (started && $("#result") && !wasOver) showTab("board");
  document.title = prompt ? `${prompt} · Clue` : title;
  const elsewhere = $("#live").dataset.waitingElsewhere;
  if (elsewhere) navigator.setAppBadge?.(Number(elsewhere) + Boolean(prompt)).catch(() => {});
  [lastPrompt, wasOver] = [prompt, Boolean($("#result"))];

  noteTalk();
  noteRematch();

  // A region can be sent again for another reason; its animation plays only the first time.
  for (const element of $$("[data-once]").filter(fresh)) {
    element.classList.toggle("still", played.has(element.dataset.once));
    played.add(element.dataset.once);
  }
  for (const notice of $$(".toast").filter(fresh)) setTimeout(() => notice.remove(), TOAST_LASTS);
  if ($("#chime")) $("#chime").checked = localStorage.chime === "on";
  if ($(".table-screen [data-rematch]")) location.replace($("#result").dataset.rematch);

  if (position().now !== lastClock) clockSkew = position().now * 1000 - Date.now();
  lastClock = position().now;
  tick();
  stayAwake();
  started = true;
});

/** Turn by turn, most talk arrives while the page is closed. */
function noteTalk() {
  const key = `read ${$("#live").dataset.updates}`;
  const latest = numberOf($$("#talk li[id]:not(.own)").at(-1));
  if (latest && $("#screen").dataset.tab === "talk") localStorage.setItem(key, latest);
  $(".tabs [data-tab=talk]")?.classList.toggle("unread", latest > Number(localStorage.getItem(key)));
}
document.addEventListener("click", ({ target }) => target.closest(".tabs a") && noteTalk());

/** It may have been dealt already, with a clock running. */
function noteRematch() {
  const isNew = started && !hadRematch;
  hadRematch = Boolean($("[data-rematch]"));
  if (!isNew || !hadRematch || !$("[data-seat]")) return;
  showTab("board");
  chime();
  toast("The rematch is ready. Join it!");
}

/** The log's new sentences, without their private part: a screen reader may be overheard. */
function newLines() {
  const lines = $$("#log li:nth-last-child(-n + 12)").filter((line) => numberOf(line) > (lastLine ?? 0));
  lastLine = numberOf($("#log li:last-child"));
  return lines.map((line) => line.firstChild.textContent);
}

function tick() {
  const now = Date.now() + clockSkew;
  for (const time of $$("#clock time")) {
    const left = Date.parse(time.dateTime) - now;
    time.textContent = `${timeLeft(left)} left`;
    time.classList.toggle("urgent", left < URGENT);
  }
  for (const offer of $$("[data-from]")) offer.classList.toggle("due", offer.dataset.from * 1000 <= now);
}
setInterval(tick, 1000);

/** @param {number} milliseconds */
function timeLeft(milliseconds) {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  if (hours) return minutes % 60 ? `${hours} h ${minutes % 60} min` : `${hours} h`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

async function stayAwake() {
  if ($("#result") || (isTurnByTurn() && !$(".table-screen"))) return wakeLock?.release?.();
  if (document.hidden || (wakeLock && !wakeLock.released)) return;
  wakeLock = {};
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

document.addEventListener("change", ({ target }) => {
  if (target.id !== "chime") return;
  localStorage.chime = target.checked ? "on" : "off";
  chime();
});

// Browsers allow sound only from a context that a tap has started.
document.addEventListener("click", () => localStorage.chime === "on" && (audio ??= new AudioContext()).resume());

function chime() {
  if (localStorage.chime !== "on" || navigator.userActivation?.hasBeenActive === false) return;
  navigator.vibrate?.([80, 60, 80]);
  audio ??= new AudioContext();
  [659, 880].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.14;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  });
}
