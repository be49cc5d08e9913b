const CASES_PER_PAGE = 120;
const dialog = document.querySelector("dialog");
dialog.onclick = (event) => {
  const box = dialog.getBoundingClientRect();
  const { clientX: x, clientY: y } = event;
  if (event.target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom)) dialog.close();
};

function solutionName(problem, index) {
  return problem.leaderboard.rows[index][problem.leaderboard.nameColumn];
}

function openDialog(verdict, title, ...parts) {
  const close = element("button", { onclick: () => dialog.close() }, "Close");
  dialog.replaceChildren(element("div", {}, element("header", {}, element("h2", {}, badge(verdict), ` ${title}`), close), parts));
  dialog.showModal();
}

// An image runs no script, and a sandboxed frame cannot reach this page.
function picture([kind, place]) {
  const source = data.strings[place];
  if (kind === "svg") return element("img", { alt: "The case", src: `data:image/svg+xml,${encodeURIComponent(source)}` });
  if (kind === "html") return element("iframe", { title: "The case", sandbox: "allow-scripts", srcdoc: source });
  return element("pre", {}, source);
}

// Both texts, with the first word in which they differ marked.
function marked(left, right) {
  const sides = [left, right].map((text) => [...text.matchAll(/\S+/g)]);
  const at = sides[0].findIndex((word, index) => word[0] !== sides[1][index]?.[0]);
  return [left, right].map((text, side) => {
    const word = sides[side][at < 0 ? sides[0].length : at];
    if (!word) return text;
    return [text.slice(0, word.index), element("mark", {}, word[0]), text.slice(word.index + word[0].length)];
  });
}

function openCase(problem, solution, index) {
  const [code, ms, mib, score, message, output, stderr, input, answer, ownPicture] = problem.solutions[solution].cells[index];
  const verdict = data.verdicts[code];
  const texts = data.strings;
  const excerpt = (title, body) => element("div", {}, element("h3", {}, title), element("pre", {}, body || "(empty)"));
  const sides = input === undefined ? null : marked(texts[answer], texts[output]);
  const excerpts = () => problem.hasTests
    ? [excerpt("Test", texts[input]), excerpt("Printed", texts[output])]
    : [excerpt("Input", texts[input]), excerpt("Answer", sides[0]), excerpt("Output", sides[1])];
  const drawn = ownPicture || problem.cases[index].picture;
  openDialog(
    verdict,
    `${solutionName(problem, solution)} on ${problem.cases[index].name}`,
    mib > 0 && element("p", {}, `${ms} ms, ${mib} MiB${score ? `, score ${score}` : ""}`),
    message > 0 && element("p", { class: "message" }, texts[message]),
    sides && element("div", { class: "sides" }, ...excerpts()),
    stderr > 0 && excerpt("Standard error", texts[stderr]),
    drawn && [element("h3", {}, ownPicture ? "The answer and this output" : "The answer"), picture(drawn)],
  );
}

function gridCell(problem, solution, index) {
  const [code, ms, , score] = problem.solutions[solution].cells[index];
  const verdict = data.verdicts[code];
  const partial = verdict === "AC" && score < 1;
  const label = `${problem.cases[index].name}: ${verdict}${ms === null ? "" : `, ${ms} ms`}`;
  const mark = partial ? "½" : { AC: "", SKIP: "–" }[verdict] ?? verdict[0];
  const onclick = () => openCase(problem, solution, index);
  return element("td", {}, element("button", { class: partial ? "partial" : verdict, title: label, "aria-label": label, onclick }, mark));
}

function grid(problem) {
  const table = element("table", { class: "grid" });
  let solutions = [];
  let cases = [];
  function row(index) {
    const { verdict, message, cells } = problem.solutions[index];
    const name = solutionName(problem, index);
    const onclick = () => openDialog(verdict, name, element("p"), element("pre", {}, data.strings[message] || "The details are only in the student's own report."));
    return element("tr", {}, element("th", { class: "name" }, name), cells.length
      ? cases.map((at) => gridCell(problem, index, at))
      : element("td", { colspan: cases.length || 1 }, element("button", { class: verdict, onclick }, `${verdict}: see why`)));
  }
  function draw() {
    const names = cases.map((at) => element("th", {}, element("span", {}, problem.cases[at].name.replace(/^generated\/|^.*?[/:]test_/, ""))));
    table.replaceChildren(element("thead", {}, element("tr", {}, element("th"), names)), element("tbody", {}, solutions.map(row)));
  }
  const pages = pager(CASES_PER_PAGE, "cases", (shown) => { cases = shown; draw(); });
  pages.load(problem.cases.map((_, index) => index));
  return {
    nodes: [
      element("h3", {}, "Cases ", element("small", {}, "Choose a square to see what happened.")),
      pages.controls,
      element("div", { class: "scroll" }, table),
    ],
    show: (shown) => { solutions = shown; draw(); },
  };
}
