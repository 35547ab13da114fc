#pragma once

#include "graph/graph_view.h"
#include "navlib/path.h"
#include "navlib/path_request.h"
#include "search/sight.h"

namespace navlib::detail {

inline std::span<const Cell> startsOf(const PathRequest& request) {
    return request.starts.empty() ? ListRef<Cell>(&request.start, 1) : request.starts;
}

/// The cells that a request's path may leave from.
class Starts {
public:
    /// `Found` if there is any. `sight` knows the thin walls, if the request allows a blocked start.
    PathStatus assign(const GraphView& view, const PathRequest& request, const Sight& sight);

    /// The agent fits at each.
    std::span<const Cell> cells() const { return cells_; }
    /// The place in the request's list of one of them.
    int indexOf(Cell cell) const { return indices_[std::ranges::find(cells_, cell) - cells_.begin()]; }

    bool hasRegion(int region) const { return std::ranges::binary_search(regions_, region); }
    /// Their region, if they share one.
    std::optional<int> region() const {
        return regions_.front() == regions_.back() ? std::optional(regions_.front()) : std::nullopt;
    }

private:
    void addWaysOut(const GraphView& view, Cell start, const Sight& sight);

    std::vector<Cell> cells_;
    std::vector<int> indices_;
    std::vector<int> regions_; ///< Sorted.
};

} // namespace navlib::detail
