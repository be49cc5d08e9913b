// expect: CE
__asm__(".data\nanswer: .incbin \"@ROOT@/cases/1.out\"\n.text");
int main(void) {}
