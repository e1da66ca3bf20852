// Keeps the page current: by socket when there is one, by polling when there is not.

import { $, applyFrame, isAway, noteTouch, onFrame, position, repeatRestorer, toast, whereWeAre } from "./frames.js";

const HEARTBEAT = 10_000;
const PATIENCE = 4_000; // For the answer to a heartbeat, or for a socket to open.
const POLL_EVERY = 1_500;
const RETRY_AT_MOST_EVERY = 15_000;
const DISMISSED = 4401;
const TOO_MANY = 4429;

/** @type {WebSocket | undefined} */
let socket;
let socketViewer = "";
let failures = 0;
let silence = 0;
let retry = 0;
let polling = false;
let pollAgain = false;

export const isLive = () => socket?.readyState === WebSocket.OPEN;

// The extension opens the socket and brings its messages; when to reconnect is decided here.
htmx.config.wsReconnectDelay = () => 2 ** 30;
htmx.createWebSocket = (url) => (socket = new WebSocket(url));

export function connect() {
  hangUp();
  socketViewer = position().viewer;
  const holder = Object.assign(document.createElement("div"), { id: "socket", hidden: true });
  holder.setAttribute("hx-ext", "ws");
  holder.setAttribute("ws-connect", `${$("#live").dataset.socket}?${whereWeAre()}`);
  const [restoreRepeats, askedAt] = [repeatRestorer(), Number(position().revision)];
  holder.addEventListener("htmx:wsBeforeMessage", (event) => {
    event.preventDefault();
    onMessage(restoreRepeats(event.detail.message), askedAt);
  });
  holder.addEventListener("htmx:wsClose", onClose);
  document.body.append(holder);
  htmx.process(holder);
  expectAnswer(PATIENCE * (1 + failures));
}

function hangUp() {
  clearTimeout(retry);
  clearTimeout(silence);
  silence = 0;
  $("#socket")?.remove();
  if (isLive()) socket.close();
  else socket?.addEventListener("open", ({ target }) => target.close());
  socket = undefined;
}

/** @param {string} message @param {number} askedAt */
function onMessage(message, askedAt) {
  clearTimeout(silence);
  silence = failures = 0;
  showOffline(false);
  if (message !== "pong" && !applyFrame(message, askedAt)) poll({ force: true });
}

function onClose({ target, detail }) {
  if (!target.isConnected) return;
  if (detail.event.code === TOO_MANY && !failures) toast(`${detail.event.reason} This one will update more slowly.`);
  if (detail.event.code === DISMISSED) poll({ force: true });
  giveUp();
}

function giveUp() {
  hangUp();
  poll();
  const delay = Math.min(RETRY_AT_MOST_EVERY, 500 * 2 ** failures++);
  retry = setTimeout(connect, delay * (0.5 + Math.random() / 2));
}

/** A phone can lose a socket without any event, so silence is the only sign. */
function expectAnswer(patience) {
  silence ||= setTimeout(giveUp, patience);
}

function heartbeat() {
  if (!isLive()) return;
  socket.send(isAway() ? "away" : "here");
  expectAnswer(PATIENCE);
}

/** Ask for whatever has changed. @param {{force?: boolean}} [options] */
export async function poll({ force = false } = {}) {
  if (polling) {
    pollAgain ||= force;
    return;
  }
  polling = true;
  const [query, askedAt] = [whereWeAre(), Number(position().revision)];
  if (!force) query.set("revision", askedAt);
  try {
    const response = await fetch(`${$("#live").dataset.updates}?${query}`, { signal: AbortSignal.timeout(8000) });
    if (response.status === 404) location.reload();
    showOffline(!response.ok);
    if (response.status === 200 && !applyFrame(await response.text(), askedAt)) pollAgain = true;
  } catch {
    showOffline(!isLive());
  }
  polling = false;
  if (pollAgain) {
    pollAgain = false;
    setTimeout(poll, 200, { force: true });
  }
}

function showOffline(offline) {
  if ($("#offline").hidden === !offline) return;
  $("#offline").hidden = !offline;
  if (!offline) document.dispatchEvent(new Event("clue:online"));
}

function wake() {
  if (document.hidden) return heartbeat();
  poll({ force: true });
  if (isLive()) heartbeat();
  else connect();
}

function onTouch() {
  const wasAway = isAway();
  noteTouch();
  if (wasAway && !isAway()) wake();
}

setInterval(heartbeat, HEARTBEAT);
setInterval(() => isLive() || document.hidden || poll(), POLL_EVERY);
document.addEventListener("visibilitychange", () => {
  noteTouch();
  wake();
});
for (const touch of ["pointerdown", "pointermove", "click", "keydown", "wheel"]) {
  document.addEventListener(touch, onTouch, { capture: true, passive: true });
}
addEventListener("online", wake);
addEventListener("offline", giveUp);
addEventListener("pageshow", (event) => event.persisted && wake());
// A socket belongs to whoever opened it: after joining or signing in, open another.
onFrame(() => socket && position().viewer !== socketViewer && connect());
