const ROWS_PER_PAGE = 50;
const collator = new Intl.Collator(undefined, { numeric: true });

function amount(cell) {
  const match = /^(\d+(?:\.\d+)?)( s\b)?/.exec(cell);
  return match ? match[1] * (match[2] ? 1000 : 1) : Infinity;
}

// A table that sorts, filters and pages. `onShow` gets the indexes of the rows in view.
function sortableTable(table, onShow = () => {}) {
  const body = element("tbody");
  const order = table.rows.map((_, index) => index);
  const cellClass = (column) => (column === table.nameColumn ? { class: "name" } : {});
  const pages = pager(ROWS_PER_PAGE, "rows", (shown) => {
    body.replaceChildren(...shown.map((index) => element("tr", {}, table.rows[index].map((cell, column) =>
      element("td", cellClass(column), column > table.nameColumn && data.verdicts.includes(cell) ? badge(cell) : cell),
    ))));
    onShow(shown);
  });
  const filter = element("input", { type: "search", placeholder: "Find a solution", "aria-label": "Find a solution", oninput: refresh });

  function refresh() {
    const wanted = filter.value.toLowerCase();
    pages.load(order.filter((index) => table.rows[index][table.nameColumn].toLowerCase().includes(wanted)));
  }

  function sortBy(column) {
    const descending = headers[column].getAttribute("aria-sort") === "ascending";
    for (const header of headers) header.removeAttribute("aria-sort");
    headers[column].setAttribute("aria-sort", descending ? "descending" : "ascending");
    const cells = table.rows.map((row) => row[column]);
    const amounts = cells.map((cell) => (column === table.nameColumn ? 0 : amount(cell)));
    order.sort((a, b) => (descending ? -1 : 1) * (amounts[a] - amounts[b] || collator.compare(cells[a], cells[b])));
    refresh();
  }

  const headers = table.headers.map((header, column) =>
    element("th", { ...cellClass(column), onclick: () => sortBy(column) }, element("button", {}, header)));
  refresh();
  return [
    element("h2", {}, table.title),
    element("div", { class: "controls" }, table.rows.length > 10 && filter, pages.controls),
    element("div", { class: "scroll" },
      element("table", { class: "sortable" }, element("thead", {}, element("tr", {}, headers)), body)),
  ];
}
