// expect: MLE
int depth(volatile int n) { return depth(n + 1) ^ n; }
int main(void) { return depth(0); }
