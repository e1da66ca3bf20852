/** Steps through a review without leaving the page. The turns around this one are fetched ahead. */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const form = /** @type {HTMLFormElement} */ (byId("replay"));
const slider = /** @type {HTMLInputElement} */ (form.elements.namedItem("turn"));
const eyes = /** @type {RadioNodeList} */ (form.elements.namedItem("eyes"));
const last = Number(slider.max);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const NEARBY = [1, 2, 3, -1, -2];
const STEP_KEYS = new Map([["ArrowLeft", -1], ["ArrowRight", 1]]);

/** @type {Map<string, Promise<string>>} */
const turns = new Map();
let shown = queryFor(slider.defaultValue);
let loading = false;
let addressTimer = 0;

/** @param {number | string} turn */
function queryFor(turn = slider.value) {
  return `?turn=${turn}&eyes=${eyes.value}`;
}

/** @param {string} query */
function load(query) {
  const known = turns.get(query);
  if (known) return known;
  const html = fetch(form.dataset.url + query, { signal: AbortSignal.timeout(8000) }).then(
    (answer) => (answer.status === 200 ? answer.text() : Promise.reject(answer.status)),
  );
  html.catch(() => turns.delete(query));
  turns.set(query, html);
  return html;
}

function fetchAhead() {
  for (const step of NEARBY) {
    const turn = slider.valueAsNumber + step;
    if (turn >= 0 && turn <= last) load(queryFor(turn));
  }
}

/** Catch up with the controls, one request at a time however fast the slider is dragged. */
async function show() {
  markChart();
  if (loading) return;
  loading = true;
  try {
    while (shown !== queryFor()) {
      const query = queryFor();
      draw(await load(query));
      shown = query;
    }
    byId("replay-problem").textContent = "";
    keepAddress();
    fetchAhead();
  } catch {
    setControls(shown);
    markChart();
    byId("replay-problem").textContent = "That turn could not be fetched. Check your connection.";
  }
  loading = false;
}

/** The address names the moment, to be shared. Safari limits how often it may change. */
function keepAddress() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `${shown}#replay`), 300);
}

/** @param {string} html */
function draw(html) {
  const places = new Map(pieces().map((piece) => [piece.dataset.piece, placeOf(piece)]));
  const parts = new DOMParser().parseFromString(html, "text/html").body.children;
  for (const part of [...parts]) byId(part.id).replaceWith(part);
  byId("replay-said").textContent = byId("story").innerText;
  // On a phone the page opens on the verdict, with the story still hidden below the controls.
  if (byId("story").getBoundingClientRect().bottom > slider.getBoundingClientRect().top) {
    if (form.getBoundingClientRect().top > 0) form.scrollIntoView();
  }
  if (stillness.matches) return;
  for (const piece of pieces()) {
    const [from, to] = [places.get(piece.dataset.piece) ?? "none", placeOf(piece)];
    if (from !== to) piece.animate({ transform: [from, to] }, { duration: 200, easing: "ease-out" });
  }
}

function pieces() {
  return [...byId("pieces").querySelectorAll("g")];
}

/** @param {SVGGElement} piece */
function placeOf(piece) {
  const { e: x, f: y } = piece.transform.baseVal[0].matrix;
  return `translate(${x}px, ${y}px)`;
}

/** @param {string} query */
function setControls(query) {
  const asked = new URLSearchParams(query);
  slider.value = asked.get("turn") ?? "0";
  eyes.value = asked.get("eyes") ?? "open";
}

/** @param {number} turn */
function goTo(turn) {
  slider.valueAsNumber = turn; // The slider keeps it within the game.
  show();
}

const chart = /** @type {SVGSVGElement} */ (byId("solutions").querySelector("svg"));
const [left, right] = ["left", "right"].map((edge) => Number(byId("solutions").dataset[edge]));
const cursor = chart.appendChild(document.createElementNS(chart.namespaceURI, "path"));
cursor.classList.add("cursor");

function markChart() {
  cursor.setAttribute("d", `M${left + ((right - left) * slider.valueAsNumber) / last} 4V150`);
}

chart.addEventListener("click", (event) => {
  const point = new DOMPoint(event.clientX, event.clientY);
  const { x } = point.matrixTransform(chart.getScreenCTM()?.inverse());
  goTo(Math.round(((x - left) / (right - left)) * last));
  form.scrollIntoView();
});

form.addEventListener("input", show);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  goTo(slider.valueAsNumber + Number(event.submitter?.getAttribute("value")));
});

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-moment]");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  setControls(link.search);
  show();
  slider.focus({ preventScroll: true });
  form.scrollIntoView();
});

document.addEventListener("keydown", (event) => {
  const step = STEP_KEYS.get(event.key);
  const hasOwnArrows = event.target instanceof HTMLInputElement;
  if (!step || hasOwnArrows || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(slider.valueAsNumber + step);
});

markChart();
fetchAhead();
