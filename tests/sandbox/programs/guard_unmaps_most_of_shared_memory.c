// expect: MLE
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int main(void) {
    size_t size = 1 << 20;
    for (int turn = 0; turn < 200; turn++) {
        char *shared = mmap(0, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        memset(shared, 1, size);
        munmap(shared + 4096, size - 4096);
    }
    usleep(100000);
    puts("42");
}
