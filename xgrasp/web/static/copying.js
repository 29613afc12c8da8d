// Buttons that copy the text of the element that they name.

/** Return the text of an element or a selection, without the controls that stand in it. */
export function plainText(node) {
  const clone = node.cloneNode(true);
  clone.querySelectorAll("fieldset").forEach((controls) => controls.remove());
  return clone.textContent;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copies]");
  if (!button) return;
  // `navigator.clipboard` is missing where a classroom's server is reached by plain HTTP.
  const put = (event) => {
    event.clipboardData.setData("text/plain", plainText(document.getElementById(button.dataset.copies)));
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  document.addEventListener("copy", put, true);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", put, true);
  if (!isCopied) return;
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
});
