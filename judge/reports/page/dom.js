const data = JSON.parse(document.getElementById("data").textContent);
const SVG_TAGS = new Set(["svg", "line", "text", "circle", "title", "path"]);

// Children that are strings become text nodes, so nobody's text is ever parsed as markup.
function element(tag, attributes = {}, ...children) {
  const made = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = value;
    else made.setAttribute(name, value);
  }
  for (const child of children.flat(2)) if (child) made.append(child);
  return made;
}

function badge(verdict) {
  return element("span", { class: `verdict ${verdict}` }, verdict);
}

// Previous and next buttons over a long list; `show` gets the part to draw.
function pager(size, noun, show) {
  const controls = element("span", { class: "controls" });
  let items = [];
  function turn(start) {
    const end = Math.min(start + size, items.length);
    const button = (label, to, enabled) =>
      element("button", { onclick: () => turn(to), ...(enabled ? {} : { disabled: "" }) }, label);
    controls.replaceChildren();
    if (items.length > size) {
      controls.append(
        button("Previous", start - size, start > 0),
        `${noun} ${start + 1}–${end} of ${items.length}`,
        button("Next", end, end < items.length),
      );
    }
    show(items.slice(start, end));
  }
  return { controls, load: (all) => { items = all; turn(0); } };
}
