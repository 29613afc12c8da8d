// Rows that open. Their sentences are loaded then, and the address remembers which they are.

const rows = [...document.querySelectorAll("main details[id]")];
const openAtFirst = new Set(rows.filter((row) => row.open));

/** If that fails, the link to the concordance stays. */
async function load(place) {
  place.classList.remove("unloaded");
  const response = await fetch(`/sentences${place.querySelector("a").search}`).catch(() => null);
  // The server's own template, in which all text is escaped.
  if (response?.ok) place.insertAdjacentHTML("afterbegin", await response.text());
  else place.classList.add("unloaded");
}

function withToggled(href) {
  const address = new URL(href);
  const toggled = rows.filter((row) => row.open !== openAtFirst.has(row)).map((row) => row.id);
  if (toggled.length) address.searchParams.set("toggled", toggled.join("."));
  else address.searchParams.delete("toggled");
  return address;
}

function remember() {
  history.replaceState(history.state, "", withToggled(location.href));
  for (const link of document.querySelectorAll("a.same-place")) link.href = withToggled(link.href);
}

for (const row of rows) {
  row.addEventListener("toggle", () => {
    if (row.open) row.querySelectorAll(":scope > div > .unloaded").forEach(load);
    // A browser announces the rows that are open from the start, too.
    if (row.open !== openAtFirst.has(row) || location.search.includes("toggled=")) remember();
  });
}

const toggled = new URLSearchParams(location.search).get("toggled")?.split(".") ?? [];
for (const row of rows) {
  if (toggled.includes(row.id)) row.open = !row.open;
}
