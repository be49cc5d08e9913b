// expect: AC
import { createInterface } from "node:readline";
const depth = (n) => n && 1 + depth(n - 1);
createInterface({ input: process.stdin }).on("line", (line) => {
  const [a, b] = line.split(" ").map(Number);
  console.log(a + b + depth(200000) - 200000);
});
