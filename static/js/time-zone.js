// Offers the browser's time zone wherever none has been chosen yet.

/** @type {NodeListOf<HTMLInputElement>} */
const inputs = document.querySelectorAll("input[data-browser-zone]");

for (const input of inputs) {
  input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}
