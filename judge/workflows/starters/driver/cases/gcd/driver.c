#include <stdio.h>

long long gcd(long long a, long long b);

int main(void) {
    long long a, b;
    if (scanf("%lld %lld", &a, &b) != 2) return 1;
    printf("%lld\n", gcd(a, b));
    return 0;
}
