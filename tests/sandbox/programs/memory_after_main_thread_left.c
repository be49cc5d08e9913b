// expect: MLE
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>
void *work(void *unused) {
    volatile char *table = malloc(300 << 20);
    usleep(30000);
    for (int i = 0; i < 300 << 20; i += 4096) table[i] = 1;
    sleep(20);
    return unused;
}
int main(void) {
    pthread_t thread;
    pthread_create(&thread, 0, work, 0);
    pthread_exit(0);
}
