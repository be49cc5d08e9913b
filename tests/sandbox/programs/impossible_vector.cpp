// expect: MLE
#include <vector>
int main() {
    std::vector<long long> table(1'000'000'000'000);
    return table[5];
}
