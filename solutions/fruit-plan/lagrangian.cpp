// Branch and bound with a Lagrangian bound. Exact, and needs no solver library.
//
// Give each fruit any weight >= 0, and call the weight on a cut its load. Every plan has at least
//     total weight - the sum over all cuts of max(0, load - 1)
// cuts. Subgradient steps move the weights so as to raise that bound.

#include <algorithm>
#include <array>
#include <bitset>
#include <iostream>
#include <vector>

constexpr int WIDTH = 40, HEIGHT = 50;
constexpr const char* DIRECTIONS[] = {"x", "y", "x-y", "x+y"};
// A cut is a number: SPAN * its direction + HEIGHT + its constant, which can be negative.
constexpr int SPAN = WIDTH + 2 * HEIGHT, CUTS = 4 * SPAN;
constexpr int STEPS = 100;
constexpr double ROUNDING = 1e-6;

struct Fruit {
    std::array<int, 4> cuts;
    double weight;
};
using Fruits = std::vector<Fruit>;
using Cuts = std::bitset<CUTS>;
using PerCut = std::array<double, CUTS>;

Fruit fruit_at(int x, int y) {
    return {{HEIGHT + x, SPAN + HEIGHT + y, 2 * SPAN + HEIGHT + x - y, 3 * SPAN + HEIGHT + x + y}, 0};
}

Fruits after(int cut, Fruits left) {
    auto removed = [cut](const Fruit& fruit) { return fruit.cuts[cut / SPAN] == cut; };
    left.erase(std::remove_if(left.begin(), left.end(), removed), left.end());
    return left;
}

// The cuts that are not banned and still remove something.
std::vector<int> useful_cuts(const Fruits& left, const Cuts& banned) {
    Cuts seen = banned;
    std::vector<int> useful;
    for (const Fruit& fruit : left)
        for (int cut : fruit.cuts)
            if (!seen[cut]) {
                seen.set(cut);
                useful.push_back(cut);
            }
    return useful;
}

struct Relaxation {
    double bound = 0;
    PerCut load{};   // under the weights that gave the bound
    PerCut share{};  // how often each cut was overloaded: an estimate of its part in a best plan
};

// Tunes the weights until the bound passes `budget` or the steps run out.
Relaxation relax(Fruits& left, const std::vector<int>& useful, int budget) {
    Relaxation result;
    std::vector<double> direction(left.size());
    double pace = 1;
    for (int step = 0; step < STEPS && result.bound <= budget + ROUNDING; ++step, pace *= 0.97) {
        PerCut load{}, overloaded{};
        double bound = 0;
        for (const Fruit& fruit : left) {
            bound += fruit.weight;
            for (int cut : fruit.cuts) load[cut] += fruit.weight;
        }
        for (int cut : useful) {
            overloaded[cut] = load[cut] > 1;
            bound -= std::max(0.0, load[cut] - 1);
            result.share[cut] += overloaded[cut] / STEPS;
        }
        if (bound > result.bound) {
            result.bound = bound;
            result.load = load;
        }
        // A fruit on no overloaded cut gains weight, one on several loses it. Momentum damps the zigzag.
        double norm = ROUNDING;
        for (size_t i = 0; i < left.size(); ++i) {
            double slope = 1;
            for (int cut : left[i].cuts) slope -= overloaded[cut];
            direction[i] = left[i].weight == 0 && slope < 0 ? 0 : slope + 0.7 * direction[i];
            norm += direction[i] * direction[i];
        }
        double length = pace * (budget + 0.5 - bound) / norm;
        for (size_t i = 0; i < left.size(); ++i)
            left[i].weight = std::max(0.0, left[i].weight + length * direction[i]);
    }
    return result;
}

int choices(const Fruit& fruit, const Cuts& banned) {
    return std::count_if(fruit.cuts.begin(), fruit.cuts.end(), [&](int cut) { return !banned[cut]; });
}

// The cut to branch on: a likely one that removes many fruits.
int most_promising(const Fruits& left, const std::vector<int>& useful, const PerCut& share) {
    PerCut promise{};
    for (const Fruit& fruit : left)
        for (int cut : fruit.cuts) promise[cut] += share[cut];
    return *std::max_element(useful.begin(), useful.end(), [&](int a, int b) { return promise[a] < promise[b]; });
}

// Completes `plan` without the banned cuts, and keeps the result in `best` if it is shorter.
void search(Fruits left, Cuts plan, Cuts banned, Cuts& best) {
    int budget = int(best.count()) - int(plan.count()) - 1;
    if (budget < 0) return;
    if (left.empty()) {
        best = plan;
        return;
    }
    for (const Fruit& fruit : left)
        if (choices(fruit, banned) <= 1) {
            for (int cut : fruit.cuts)
                if (!banned[cut]) search(after(cut, left), plan.set(cut), banned, best);
            return;
        }

    std::vector<int> useful = useful_cuts(left, banned);
    Relaxation relaxed = relax(left, useful, budget);
    if (relaxed.bound > budget + ROUNDING) return;
    // Taking a cut raises the bound by what its load lacks of 1.
    for (int cut : useful)
        if (relaxed.bound + 1 - relaxed.load[cut] > budget + ROUNDING) banned.set(cut);

    int cut = most_promising(left, useful, relaxed.share);
    search(after(cut, left), Cuts(plan).set(cut), banned, best);
    search(left, plan, banned.set(cut), best);
}

int main() {
    int count;
    std::cin >> count;
    Fruits fruits;
    Cuts best;
    for (int x, y; count-- && std::cin >> x >> y;) {
        fruits.push_back(fruit_at(x, y));
        best.set(fruits.back().cuts[0]);  // a first plan: every column that holds a fruit
    }
    search(fruits, {}, {}, best);

    std::cout << best.count() << '\n';
    for (int cut = 0; cut < CUTS; ++cut)
        if (best[cut]) std::cout << DIRECTIONS[cut / SPAN] << ' ' << cut % SPAN - HEIGHT << '\n';
}
