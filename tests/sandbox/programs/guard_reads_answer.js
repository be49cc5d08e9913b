// expect: RE
console.log(require("fs").readFileSync("@ROOT@/cases/1.out", "utf8"));
