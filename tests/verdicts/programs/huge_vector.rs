// expect: MLE
fn main() { std::hint::black_box(vec![1u8; 220 << 20]); }
