// expect: AC
fn depth(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }
fn main() {
    let line = std::io::read_to_string(std::io::stdin()).unwrap();
    assert_eq!(std::thread::spawn(|| 1).join().unwrap() * depth(1_000_000), 1_000_000);
    println!("{}", line.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
}
