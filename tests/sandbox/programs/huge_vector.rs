// expect: MLE
fn main() { println!("{:p}", vec![1u8; 220 << 20].as_ptr()); }
