"""The markup and style of the page. `wine_page_script` fills it in."""

TEMPLATE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Wine dividing</title>
<style>
  :root { color-scheme: light dark; --wine: #9c1f45; --ink: #2b2326; --faint: #71656a; --line: #ddd3d3;
          --paper: #f8f4f0; --card: #fff; --right: #1b7440; --wrong: #b3261e; }
  @media (prefers-color-scheme: dark) {
    :root { --wine: #dd5c84; --ink: #f0e8ea; --faint: #b0a3a8; --line: #4a4044;
            --paper: #1c1719; --card: #282124; --right: #6fd398; --wrong: #ff8f87; }
  }
  * { box-sizing: border-box; }
  [hidden] { display: none !important; }
  body { max-width: 62rem; margin: 0 auto; padding: 1.2rem; font: 15px/1.45 system-ui, sans-serif;
         color: var(--ink); background: var(--paper); }
  h1 { margin: 0; font-size: 1.5rem; }
  h2 { margin: 0; font-size: 1rem; }
  p { margin: .3rem 0; overflow-wrap: anywhere; }
  main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); gap: 1rem; }
  section { min-width: 0; padding: 1rem; border: 1px solid var(--line); border-radius: 10px;
            background: var(--card); }
  button, input[type=text] { padding: .25rem .7rem; border: 1px solid var(--line); border-radius: 6px;
                             font: inherit; color: inherit; background: var(--card); }
  button:enabled { cursor: pointer; }
  button:disabled { opacity: .4; }
  button[aria-pressed=true] { border-color: var(--wine); color: var(--wine); }
  pre { max-height: 9rem; margin: .5rem 0 0; padding: .5rem; overflow: auto; background: var(--paper);
        white-space: pre-wrap; overflow-wrap: anywhere; }
  .row { display: flex; flex-wrap: wrap; align-items: center; gap: .5rem; min-height: 2.1rem; }
  nav.row { margin: .8rem 0; }
  header { margin-bottom: .8rem; }
  #slider { flex: 1; accent-color: var(--wine); }
  #way { width: 4.5rem; }
  #way:invalid { outline: 2px solid var(--wrong); }
  #play { width: 4.4rem; }
  .faint { color: var(--faint); }
  .right { color: var(--right); }
  .wrong { color: var(--wrong); }
  .shelf { display: flex; justify-content: center; align-items: end; gap: 4%; margin-top: .3rem; }
  .container { flex: 0 1 5rem; min-width: 0; text-align: center; white-space: nowrap; }
  .container small { display: block; color: var(--faint); }
  .glass { position: relative; margin-bottom: .3rem; border: 2px solid var(--faint); border-top: 0;
           border-radius: 0 0 8px 8px; }
  .wine, .mark { position: absolute; inset: auto 0 0; }
  .wine { border-radius: 0 0 6px 6px; background: var(--wine); }
  .mark { margin: -1px -5px; border-top: 2px dashed #d9a21b; }
  .move { text-align: center; font-weight: 600; }
  #trail { max-height: 7.5rem; margin-top: .6rem; overflow: auto; position: relative; }
  #trail button { padding: 0 .15rem; border: 0; font: 13px/1.7 ui-monospace, monospace; }
  #trail [aria-current=true] { color: var(--card); background: var(--wine); }
  @media (prefers-reduced-motion: no-preference) { .wine { transition: height .35s; } }
</style>
<header>
  <h1 id="title"></h1>
  <p><strong id="summary"></strong> <span id="rules" class="faint"></span></p>
</header>
<noscript>This page needs JavaScript. The text drawing does not.</noscript>
<nav class="row" aria-label="Steps">
  <button id="back">Back</button><button id="play">Play</button><button id="next">Next</button>
  <input id="slider" type="range" min="0" value="0" aria-label="Step">
  <span id="step"></span>
</nav>
<main>
  <section id="reference">
    <div class="row" id="picker">
      <h2><label for="way">Shortest way</label></h2>
      <button id="earlier" aria-label="Previous way">&minus;</button>
      <input id="way" type="text" inputmode="numeric">
      <button id="later" aria-label="Next way">+</button>
      <span id="held"></span>
    </div>
    <div class="shelf"></div>
    <p class="move" aria-live="polite"></p>
    <div class="row" id="choices"></div>
    <div id="trail"></div>
    <p id="partial" class="faint" hidden>To stay small, this page holds only some of the shortest ways.</p>
  </section>
  <section id="attempt" hidden>
    <div class="row"><h2>The solution's output</h2></div>
    <div class="shelf"></div>
    <p class="move"></p>
    <p id="remark"></p>
    <pre id="output"></pre>
  </section>
</main>
"""
