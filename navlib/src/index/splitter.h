#pragma once

#include "index/spot.h"

namespace navlib::detail {

/// Cells divided so that no move joins the two sides. Each list is in row order.
struct Split {
    std::vector<Spot> separator;
    std::array<std::vector<Spot>, 2> sides;
};

/// Finds small separators. On a grid, a separator is a seam from one side of the cells to the other,
/// and walls extend a seam for free. So the smallest is a shortest path, with no need for a general
/// graph partitioner. One thread uses a splitter at a time.
class Splitter {
public:
    /// `cells` is in row order and has more than 20 members. Each side gets at most 80% of them.
    Split split(const Graph& graph, std::span<const Spot> cells);

private:
    /// Coordinates in which a seam runs along v, somewhere in a band of u.
    struct Axes {
        Cell u;
        Cell v;
    };

    /// The band as a raster with a border.
    struct Band {
        Axes axes{};
        int low = 0; ///< The band's range of u, inclusive.
        int high = 0;
        int top = 0; ///< The v of the raster's first row.
        int width = 0;
        int height = 0;

        int placeOf(Cell cell) const;
        int offsetOf(Cell step) const;
    };

    bool layOut(const Graph& graph, std::span<const Spot> cells, Band& band);
    /// The cheapest seam's cost, or -1 if none costs less than `bound`.
    int findSeam(const Band& band, int bound);
    Split divide(std::span<const Spot> cells, const Band& band, std::span<const int> seam);

    std::vector<int> counts_;
    std::vector<std::uint8_t> weights_;
    std::vector<std::uint8_t> raster_;
    std::vector<std::uint8_t> cameBy_;
    std::array<std::vector<int>, 32> buckets_;
    std::vector<int> seam_;
    std::vector<int> bestSeam_;
};

} // namespace navlib::detail
