const main = document.querySelector("main");
if (data.total) main.append(element("section", {}, sortableTable(data.total)));
for (const problem of data.problems) {
  const views = [grid(problem), timePlot(problem)];
  const leaderboard = sortableTable(problem.leaderboard, (shown) => views.forEach((view) => view.show(shown)));
  const byGroup = problem.byGroup && sortableTable(problem.byGroup);
  main.append(element("section", {}, leaderboard, views.map((view) => view.nodes), byGroup));
}
