// expect: AC
fn opaque<T: Copy>(value: &T) -> T { unsafe { std::ptr::read_volatile(value) } }
fn depth(n: u32) -> u32 { if n == 0 { 0 } else { opaque(&depth(n - 1)) + 1 } }
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    assert_eq!(std::thread::spawn(|| 1).join().unwrap() * depth(1_000_000), 1_000_000);
    println!("{}", line.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
}
