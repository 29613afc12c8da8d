// Pointing at a word of a sentence pair lights up the words that it is aligned with.

/** Return a pair's source tokens, its target tokens, and the links between their indices. */
export function alignmentOf(pair) {
  const sides = [".source", ".target"].map((side) => [...pair.querySelectorAll(`${side} .token`)]);
  return { sides, links: JSON.parse(pair.dataset.links) };
}

function light({ target }) {
  document.querySelectorAll(".lit").forEach((element) => element.classList.remove("lit"));
  const token = target.closest(".token");
  if (!token) return;
  const pair = token.closest("[data-links]");
  const { sides, links } = alignmentOf(pair);
  const lines = pair.querySelectorAll(".links path");
  links.forEach((link, index) => {
    const ends = link.map((place, side) => sides[side][place]);
    if (ends.includes(token)) {
      [...ends, lines[index]].forEach((element) => element?.classList.add("lit"));
    }
  });
}

document.addEventListener("pointerover", light);
