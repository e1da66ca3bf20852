// Saves the notes as they are typed.

import { formData, send } from "./forms.js";
import { $, position } from "./frames.js";

const TYPING_PAUSE = 400;

let timer = 0;
let unsaved = false;
/** What this page has sent and not yet seen come back. Such an echo may be older than the text. */
const echoes = new Set();

// A request made as a page goes may never leave, so the browser keeps what is not yet
// acknowledged. app.js removes it on signing out.
const draftKey = () => `notes ${$("#live").dataset.updates} ${position().viewer}`;

function keepDraft(field) {
  localStorage.setItem(draftKey(), JSON.stringify({ text: field.value, replaces: [field.defaultValue, ...echoes] }));
}

/** Unless the notes have since been written on another device. */
function takeUpDraft(field) {
  const draft = JSON.parse(localStorage.getItem(draftKey()));
  if (!draft?.replaces.includes(field.defaultValue)) return localStorage.removeItem(draftKey());
  field.value = draft.text;
  unsaved = true;
  save();
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== "notes-text") return;
  unsaved = true;
  clearTimeout(timer);
  timer = setTimeout(save, TYPING_PAUSE);
  keepDraft(target);
});

async function save() {
  const field = $("#notes-text");
  if (!unsaved || !field) return;
  const text = field.value;
  echoes.add(text);
  const accepted = await send(field.form.getAttribute("action"), formData(field.form));
  if (!accepted || $("#notes-text")?.value !== text) return;
  unsaved = false;
  localStorage.removeItem(draftKey());
}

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
  const [isEcho, typed] = [echoes.delete(text), field.value];
  detail.target.dataset.digest = incoming.dataset.digest;
  field.defaultValue = text;
  if (!isEcho && !unsaved && typed !== text) field.value = text;
  if (unsaved) keepDraft(field);
});

if ($("#notes-text")) takeUpDraft($("#notes-text"));
