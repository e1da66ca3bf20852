// Drives <app-setup>, whose children each name the states they are for in `data-when`.
import { install, offerInstall, urls } from "./app.js";

/** @typedef {{endpoint: string | null, key: string, csrf: string}} Device */

const isApple = "standalone" in navigator && navigator.maxTouchPoints > 0;
const isInstalled = matchMedia("(display-mode: standalone)").matches;

/** @type {Promise<string> | undefined} */
let state;
/** @type {Device} What the server knows of this browser. */
let device;

/** @param {HTMLElement} element */
export function enhance(element) {
  element.onclick = async (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    const action = ACTIONS[button?.dataset.action ?? ""];
    if (!action || element.ariaBusy) return;
    element.ariaBusy = "true";
    await action(element);
    element.ariaBusy = null;
    await showAll();
    // The pressed button has gone, and would take a keyboard's focus with it.
    if (button.hidden) element.querySelector("[data-when]:not([hidden])")?.focus();
  };
  show(element);
}

/** @type {Record<string, (element: HTMLElement) => Promise<unknown> | void>} */
const ACTIONS = {
  on: (element) => change(element, turnOn),
  off: (element) => change(element, turnOff),
  async install() {
    await install.event?.prompt();
    offerInstall(null);
  },
  dismiss(element) {
    Object.assign(errorOf(element), { textContent: "", hidden: true });
    localStorage.setItem("dismissed", [...dismissed(), element.dataset.states].join(" "));
  },
};

const dismissed = () => localStorage.getItem("dismissed")?.split(" ") ?? [];
const showAll = () => Promise.all([...document.querySelectorAll("app-setup")].map(show));
addEventListener("app:changed", showAll);

/** @param {HTMLElement} element */
async function show(element) {
  state ??= findState().catch(() => {
    state = undefined;
    return "offline";
  });
  let states = [await state, ...(install.event ? ["installable"] : [])];
  const isOffer = element.hasAttribute("data-offer");
  if (isOffer) states = states.filter((each) => !dismissed().includes(each));
  element.dataset.states = states.join(" ");
  const parts = [...element.querySelectorAll("[data-when]")];
  for (const part of parts) {
    part.hidden = !part.dataset.when.split(" ").some((each) => states.includes(each));
  }
  if (isOffer) element.hidden = parts.every((part) => part.hidden) && !errorOf(element).textContent;
}

async function findState() {
  if (!isSecureContext) return "insecure";
  if (isApple && !isInstalled) return "apple";
  if (!navigator.serviceWorker || !window.PushManager || !window.Notification) return "unsupported";
  await tellServer("GET");
  const held = device.endpoint && Notification.permission === "granted" && (await subscription());
  // The browser may have renewed or dropped its subscription while nobody was looking.
  if (held && held.endpoint !== device.endpoint) await register(held);
  if (!held && device.endpoint) await tellServer("DELETE");
  return held ? "on" : Notification.permission === "denied" ? "blocked" : "off";
}

async function turnOn() {
  // First, while Safari still counts the tap.
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return permission === "denied" ? "blocked" : "off";
  // An old subscription may be dead, or made for another key.
  await (await subscription())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: device.key };
  await register(await (await pushManager()).subscribe(options));
  return "on";
}

async function turnOff() {
  await tellServer("DELETE");
  await (await subscription())?.unsubscribe();
  return "off";
}

/**
 * @param {HTMLElement} element
 * @param {() => Promise<string>} how
 */
async function change(element, how) {
  errorOf(element).textContent = "";
  try {
    state = Promise.resolve(await how());
  } catch (error) {
    errorOf(element).textContent = `That did not work. ${error.message}`;
  }
  errorOf(element).hidden = !errorOf(element).textContent;
}

/** @param {HTMLElement} element */
const errorOf = (element) => element.querySelector("[role=alert]");
const subscription = async () => (await pushManager()).getSubscription();

async function pushManager() {
  await navigator.serviceWorker.register(urls.worker); // Fails where `ready` would wait for ever.
  return (await navigator.serviceWorker.ready).pushManager;
}

/** @param {PushSubscription} subscription */
function register(subscription) {
  const { endpoint, keys } = subscription.toJSON();
  return tellServer("POST", new URLSearchParams({ endpoint, ...keys }));
}

/**
 * @param {string} method
 * @param {URLSearchParams} [body]
 */
async function tellServer(method, body) {
  const headers = method === "GET" ? {} : { "X-CSRFToken": device.csrf };
  const response = await fetch(urls.device, { method, body, headers });
  const answer = await response.json().catch(() => ({ error: "Reload the page and try again." }));
  if (answer.error) throw new Error(answer.error);
  device = answer;
}
