"""A scene as a self-contained web page. It holds the graph of the ways: far smaller than their list."""

import json
from pathlib import Path

from wine_rules import State
from wine_scene import Scene, rules, summary
from wine_ways import Ways

MOST_STATES = 4000  # in the graph, besides those that finish the last way begun


def draw_page(scene: Scene) -> str:
    graph = graph_of(scene.ways) if scene.ways else {scene.puzzle.start: []}
    index = {state: at for at, state in enumerate(graph)}
    data = {
        **scene.puzzle._asdict(),
        "title": scene.title,
        "rules": rules(scene.puzzle),
        "summary": summary(scene.ways),
        "number": str(scene.ways.number if scene.ways else 0),
        "states": list(graph),
        "onward": [[index[after] for after in onward if after in index] for onward in graph.values()],
        "attempt": scene.attempt and scene.attempt._asdict(),
    }
    # With no `<` in it, a solution's output cannot end the element that holds it.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    template = Path(__file__).with_name("template.html").read_text(encoding="utf-8")
    script = Path(__file__).with_name("script.js").read_text(encoding="utf-8")
    return f'{template}<script id="data" type="application/json">{text}</script>\n<script>\n{script}</script>'


def graph_of(ways: Ways) -> dict[State, list[State]]:
    """The states of the shortest ways, nearest first, each with those that follow it.

    Where they are too many, whole ways are taken while there is room, so no state is a dead end.
    """
    graph: dict[State, list[State]] = {}
    steps: dict[State, int] = {}
    branches = [(0, ways.puzzle.start)]
    while branches and len(graph) < MOST_STATES:
        step, state = branches.pop()
        while state not in graph:
            graph[state], steps[state] = ways.onward(state, step), step
            if graph[state]:
                step, (state, *others) = step + 1, graph[state]
                branches += [(step, other) for other in others]
    return {state: graph[state] for state in sorted(graph, key=steps.__getitem__)}
