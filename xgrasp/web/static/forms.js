// Small comforts of the query form: "/" goes to it, and it shows when it is waiting.

const form = document.getElementById("query");

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, textarea, select");
  if (event.key === "/" && form?.elements.q && !isTyping && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    form.elements.q.focus();
    form.elements.q.select();
  }
});

form?.addEventListener("submit", () => form.setAttribute("aria-busy", "true"));

// Back restores what was typed last, which is not what this page answers. A longer text is work.
window.addEventListener("pageshow", (event) => {
  form?.removeAttribute("aria-busy");
  if (event.persisted && form?.querySelector("input#q")?.defaultValue) form.reset();
});
