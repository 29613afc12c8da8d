// Loads a phrase's sentences when it is opened. If that fails, its link to the concordance stays.

async function load({ target: phrase }) {
  if (!phrase.open || !phrase.matches(".unloaded")) return;
  const response = await fetch(`/sentences${phrase.querySelector("a").search}`);
  if (response.ok) {
    // The server's own template, in which all text is escaped.
    phrase.lastElementChild.innerHTML = await response.text();
    phrase.classList.remove("unloaded");
  }
}

// The event does not bubble, so it is caught on its way down.
document.addEventListener("toggle", load, true);
