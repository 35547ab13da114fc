// A world of blocks. A walker steps up one block, and drops as many as three.
#include <navlib/search/search.h>

#include <array>
#include <iostream>
#include <string_view>

namespace {

struct Voxel {
    int x = 0;
    int y = 0;
    int z = 0; ///< Up.

    bool operator==(const Voxel&) const = default;
};

struct VoxelHash {
    std::size_t operator()(Voxel v) const {
        return (static_cast<std::size_t>(v.z) * 1024 + v.y) * 1024 + v.x;
    }
};

/// The height of each column: a tower, with a ledge half-way down one side.
constexpr std::array<std::string_view, 3> kHeights{"77111", "77111", "74111"};

bool isSolid(Voxel v) {
    const bool inside = v.y >= 0 && v.y < std::ssize(kHeights) && v.x >= 0 && v.x < std::ssize(kHeights[0]);
    return !inside || v.z < kHeights[v.y][v.x] - '0';
}

struct Walker {
    static constexpr int kSafeFall = 3;
    Voxel goal;

    static void neighbours(Voxel at, auto visit) {
        for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
            Voxel next{at.x + dx, at.y + dy, at.z};
            if (isSolid(next)) {
                if (++next.z; !isSolid(next) && !isSolid({at.x, at.y, next.z}))
                    visit(next, 2.0);
                continue;
            }
            while (!isSolid({next.x, next.y, next.z - 1}))
                --next.z;
            if (const int fall = at.z - next.z; fall <= kSafeFall)
                visit(next, 1 + 0.5 * fall);
        }
    }

    double heuristic(Voxel at) const { return std::abs(goal.x - at.x) + std::abs(goal.y - at.y); }
    bool isGoal(Voxel at) const { return at == goal; }
};

} // namespace

int main() {
    navlib::Search<Voxel, navlib::HashedNodes<Voxel, VoxelHash>> search;
    std::vector<Voxel> path;
    const auto walk = [&](const char* title, Voxel from, Voxel to) {
        const Walker walker{to};
        std::cout << title << ':';
        if (search.find(walker, from) != navlib::SearchStatus::Found) {
            std::cout << " no way\n";
            return;
        }
        search.path(path);
        for (const Voxel step : path)
            std::cout << ' ' << step.x << ',' << step.y << ',' << step.z;
        std::cout << " for " << search.cost() << '\n';
    };
    const Voxel top{1, 0, 7};
    const Voxel ground{2, 2, 1};
    walk("Down", top, ground);
    walk("Up", ground, top);
}
