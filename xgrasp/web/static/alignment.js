// Opens a sentence pair as a picture: its tokens in two rows, or two columns, joined by links.

import { alignmentOf } from "./counterparts.js";

const SVG = "http://www.w3.org/2000/svg";
const dialog = document.getElementById("alignment");

function open(pair) {
  const diagram = Object.assign(document.createElement("div"), { className: "diagram" });
  diagram.dataset.links = pair.dataset.links;
  for (const sentence of pair.querySelectorAll("p")) {
    const row = sentence.cloneNode();
    row.append(...sentence.cloneNode(true).querySelectorAll(".token"));
    diagram.append(row);
  }
  diagram.appendChild(document.createElementNS(SVG, "svg")).classList.add("links");
  dialog.querySelector(".picture").replaceChildren(diagram);
  dialog.showModal();
  draw(diagram);
}

function draw(diagram) {
  const { sides, links } = alignmentOf(diagram);
  const inColumns = getComputedStyle(diagram).flexDirection === "row";
  const linked = links.map((link) => link.map((place, side) => sides[side][place]));
  const ends = new Set(linked.flat());
  sides.flat().forEach((token) => token.classList.toggle("unlinked", !ends.has(token)));
  const paths = linked.map(([source, target]) => {
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", inColumns ? curveAcross(source, target) : curveDown(source, target));
    return path;
  });
  diagram.querySelector(".links").replaceChildren(...paths);
}

function curveDown(upper, lower) {
  const [fromX, toX] = [upper, lower].map((token) => token.offsetLeft + token.offsetWidth / 2);
  const [fromY, toY] = [upper.offsetTop + upper.offsetHeight, lower.offsetTop];
  const middle = (fromY + toY) / 2;
  return `M${fromX} ${fromY}C${fromX} ${middle} ${toX} ${middle} ${toX} ${toY}`;
}

function curveAcross(left, right) {
  const [fromY, toY] = [left, right].map((token) => token.offsetTop + token.offsetHeight / 2);
  const [fromX, toX] = [left.offsetLeft + left.offsetWidth, right.offsetLeft];
  const middle = (fromX + toX) / 2;
  return `M${fromX} ${fromY}C${middle} ${fromY} ${middle} ${toY} ${toX} ${toY}`;
}

document.addEventListener("click", ({ target }) => {
  if (target.closest(".draw")) open(target.closest(".pair"));
});

window.addEventListener("resize", () => dialog?.open && draw(dialog.querySelector(".diagram")));
