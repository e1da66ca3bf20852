/** Shows the review as soon as the server has worked it out. */

const waiting = /** @type {HTMLElement} */ (document.getElementById("waiting"));
const LONGEST_PAUSE = 5000;

/** @param {number} pause */
async function look(pause) {
  const answer = await fetch(waiting.dataset.url ?? "", { method: "HEAD" }).catch(() => null);
  if (answer?.status === 200) location.reload();
  else setTimeout(look, pause, Math.min(pause * 1.5, LONGEST_PAUSE));
}

look(300);
