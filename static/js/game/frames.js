// Applies what games/live/frames.py sends, without losing anything the player is in the middle of.

/** @param {string} selector @returns {any} */
export const $ = (selector) => document.querySelector(selector);
/** @param {string} selector @param {ParentNode} [root] @returns {any[]} */
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

/** The revision, log length and viewer of what is on screen. @returns {DOMStringMap} */
export const position = () => $("#position").dataset;

const UNATTENDED_AFTER = 5 * 60_000;
let touchedAt = Date.now();

export const isTurnByTurn = () => Boolean($("[data-slow]"));
/** A tab left open on a turn-by-turn game must not pass for a player who needs no notification. */
export const isAway = () => document.hidden || (isTurnByTurn() && Date.now() - touchedAt > UNATTENDED_AFTER);
export const noteTouch = () => (touchedAt = Date.now());

/** What the server needs to know to send only what this page lacks. */
export function whereWeAre() {
  const query = new URLSearchParams({ have: digests().join("."), length: position().length });
  if ($(".table-screen")) query.set("table", "1");
  if (isAway()) query.set("hidden", "1");
  return query;
}

const digests = () => $$("[data-digest]").map((region) => region.dataset.digest);

/** Run `listener` now and after every frame. @param {() => void} listener */
export const onFrame = (listener) => document.addEventListener("clue:frame", listener);
export const announceFrame = () => document.dispatchEvent(new Event("clue:frame"));

/**
 * @param {string} html
 * @param {number} [askedAt] The page's revision when it asked for this frame.
 * @returns {boolean} False if the page is now known to differ from the server's idea of it.
 */
export function applyFrame(html, askedAt = 0) {
  const head = document.createElement("template");
  head.innerHTML = html.slice(0, html.indexOf("</i>"));
  const next = head.content.firstElementChild?.dataset;
  if (Number(next?.revision) < askedAt) location.reload(); // The server was restored from a backup.
  if (!next || Number(next.revision) < Number(position().revision)) return true;

  const restore = rememberWork();
  htmx.swap($("#live"), html, { swapStyle: "none" });
  restore();
  announceFrame();
  const shown = new Set(digests());
  return !next.digests || next.digests.split(".").every((digest) => shown.has(digest));
}

/** Undoes `Repeats` in frames.py, for the frames of one socket. @returns {(html: string) => string} */
export function repeatRestorer() {
  let picks = "";
  return (html) => {
    picks = html.match(/<div class="picks">.*?<\/div>/)?.[0] ?? picks;
    return html.replace("<!--picks-->", () => picks);
  };
}

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const { target, fragment } = detail;
  const incoming = fragment.firstElementChild;
  if (target.id === "log") {
    for (const line of $$("li", fragment)) if (document.getElementById(line.id)) line.remove();
  } else if (target.id === "screen") {
    if (target.dataset.tab && incoming.dataset.tab) incoming.dataset.tab = target.dataset.tab;
  } else if (target.dataset.digest && target.dataset.digest === incoming.dataset.digest) {
    detail.shouldSwap = false;
  }
});

const CONTROLS = "input:not([type=hidden]), select, textarea, button, summary, details";

/** A control's identity across swaps. A new prompt is a new scope, so it starts blank. */
function keyOf(control) {
  const scope = control.closest("[data-scope]")?.dataset.scope;
  const isChoice = control.matches("button, [type=radio]");
  const own = control.matches("summary") ? control.parentElement.id : control.id;
  const form = control.form?.getAttribute("name");
  return [scope, control.tagName, form, own, control.name, isChoice && control.value].join("|");
}

/** The property of a control that the player may have changed, if they have. */
function changedProperty(control) {
  if (control.matches("details")) return "open";
  if (control.matches("[type=radio], [type=checkbox]")) return control.checked !== control.defaultChecked && "checked";
  if (control.matches("select")) return !control.selectedOptions[0]?.defaultSelected && "value";
  return control.matches("input, textarea") && control.value !== control.defaultValue && "value";
}

function rememberWork() {
  const work = $$("input:not([type=hidden]), select, textarea, details").flatMap((control) => {
    const property = changedProperty(control);
    return property ? [{ control, key: keyOf(control), property, value: control[property] }] : [];
  });
  const focused = document.activeElement;
  const focusKey = focused.matches(CONTROLS) && keyOf(focused);
  const wasActing = focused.closest("#actions");
  const menu = $("#menu");
  const scrolled = $("#menu-drawer")?.open && menu.scrollTop;

  return () => {
    const lost = work.filter(({ control }) => !control.isConnected);
    if (!lost.length && focused.isConnected) return;
    const replacements = new Map($$(CONTROLS).map((control) => [keyOf(control), control]));
    for (const { key, property, value } of lost) {
      if (replacements.has(key)) replacements.get(key)[property] = value;
    }
    if (scrolled && !menu.isConnected) $("#menu")?.scrollTo(0, scrolled);
    if (focused.isConnected) return;
    const successor = replacements.get(focusKey) ?? (wasActing && $("#actions"));
    if (successor?.id === "actions") successor.tabIndex = -1;
    successor?.focus({ preventScroll: true });
  };
}

/** @param {string} text */
export function toast(text) {
  const notice = Object.assign(document.createElement("p"), { className: "toast", textContent: text });
  $("#toasts").replaceChildren(notice);
  announceFrame();
}
