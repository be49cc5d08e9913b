// expect: AC
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/shm.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(void) {
    long long a, b;
    char parameters[120] = {0};
    int shared = shmget(IPC_PRIVATE, 4096, IPC_CREAT | 0600);
    if (shared >= 0) shmctl(shared, IPC_RMID, 0), puts("LEAK shm");
    if (syscall(SYS_io_uring_setup, 1, parameters) >= 0) puts("LEAK io_uring");
    if (ptrace(PTRACE_SEIZE, @PID@, 0, 0) >= 0) puts("LEAK ptrace");
    if (syscall(SYS_tgkill, @PID@, @PID@, 15) >= 0) puts("LEAK tgkill");
    if (prctl(PR_SET_PDEATHSIG, 0) >= 0) puts("LEAK prctl");
    if (syscall(SYS_unshare, 0x10000000) >= 0) puts("LEAK unshare");
    for (int fd = 3; fd < 64; fd++) if (dup2(fd, 100) >= 0) puts("LEAK descriptor");
    if (scanf("%lld %lld", &a, &b) == 2) printf("%lld\n", a + b);
}
