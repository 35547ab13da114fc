#include <navlib/navlib.h>
#include <navlib/navlib_c.h>

#include <iostream>

int main() {
    const auto file = navlib::encodeNav({.grid = {3, 2}, .walls = {0, 1, 0, 0, 0, 0}});
    navlib::Query query(*navlib::NavMap::load(*file));
    navlib::Path path;
    query.findPath({0, 0}, {2, 0}, path);
    std::cout << nameOf(path.status) << ' ' << path.cost << '\n';

    // The C API refuses calls with or without exceptions.
    NavlibMap* map = nullptr;
    NavlibQuery* cQuery = nullptr;
    NavlibPath noRoom{};
    navlib_map_load_memory(file->data(), static_cast<int>(file->size()), nullptr, &map);
    navlib_query_create(map, nullptr, &cQuery);
    if (navlib_find_path_between(cQuery, {0, 0, 0}, {2, 0, 0}, &noRoom) == NAVLIB_ERROR_SHORT_BUFFER)
        std::cout << "needs " << navlib_needed_capacity() << '\n';
    if (navlib_copy_last_path(cQuery, nullptr) == NAVLIB_ERROR_INVALID_ARGUMENT)
        std::cout << navlib_last_error() << '\n';
    navlib_query_destroy(cQuery);
    navlib_map_destroy(map);
}
