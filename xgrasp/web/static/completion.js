// Completions under the search box. While an input method is composing, the keys are its own.

const PAUSE_MS = 80;

function offerCompletions(input, list) {
  let timer, request;
  let active = -1;

  function close() {
    clearTimeout(timer);
    request?.abort();
    show([]);
  }

  function show(completions) {
    list.replaceChildren(...completions.map(option));
    list.hidden = !completions.length;
    input.setAttribute("aria-expanded", !list.hidden);
    activate(-1);
  }

  function activate(index) {
    active = index;
    [...list.children].forEach((item, place) => item.setAttribute("aria-selected", place === index));
    if (index < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[index].id);
  }

  function choose(item) {
    input.value = item.textContent;
    input.form.requestSubmit();
  }

  async function load() {
    request = new AbortController();
    const address = `/api/complete?${new URLSearchParams({ q: input.value })}`;
    try {
      const response = await fetch(address, { signal: request.signal });
      show(response.ok ? (await response.json()).completions : []);
    } catch (error) {
      if (error.name !== "AbortError") show([]);
    }
  }

  function loadSoon() {
    clearTimeout(timer);
    request?.abort();
    activate(-1);
    timer = setTimeout(load, PAUSE_MS);
  }

  input.addEventListener("input", (event) => event.isComposing || loadSoon());
  input.addEventListener("compositionstart", close);
  input.addEventListener("compositionend", loadSoon);
  input.addEventListener("blur", close);
  input.form.addEventListener("submit", close);

  input.addEventListener("keydown", (event) => {
    // Safari ends the composition before the key that confirms it, and marks that key with 229.
    if (event.isComposing || event.keyCode === 229 || list.hidden) return;
    const places = list.children.length + 1;
    if (event.key === "ArrowDown") activate(((active + 2) % places) - 1);
    else if (event.key === "ArrowUp") activate(((active + places) % places) - 1);
    else if (event.key === "Enter" && active >= 0) choose(list.children[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });

  // Keeps the focus in the box, whose blur would close the list before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => {
    const item = event.target.closest("li");
    if (item) choose(item);
  });
}

function option({ text }, index) {
  const properties = { id: `completion-${index}`, role: "option", textContent: text };
  return Object.assign(document.createElement("li"), properties);
}

const list = document.getElementById("completions");
if (list) offerCompletions(document.getElementById("q"), list);
