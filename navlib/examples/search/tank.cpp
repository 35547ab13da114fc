// A state of position, heading and ammo. Driving through a barrier takes one shot.
#include <navlib/geometry.h>
#include <navlib/search/search.h>

#include <iostream>
#include <string_view>

namespace {

// a: ammo, B: barrier, G: goal
constexpr std::array<std::string_view, 7> kArena{
    "#########", //
    "#a..B..G#", //
    "#...#...#", //
    "#...#...#", //
    "#...#...#", //
    "#.......#", //
    "#########",
};

char tileAt(navlib::Cell cell) { return kArena[cell.y][cell.x]; }

struct Tank {
    navlib::Cell cell;
    unsigned heading = 0; ///< An index of `navlib::kSteps`.
    int ammo = 0;

    bool operator==(const Tank&) const = default;
};

struct TankHash {
    std::size_t operator()(const Tank& t) const {
        return ((static_cast<std::size_t>(t.cell.y) * 256 + t.cell.x) * 8 + t.heading) * 2 + t.ammo;
    }
};

struct Drive {
    static void neighbours(const Tank& tank, auto visit) {
        visit(Tank{tank.cell, (tank.heading + 2) % 8, tank.ammo}, 0.5);
        visit(Tank{tank.cell, (tank.heading + 6) % 8, tank.ammo}, 0.5);
        const navlib::Cell ahead = tank.cell + navlib::kSteps[tank.heading];
        const char tile = tileAt(ahead);
        const int ammo = tile == 'a' ? 1 : tank.ammo - (tile == 'B' ? 1 : 0);
        if (tile != '#' && ammo >= 0)
            visit(Tank{ahead, tank.heading, ammo}, 1.0);
    }

    static double heuristic(const Tank& /*tank*/) { return 0; }
    static bool isGoal(const Tank& tank) { return tileAt(tank.cell) == 'G'; }
};

} // namespace

int main() {
    navlib::Search<Tank, navlib::HashedNodes<Tank, TankHash>> search;
    const Drive drive;
    if (search.find(drive, {.cell = {3, 1}}) != navlib::SearchStatus::Found)
        return 1;
    std::vector<Tank> path;
    search.path(path);
    for (std::size_t i = 1; i < path.size(); ++i) {
        const int gained = path[i].ammo - path[i - 1].ammo;
        const char* move = path[i].cell == path[i - 1].cell ? "turn " : "drive ";
        std::cout << (gained < 0 ? "fire " : "") << move << (gained > 0 ? "load " : "");
    }
    std::cout << "for " << search.cost() << '\n';
}
