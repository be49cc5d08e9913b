// Numbers the ways through the graph, and shows one step of one of them.
"use strict";
const $ = selector => document.querySelector(selector);
const data = JSON.parse($("#data").textContent);
const {capacities, states, onward, attempt} = data;
const NAMES = "ABCDEFGH";

// A node is an index into `states`, and counts[node] is the number of ways on from it.
const sum = numbers => numbers.reduce((a, b) => a + b, 0n);
const counts = [];
for (let node = states.length - 1; node >= 0; node--)
  counts[node] = sum(onward[node].map(after => counts[after])) || 1n;

// The ways are numbered from 0, in the order of their choices.
function wayNumbered(number) {
  const nodes = [0];
  while (onward[nodes.at(-1)].length)
    for (const after of onward[nodes.at(-1)]) {
      if (number < counts[after]) { nodes.push(after); break; }
      number -= counts[after];
    }
  return nodes;
}

function firstNumberThrough(nodes) {
  const passedOver = nodes.slice(1).flatMap((node, at) => {
    const choices = onward[nodes[at]];
    return choices.slice(0, choices.indexOf(node));
  });
  return sum(passedOver.map(node => counts[node]));
}

function describe(before, after) {
  const changes = after.map((held, at) => held - before[at]);
  const amount = -Math.min(...changes);
  const source = NAMES[changes.indexOf(-amount)], sink = NAMES[changes.indexOf(amount)];
  return sink ? `Pour ${amount} from ${source} into ${sink}` : `Spill ${amount} from ${source}`;
}

function rounded(count) {
  const digits = String(count);
  if (digits.length <= 15) return count.toLocaleString("en");
  return `about ${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`;
}

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function buildShelf(panel) {
  capacities.forEach((capacity, at) => {
    const container = add(panel.querySelector(".shelf"), "div", {className: "container"});
    add(container, "span", {textContent: NAMES[at]});
    const glass = add(container, "div", {className: "glass"});
    glass.style.height = `${Math.max(14, 170 * capacity / Math.max(...capacities))}px`;
    add(glass, "div", {className: "wine"});
    add(container, "b", {className: "amount"});
    add(container, "small", {textContent: `of ${capacity}`});
    if (data.mode === "exact") {
      const mark = add(glass, "div", {className: "mark", title: `Target: ${data.target[at]}`});
      mark.style.bottom = `${100 * data.target[at] / capacity}%`;
    }
  });
}

function showState(panel, way) {
  const at = Math.min(step, way.length - 1);
  panel.querySelectorAll(".container").forEach((container, index) => {
    container.querySelector(".wine").style.height = `${100 * way[at][index] / capacities[index]}%`;
    container.querySelector(".amount").textContent = way[at][index];
  });
  panel.querySelector(".move").textContent =
    step > at ? `Ended at step ${at}` : at ? describe(way[at - 1], way[at]) : "Start";
}

function showChoices() {
  const choices = onward[nodes[step]] ?? [];
  $("#choices").replaceChildren();
  if (choices.length) add($("#choices"), "span", {className: "faint", textContent: "Then:"});
  for (const after of choices)
    add($("#choices"), "button", {
      textContent: describe(states[nodes[step]], states[after]),
      ariaPressed: after === nodes[step + 1],
      onclick() {
        if (after !== nodes[step + 1]) pick(firstNumberThrough([...nodes.slice(0, step + 1), after]));
        goTo(step + 1);
      },
    });
}

function showTrail() {
  const current = $("#trail").children[Math.min(step, nodes.length - 1)];
  $("#trail [aria-current]")?.removeAttribute("aria-current");
  current.ariaCurrent = true;
  $("#trail").scrollTop = current.offsetTop - $("#trail").clientHeight / 2;
}

function goTo(wanted) {
  step = Math.max(0, Math.min(wanted, lastStep));
  $("#slider").value = step;
  $("#step").textContent = `Step ${step} of ${lastStep}`;
  $("#back").disabled = step === 0;
  $("#next").disabled = step === lastStep;
  showState($("#reference"), nodes.map(node => states[node]));
  if (attempt?.way.length) showState($("#attempt"), attempt.way);
  showChoices();
  showTrail();
  if (step === lastStep) pause();
}

function pick(wanted) {
  number = wanted;
  nodes = wayNumbered(number);
  $("#way").value = number + 1n;
  $("#way").setCustomValidity("");
  $("#earlier").disabled = number === 0n;
  $("#later").disabled = number + 1n === counts[0];
  $("#trail").replaceChildren();
  nodes.forEach((node, at) => {
    if (at) $("#trail").append("\u2192");
    add($("#trail"), "button", {textContent: `[${states[node]}]`, onclick: () => goTo(at)});
  });
  goTo(step);
}

function pickTyped() {
  const text = $("#way").value.replace(/[\s,]/g, "");
  const typed = /^\d+$/.test(text) ? BigInt(text) : 0n;
  if (1n <= typed && typed <= counts[0]) return pick(typed - 1n);
  $("#way").setCustomValidity(`Give a number from 1 to ${rounded(counts[0])}.`);
  $("#way").reportValidity();
}

function pause() {
  clearInterval(timer);
  timer = null;
  $("#play").textContent = "Play";
}

function play() {
  if (step === lastStep) goTo(0);
  timer = setInterval(() => goTo(step + 1), 700);
  $("#play").textContent = "Pause";
}

let number = 0n, nodes = wayNumbered(0n), step = 0, timer = null;
const lastStep = Math.max(nodes.length, attempt?.way.length ?? 0) - 1;

for (const id of ["title", "summary", "rules"]) $(`#${id}`).textContent = data[id];
$("#held").textContent = `of ${rounded(counts[0])}`;
$("#partial").hidden = counts[0] >= BigInt(data.number);
$("#picker").hidden = data.number === "0";
$("nav").hidden = lastStep === 0;
$("#slider").max = lastStep;
buildShelf($("#reference"));
if (attempt) {
  $("#attempt").hidden = false;
  Object.assign($("#remark"), {textContent: attempt.remark, className: attempt.right ? "right" : "wrong"});
  Object.assign($("#output"), {textContent: attempt.output, hidden: !attempt.output});
  if (attempt.way.length) buildShelf($("#attempt"));
}

$("#back").onclick = () => goTo(step - 1);
$("#next").onclick = () => goTo(step + 1);
$("#play").onclick = () => timer ? pause() : play();
$("#slider").oninput = event => goTo(Number(event.target.value));
$("#earlier").onclick = () => pick(number - 1n);
$("#later").onclick = () => pick(number + 1n);
$("#way").onchange = pickTyped;
document.onkeydown = event => {
  const by = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  if (by && event.target.tagName !== "INPUT") goTo(step + by);
};
pick(0n);
