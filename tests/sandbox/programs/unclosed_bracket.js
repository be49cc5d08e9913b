// expect: CE
console.log(1
