const body = document.querySelector("tbody");
const rows = [...body.rows];
const [words, tag, shown] = ["words", "tag", "shown"].map((id) => document.getElementById(id));

function filter() {
  const wanted = words.value.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const text = row.textContent.toLowerCase();
    row.hidden = !row.dataset.tags.includes(tag.value) || !wanted.every((word) => text.includes(word));
  }
  shown.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
}
words.oninput = tag.onchange = filter;
filter();

for (const button of document.querySelectorAll("th button")) {
  button.onclick = () => {
    const heading = button.parentElement;
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const key = (row) => row.cells[heading.cellIndex].dataset.key;
    const isText = rows[0]?.cells[heading.cellIndex].matches(".level, .author");
    const order = (a, b) => (isText ? a.localeCompare(b, undefined, { numeric: true }) : a - b);
    body.append(...[...rows].sort((a, b) => sign * order(key(a), key(b))));
  };
}
