#include <iostream>

long long gcd(long long a, long long b);

int main() {
    long long a, b;
    std::cin >> a >> b;
    std::cout << gcd(a, b) << '\n';
}
