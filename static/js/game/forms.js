// Sends the page's ordinary POST forms in the background, one at a time and in order.
// A swap may replace a form while it is on its way, so nothing here depends on it staying.

import { isLive, poll } from "./connection.js";
import { $, applyFrame, position, toast, whereWeAre } from "./frames.js";

const SOCKET_GRACE = 600; // How long the socket gets to bring the result of a form.
const DOUBLE_TAP = 400;
const SAME_TAP = 1000;
// The button that comes next appears under the same finger.
const ANSWERED_IN_PLACE = ["roll", "stay", "passage", "move", "suggest", "accuse", "remove"];
const CLEARED_WHEN_SENT = ["say", "invite"];

let queue = Promise.resolve(true);

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const method = submitter?.formMethod || form.method;
  if (method !== "post" || form.matches(".plain") || !form.closest("#live") || event.defaultPrevented) return;
  event.preventDefault();
  if (form.matches("[name=rename]")) return saveNickname(form);
  // A move is sent once. On the notepad, every tap counts.
  const name = form.getAttribute("name");
  if (name !== "mark" && form.querySelector("[aria-busy]")) return;
  submitter?.setAttribute("aria-busy", "true");
  if (ANSWERED_IN_PLACE.includes(name)) ignoreSecondTap(name === "accuse" ? SAME_TAP : DOUBLE_TAP);
  const typed = form.querySelector("input:not([type])");
  const sent = typed?.value;
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const accepted = await send(url, formData(form, submitter));
  if (accepted && CLEARED_WHEN_SENT.includes(name) && typed.value.startsWith(sent)) {
    typed.value = typed.value.slice(sent.length); // The next message may be under way.
  }
  if (accepted && name === "invite") toast(`${sent} is invited.`);
  setTimeout(() => submitter?.removeAttribute("aria-busy"), accepted && name !== "say" ? DOUBLE_TAP : 0);
});

let settled = 0;

/** @param {number} milliseconds */
function ignoreSecondTap(milliseconds) {
  $("#live").classList.add("settling");
  clearTimeout(settled);
  settled = setTimeout(() => $("#live").classList.remove("settling"), milliseconds);
}

// The cards open under the finger, and showing one cannot be undone.
document.addEventListener("click", ({ target }) => target.closest("#asked > summary") && ignoreSecondTap(DOUBLE_TAP));

/** @param {HTMLFormElement} form @param {HTMLButtonElement | null} [submitter] */
export function formData(form, submitter) {
  const data = new URLSearchParams(new FormData(form));
  if (submitter?.name) data.set(submitter.name, submitter.value);
  return data;
}

/** @param {string} url @param {URLSearchParams} body @returns {Promise<boolean>} Accepted? */
export function send(url, body) {
  queue = queue.then(() => post(url, body)).catch(() => {
    toast("That did not reach the server. Try again when you are back online.");
    poll();
    return false;
  });
  return queue;
}

async function post(url, body) {
  // Signing in from another tab changes the token.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token) body.set("csrfmiddlewaretoken", token);
  const response = await fetch(`${url}?${whereWeAre()}`, {
    method: "POST",
    body,
    headers: { "HX-Request": "true" },
    signal: AbortSignal.timeout(10_000),
  });
  const { headers } = response;
  if (headers.has("HX-Redirect")) {
    location.assign(headers.get("HX-Redirect"));
  } else if (response.ok) {
    const check = () => Number(position().revision) < Number(headers.get("Clue-Revision")) && poll({ force: true });
    if (headers.has("Clue-Viewer") && headers.get("Clue-Viewer") !== position().viewer) poll({ force: true });
    else setTimeout(check, isLive() ? SOCKET_GRACE : 0);
  } else {
    const html = await response.text();
    const reason = new DOMParser().parseFromString(html, "text/html").querySelector("#refusal");
    if (!reason || !applyFrame(html)) poll({ force: true });
    toast(reason?.textContent ?? "The server could not take that. Try again.");
  }
  return response.ok;
}

// The lobby's options and nickname save themselves.
document.addEventListener("change", async ({ target: { form } }) => {
  if (form?.matches("[name=rename]")) saveNickname(form);
  if (!form?.matches("[name=options]")) return;
  if (!(await send(form.getAttribute("action"), formData(form)))) $("[name=options]")?.reset();
});

let lastNickname = { name: "", at: 0 };

/** One tap on Save both changes the field and submits its form. @param {HTMLFormElement} form */
function saveNickname(form) {
  const body = formData(form);
  if (body.get("name") === lastNickname.name && Date.now() - lastNickname.at < SAME_TAP) return;
  lastNickname = { name: body.get("name"), at: Date.now() };
  send(form.getAttribute("action"), body);
}

$("#dismiss-hints")?.addEventListener("submit", () => $("#live").classList.remove("hints"));
