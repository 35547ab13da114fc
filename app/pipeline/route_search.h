#pragma once

#include "level/region.h"

#include <navlib/query.h>

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace waypaint {

/// In reading order. There is an area for each floor.
std::vector<Cell> cellsOfAreas(const std::vector<Region>& areas);

/// A search that may begin on any of several cells.
struct RouteSearch {
    navlib::Query& query;
    navlib::PathRequest request;  ///< Its start does not count.
    std::span<const Cell> starts; ///< Not empty.
    std::size_t goalCount;        ///< How many cells `request.goal` lists. Not 0.
    std::size_t cellCount;        ///< Of the level.
    /// Gives the cells where a whole path may end, by floor. Only a search from many starts calls it.
    std::function<std::vector<Region>()> goalAreas;
    /// A long search asks this now and then, if it is set, and gives nothing once it is true.
    std::function<bool()> abandoned;

    /// The path from the start whose whole path is cheapest before smoothing. If none has one, the cheapest
    /// partial path from the first few, or else the failure of the first start that is open.
    std::optional<navlib::Path> run() const;
};

} // namespace waypaint
