#include <navlib/navlib.h>

#include <iostream>

int main() {
    const auto file = navlib::encodeNav({.grid = {3, 2}, .walls = {0, 1, 0, 0, 0, 0}});
    navlib::Query query(*navlib::NavMap::load(*file));
    navlib::Path path;
    query.findPath({0, 0}, {2, 0}, path);
    std::cout << nameOf(path.status) << ' ' << path.cost << '\n';
}
