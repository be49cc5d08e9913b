#include <stdio.h>

long long gcd(long long a, long long b) { return b ? gcd(b, a % b) : a; }

int main(void) {
    printf("trying it: %lld\n", gcd(4, 6));
    return 0;
}
