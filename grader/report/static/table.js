// Sorts and searches the table of students. Only the first rows are laid out until all are asked for.
const section = document.getElementById("students");
const body = section.querySelector("tbody");
const search = section.querySelector("input");
const status = section.querySelector("[role=status]");
const showAll = section.querySelector(".shown button");

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const collator = new Intl.Collator(undefined, { numeric: true });
const rows = [...body.rows].map((element) => ({
  element,
  words: folded(`${element.cells[0].textContent} ${element.cells[1].textContent}`),
}));
let limit = body.querySelectorAll("tr:not(.beyond)").length;

function show() {
  const terms = folded(search.value).split(/\s+/);
  let found = 0;
  for (const { element, words } of rows) {
    const matches = terms.every((term) => words.includes(term));
    found += matches;
    element.hidden = !matches;
    element.classList.toggle("beyond", matches && found > limit);
  }
  status.textContent = found ? `Showing ${Math.min(found, limit)} of ${found}.` : "No student matches.";
  showAll.hidden = found <= limit;
}

function sortBy(header) {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  section.querySelector("[aria-sort]").removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const numeric = "numeric" in header.dataset;
  for (const row of rows) {
    const text = row.element.cells[header.cellIndex].textContent.trim();
    row.key = numeric ? parseFloat(text) : text;
    // No mark is not a low mark, so such rows go last in either direction.
    row.blank = row.key === "" || Number.isNaN(row.key);
  }
  const compare = numeric ? (a, b) => a - b : collator.compare;
  rows.sort((a, b) => (a.blank || b.blank ? a.blank - b.blank : sign * compare(a.key, b.key)));
  body.replaceChildren();
  for (const { element } of rows) body.append(element);
  show();
}

for (const header of section.querySelectorAll("thead th")) {
  header.addEventListener("click", () => sortBy(header));
}
search.addEventListener("input", show);
showAll.addEventListener("click", () => {
  limit = Infinity;
  show();
});
search.hidden = false;
show();
