// expect: MLE
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

int main(void) {
    size_t step = 2 << 20, count = 50000;
    volatile char *sparse = mmap(0, step * count, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    madvise((void *)sparse, step * count, MADV_NOHUGEPAGE);
    for (size_t turn = 0; turn < count; turn++) (void)sparse[turn * step];
    usleep(100000);
    puts("42");
}
