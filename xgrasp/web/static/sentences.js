// Loads a phrase's sentences when it is opened. If that fails, its link to the concordance stays.

async function load({ target: phrase }) {
  if (!phrase.open || !phrase.dataset.sentences) return;
  const response = await fetch(phrase.dataset.sentences);
  if (response.ok) {
    // The server's own template, in which all text is escaped.
    phrase.lastElementChild.innerHTML = await response.text();
    delete phrase.dataset.sentences;
  }
}

// The event does not bubble, so it is caught on its way down.
document.addEventListener("toggle", load, true);
