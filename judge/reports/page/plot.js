const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#7a5c2e", "#8a3fbf"];
const PLOT = { width: 800, height: 340, left: 62, right: 30, top: 14, bottom: 42 };
const MOST_POINTS = 1000;

// Whole powers of ten that enclose the values, and where a value falls between `from` and `to`.
function logScale(values, from, to) {
  const low = Math.floor(Math.log10(values.reduce((a, b) => Math.min(a, b))));
  const high = Math.max(low + 1, Math.ceil(Math.log10(values.reduce((a, b) => Math.max(a, b)))));
  return {
    ticks: Array.from({ length: high - low + 1 }, (_, step) => 10 ** (low + step)),
    at: (value) => from + ((Math.log10(value) - low) / (high - low)) * (to - from),
  };
}

function timePlot(problem) {
  const holder = element("div");
  const stride = Math.ceil(problem.cases.length / MOST_POINTS);
  function pointsOf(solution) {
    return problem.solutions[solution].cells
      .map(([code, ms], index) => ({ ...problem.cases[index], ms, verdict: data.verdicts[code] }))
      .filter((point, index) => point.ms > 0 && point.bytes > 0 && index % stride === 0);
  }
  function show(shown) {
    const series = shown.map((index) => ({ name: solutionName(problem, index), points: pointsOf(index) }))
      .filter(({ points }) => points.length).slice(0, COLOURS.length);
    if (!series.length) return holder.replaceChildren();
    const all = series.flatMap(({ points }) => points);
    const { width, height, left, right, top, bottom } = PLOT;
    const x = logScale(all.map((point) => point.bytes), left, width - right);
    const y = logScale([problem.limitMs, ...all.map((point) => point.ms)], height - bottom, top);
    const across = (ms, more = {}) => element("line", { x1: left, x2: width - right, y1: y.at(ms), y2: y.at(ms), ...more });
    const label = (text, atX, atY, anchor) => element("text", { x: atX, y: atY, "text-anchor": anchor }, text);
    const dot = (name, colour) => (point) => element("circle",
      { cx: x.at(point.bytes), cy: y.at(point.ms), r: 3.5, stroke: colour, fill: colour, "fill-opacity": point.verdict === "AC" ? 0.7 : 0 },
      element("title", {}, `${name} on ${point.name}: ${point.verdict}, ${point.ms} ms`));
    const which = series.length < problem.solutions.length ? ` Shows the first ${series.length} in the table above.` : "";
    holder.replaceChildren(
      element("h3", {}, "CPU time against input size ", element("small", {}, `Hollow points failed.${which}`)),
      element("svg", { class: "plot", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "CPU time against input size" },
        y.ticks.map((ms) => [across(ms), label(ms < 1000 ? `${+ms.toPrecision(1)} ms` : `${ms / 1000} s`, left - 8, y.at(ms) + 4, "end")]),
        x.ticks.map((bytes) => [
          element("line", { x1: x.at(bytes), x2: x.at(bytes), y1: top, y2: height - bottom }),
          label(bytes.toLocaleString("en"), x.at(bytes), height - bottom + 16, "middle"),
        ]),
        label("input, bytes", (left + width - right) / 2, height - 4, "middle"),
        across(problem.limitMs, { class: "limit" }),
        label("time limit", width - right - 4, y.at(problem.limitMs) + 14, "end"),
        series.map(({ name, points }, index) => points.map(dot(name, COLOURS[index])))),
      element("div", { class: "controls" }, series.map(({ name }, index) =>
        element("span", {}, element("span", { class: "key", style: `background: ${COLOURS[index]}` }), name))),
    );
  }
  return { nodes: [holder], show };
}
