// expect: MLE
const held = [];
for (let i = 0; i < 400; i++) held.push(new Array(1 << 17).fill(i + 0.5));
