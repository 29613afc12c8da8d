// The Check view. The text and its writer's choices stay in this tab's storage, not in an address,
// so they outlast Back, a reload and a change of language.

import { plainText } from "./copying.js";

const form = document.getElementById("query");
const answer = document.getElementById("answer");
// An example's page has its own copy, so that trying one does not replace an essay.
const KEY = `xgrasp-check ${new URLSearchParams(location.search).get("q") ?? ""}`;
let request;

function checkedOptions() {
  return [...new FormData(form)].filter(([name]) => name !== "file");
}

function save(changes) {
  const work = { ...JSON.parse(sessionStorage.getItem(KEY)), ...changes };
  sessionStorage.setItem(KEY, JSON.stringify(work));
}

function show(choice) {
  const words = choice.closest("fieldset").previousElementSibling;
  words.textContent = choice.dataset.wording;
  words.className = choice.value === "0" ? "kept" : "changed";
}

/** Put the server's answer to some options in place of the one shown, and return its page. */
async function ask(options) {
  request?.abort();
  request = new AbortController();
  const body = new FormData();
  options.forEach(([name, value]) => body.append(name, value));
  form.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(form.action, { method: "POST", body, signal: request.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    answer.replaceChildren(...page.getElementById("answer").childNodes);
    document.querySelector("main").classList.toggle("blank", !!page.querySelector("main.blank"));
    return response.ok ? page : null;
  } catch (error) {
    if (error.name === "AbortError") return null;
    const properties = { className: "state error", role: "alert", textContent: form.dataset.unreachable };
    answer.replaceChildren(Object.assign(document.createElement("p"), properties));
    return null;
  } finally {
    form.removeAttribute("aria-busy");
  }
}

async function check() {
  const { q, file } = form.elements;
  const hasFile = file.files.length > 0;
  const page = await ask([...new FormData(form)]);
  file.value = "";
  if (page && hasFile) q.value = page.getElementById("q").value;
  save({ draft: q.value, checked: page && checkedOptions(), picks: [] });
}

async function restore({ draft, checked, picks = [] }) {
  form.elements.q.value = draft ?? form.elements.q.value;
  if (checked) form.elements.thorough.checked = checked.some(([name]) => name === "thorough");
  if (checked) await ask([...checked, ...picks]);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});
form.elements.file.addEventListener("change", check);
form.elements.q.addEventListener("input", ({ target }) => save({ draft: target.value }));

answer.addEventListener("change", ({ target }) => {
  show(target);
  const chosen = [...new FormData(target.form)];
  const isPick = ([name]) => name.startsWith("pick-");
  save({ checked: chosen.filter((each) => !isPick(each)), picks: chosen.filter(isPick) });
});

answer.addEventListener("click", (event) => {
  const words = event.target.closest("#checked > a");
  if (!words) return;
  event.preventDefault();
  words.nextElementSibling.querySelector(":checked").focus();
});

document.addEventListener("copy", (event) => {
  const selection = getSelection();
  const range = selection.rangeCount ? selection.getRangeAt(0) : null;
  if (!range?.commonAncestorContainer.matches?.("#checked")) return;
  event.clipboardData.setData("text/plain", plainText(range.cloneContents()));
  event.preventDefault();
});

if ("posted" in form.dataset) {
  // From the main box. As an ordinary entry of the history, it is not posted again on Back.
  save({ draft: form.elements.q.value, checked: checkedOptions(), picks: [] });
  history.replaceState(null, "", location.href);
} else {
  restore(JSON.parse(sessionStorage.getItem(KEY)) ?? {});
}
