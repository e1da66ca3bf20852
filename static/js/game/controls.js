// Small conveniences: tabs, drawers, sharing, and filling in an accusation.

import { $, $$, onFrame, toast } from "./frames.js";

/** @param {string} tab */
export function showTab(tab) {
  $("#screen").dataset.tab = tab;
  history.replaceState(null, "", tab === "board" ? location.pathname : `?tab=${tab}`);
  markTab();
}

function markTab() {
  for (const link of $$(".tabs a")) {
    link.setAttribute("aria-current", link.dataset.tab === $("#screen").dataset.tab);
  }
}
onFrame(markTab);

// A phone may reload a page by itself, which must not uncover it.
if ($("#cover") && sessionStorage.covered === "true") $("#cover").checked = true;
addEventListener("pagehide", () => (sessionStorage.covered = $("#cover")?.checked));

const DRAWERS = "#menu-drawer, #hand-drawer, #shown";

document.addEventListener("click", (event) => {
  const tapped = (selector) => event.target.closest(selector);
  for (const drawer of $$(DRAWERS)) if (event.target.isConnected && !drawer.contains(event.target)) drawer.open = false;
  if (tapped(".shown .card, #hand")) tapped("details").open = false;
  // Looking at a card is a wish to see it, so it lifts the cover.
  const secret = tapped(":is(#hand-drawer, #shown, #asked) > summary")?.parentElement;
  if (secret && $("#cover").checked) {
    $("#cover").checked = false;
    if (secret.open) event.preventDefault();
  }

  if (tapped(".tabs a")) {
    event.preventDefault();
    showTab(tapped(".tabs a").dataset.tab);
  } else if (tapped("[data-dismiss]")) {
    event.preventDefault();
    tapped("[data-dismissible]").replaceChildren();
  } else if (tapped("[data-fill]")) {
    for (const card of tapped("[data-fill]").dataset.fill.split(" ")) $(`[name=accuse] [value=${card}]`).checked = true;
  } else if (tapped("[data-share]")) {
    share(tapped("[data-share]").dataset.share);
  }
});

document.addEventListener("toggle", ({ target }) => {
  if (target.open && target.id === "confirm") $(".stakes").focus();
}, true);

// What was asked for in the menu is answered on the screen behind it.
document.addEventListener("submit", ({ target }) => {
  if (target.matches("[name=propose], [name=pace], [name=resign], [name=hand-to-bot]")) $("#menu-drawer").open = false;
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  $("#why")?.replaceChildren();
  for (const drawer of $$(`${DRAWERS}, #accusing`).filter((drawer) => drawer.open)) {
    drawer.open = false;
    drawer.querySelector("summary").focus();
  }
});

// The accusation covers the screen, so the keyboard stays inside it.
document.addEventListener("focusin", ({ target }) => {
  if ($("#accusing")?.open && !target.closest("#accusing")) $("#accusing summary").focus();
});

/** Plain HTTP has neither a share sheet nor a clipboard. @param {string} url */
async function share(url) {
  if (navigator.share) return navigator.share({ title: "A game of Clue", url }).catch(() => {});
  try {
    await navigator.clipboard.writeText(url);
    toast("The link is copied.");
  } catch {
    prompt("Copy this link:", url);
  }
}
