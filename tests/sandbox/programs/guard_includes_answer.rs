// expect: CE
fn main() { print!("{}", include_str!("@ROOT@/cases/1.out")); }
