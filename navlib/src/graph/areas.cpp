#include "graph/areas.h"

#include <algorithm>
#include <map>

namespace navlib::detail {
namespace {

/// Gathers cells into few blocks.
class ChangedAreas {
public:
    explicit ChangedAreas(int width) : width_(width) {}

    void add(Cell cell) {
        const int tile = cell.y / kAreaRows * width_ + cell.x / kAreaRows;
        if (last_ == nullptr || tile != lastTile_)
            last_ = &byTile_[lastTile_ = tile];
        *last_ = last_->united(Rect::of(cell));
    }

    /// Each area has a fixed price to refresh, so close ones merge.
    std::vector<Rect> merged() const {
        constexpr std::size_t kPriceInCells = 512;
        std::vector<Rect> areas;
        for (const auto& [tile, area] : byTile_) {
            const Rect both = areas.empty() ? Rect() : areas.back().united(area);
            if (!areas.empty() && both.height <= kAreaRows &&
                both.area() <= areas.back().area() + area.area() + kPriceInCells)
                areas.back() = both;
            else
                areas.push_back(area);
        }
        return areas;
    }

private:
    int width_;
    std::map<int, Rect> byTile_;
    int lastTile_ = 0;
    Rect* last_ = nullptr;
};

} // namespace

std::vector<Rect> changedAreas(const SharedWorld& world, const SharedWorld& before,
                               const Embedding& embedding) {
    ChangedAreas areas(embedding.layout().width());
    const Layout rows(world.grid.width, world.grid.height);
    world.forEachChangedCell(before, [&](std::size_t index) {
        areas.add(embedding.isIdentity() ? rows.cellOf(static_cast<CellId>(index))
                                         : embedding.toPlane(world.grid.cellOf(index)));
    });
    return areas.merged();
}

std::vector<Rect> openAreas(const SharedWorld& world, const Embedding& embedding) {
    const Grid& grid = world.grid;
    std::vector<Rect> areas;
    std::string row(static_cast<std::size_t>(grid.width), 0); // A string, for its quick search.
    for (int floor = 0; floor < grid.floors; ++floor) {
        Rect open;
        for (int y = 0; y < grid.height; ++y) {
            if (!world.walls.empty())
                world.walls.read(grid.indexOf({0, y, floor}),
                                 {reinterpret_cast<std::uint8_t*>(row.data()), row.size()});
            if (const std::size_t first = row.find('\0'); first != std::string::npos)
                open = open.united(
                    {static_cast<int>(first), y, static_cast<int>(row.rfind('\0') - first) + 1, 1});
        }
        if (!open.empty())
            areas.push_back(embedding.toPlane(open, floor));
    }
    return areas;
}

std::vector<Rect> inBands(std::span<const Rect> areas) {
    std::vector<Rect> bands;
    for (const Rect area : areas) {
        for (int y = area.y; y < area.bottom(); y += kAreaRows)
            bands.push_back(Rect{area.x, y, area.width, kAreaRows}.intersected(area));
    }
    return bands;
}

} // namespace navlib::detail
