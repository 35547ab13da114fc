#pragma once

#include "search/bit_row.h"
#include "search/sight.h"

namespace navlib::detail {

/// The block round a viewer, as rows of bits: what stops sight, and what has been seen. Rows are read from
/// the world as sight reaches them. An opaque column stands on either side.
class ViewWindow {
public:
    enum class Bits : std::uint8_t {
        Seen,
        Opaque,
        Stops, ///< Sight cannot go from this square to the next on the right.
        Below, ///< A thin wall lies under this square.
        Shut,  ///< Sight cannot enter this square from the viewer's side of the row.
    };

    void begin(const Sight& sight, Cell viewer, double radius);

    /// The most steps that the radius holds.
    int reach() const { return reach_; }
    int columnOf(int x) const { return x - bounds_.x + 1; }
    /// Makes ready all rows up to this one. False if it lies outside the window.
    bool load(int y) {
        if (y < bounds_.y || y >= bounds_.bottom())
            return false;
        while (y < top_)
            loadRow(--top_);
        while (y > bottom_)
            loadRow(++bottom_);
        return true;
    }
    BitRow row(Bits bits, int y) {
        return {&words_[(static_cast<std::size_t>(y - bounds_.y) * kKinds + static_cast<std::size_t>(bits)) *
                        wordCount_]};
    }

    /// Marks those of some columns that are within the radius. For squares, in a loaded row.
    void see(int y, int first, int last) {
        const int half = halfWidths_[y - bounds_.y];
        const int middle = columnOf(viewer_.x);
        row(Bits::Seen, y)
            .set(std::max({first, middle - half, 1}), std::min({last, middle + half, bounds_.width}));
    }
    /// For a cell within the radius.
    void see(Cell cell) {
        load(cell.y);
        row(Bits::Seen, cell.y).set(columnOf(cell.x), columnOf(cell.x));
    }

    /// Replaces `cells` by those seen and the walls that bound them, in row order.
    void list(std::vector<Cell>& cells);

private:
    static constexpr std::size_t kKinds = 5;

    void loadRow(int y);
    void pack(std::uint8_t mask, BitRow bits) const;
    void findBoundingWalls(int y, BitRow walls);
    bool boundsOpenCell(Cell wall);

    const Sight* sight_ = nullptr;
    Cell viewer_;
    std::uint64_t squaredRadius_ = 0;
    int reach_ = 0;
    Rect bounds_;
    int top_ = 0; ///< The rows from here to `bottom_` are loaded.
    int bottom_ = 0;
    std::size_t wordCount_ = 0; ///< In a row.
    std::vector<std::uint64_t> words_;
    std::vector<int> halfWidths_; ///< By row: how far the radius reaches to either side, at most.
    std::vector<std::uint8_t> bytes_;
};

} // namespace navlib::detail
