#include "data/edit_world.h"

#include "data/validate.h"

namespace navlib::detail {
namespace {

class ChangeChecker {
public:
    explicit ChangeChecker(const World& world) : world_(world), doorCount_(world.doors.size()) {}

    Result<> operator()(const change::Walls& c) const { return checkPatch(c.patch); }
    Result<> operator()(const change::Exits& c) const { return checkPatch(c.patch); }
    Result<> operator()(const change::DoorState& c) const { return checkIndex(c.door, doorCount_, "door"); }
    Result<> operator()(const change::Links& c) const { return checkLinks(world_.grid, c.links); }
    Result<> operator()(const change::Markers& c) const { return checkMarkers(world_.grid, c.markers); }

    Result<> operator()(const change::Terrain& c) const {
        NAVLIB_TRY(checkPatch(c.patch));
        return checkTerrainValues(c.patch.values, world_.terrains.size());
    }

    Result<> operator()(const change::LayerValues& c) const {
        NAVLIB_TRY(checkIndex(c.layer, world_.layers.size(), "layer"));
        return checkPatch(c.patch);
    }

    Result<> operator()(const change::CellCost& c) const {
        NAVLIB_TRY(checkCell(world_.grid, c.cell, "the cell"));
        return checkCost(c.cost.value_or(0), "a cell's cost");
    }

    Result<> operator()(const change::LayerWeight& c) const {
        NAVLIB_TRY(checkIndex(c.layer, world_.layers.size(), "layer"));
        NAVLIB_TRY(checkIndex(c.profile.value_or(0), world_.profiles.size(), "profile"));
        return checkWeight(c.weight, "a layer's weight");
    }

    Result<> operator()(const change::TerrainCost& c) const {
        NAVLIB_TRY(checkIndex(c.terrain, world_.terrains.size(), "terrain"));
        NAVLIB_TRY(checkIndex(c.profile.value_or(0), world_.profiles.size(), "profile"));
        return checkCost(c.profile && c.cost == kImpassable ? 0 : c.cost, "a terrain's cost");
    }

    Result<> operator()(const change::Doors& c) {
        doorCount_ = c.doors.size();
        return checkDoors(world_.grid, c.doors);
    }

private:
    Result<> checkPatch(const change::Patch& patch) const {
        const Rect area = patch.area;
        NAVLIB_TRY(checkArea(world_.grid, area, "the changed area"));
        if (patch.values.size() != 1 && patch.values.size() != area.area()) {
            return invalid("a change has " + std::to_string(patch.values.size()) + " values for " +
                           std::to_string(area.area()) + " cells");
        }
        return {};
    }

    const World& world_;
    std::size_t doorCount_; ///< After the changes checked so far.
};

class ChangeMaker {
public:
    explicit ChangeMaker(World& world) : world_(world) {}

    void operator()(const change::Walls& c) { write(world_.walls, c.patch); }
    void operator()(const change::Terrain& c) { write(world_.terrain, c.patch); }
    void operator()(const change::Exits& c) { write(world_.exits, c.patch); }
    void operator()(const change::LayerValues& c) { write(world_.layers[c.layer].values, c.patch); }
    void operator()(const change::Links& c) { world_.links = c.links; }
    void operator()(const change::Markers& c) { world_.markers = c.markers; }

    void operator()(const change::CellCost& c) {
        if (c.cost)
            world_.fixedCosts[world_.grid.indexOf(c.cell)] = *c.cost;
        else
            world_.fixedCosts.erase(world_.grid.indexOf(c.cell));
        touch(Rect::of(c.cell));
    }

    void operator()(const change::LayerWeight& c) {
        (c.profile ? world_.profiles[*c.profile].layerWeights[c.layer] : world_.layers[c.layer].weight) =
            c.weight;
    }

    void operator()(const change::TerrainCost& c) {
        (c.profile ? world_.profiles[*c.profile].terrainCosts[c.terrain] : world_.terrains[c.terrain].cost) =
            c.cost;
    }

    void operator()(const change::DoorState& c) {
        if (std::exchange(world_.doors[c.door].open, c.open) != c.open)
            touch(world_.doors[c.door]);
    }

    void operator()(const change::Doors& c) {
        const Door none;
        for (std::size_t i = 0; i < std::max(c.doors.size(), world_.doors.size()); ++i) {
            const Door& before = i < world_.doors.size() ? world_.doors[i] : none;
            const Door& after = i < c.doors.size() ? c.doors[i] : none;
            if (before != after) {
                touch(before);
                touch(after);
            }
        }
        world_.doors = c.doors;
    }

    std::vector<Rect> touched() && { return std::move(touched_); }

private:
    /// Touches only the block that differs, since games send whole planes of which little has changed.
    void write(BytePlane& plane, const change::Patch& patch) {
        plane.resize(world_.grid.cellCount());
        const Rect area = patch.area;
        const auto width = static_cast<std::size_t>(area.width);
        const BytePlane evenRow(patch.values.size() == 1 ? width : 0, patch.values[0]);
        Rect changed;
        for (int row = 0; row < area.height; ++row) {
            const auto source =
                evenRow.empty() ? std::span(patch.values).subspan(row * width, width) : std::span(evenRow);
            const auto target = std::span(plane).subspan(world_.grid.indexOf({area.x, area.y + row}), width);
            if (std::equal(source.begin(), source.end(), target.begin()))
                continue;
            const auto left = static_cast<int>(
                std::mismatch(source.begin(), source.end(), target.begin()).first - source.begin());
            const auto right = static_cast<int>(
                source.rend() - std::mismatch(source.rbegin(), source.rend(), target.rbegin()).first);
            changed = changed.united({area.x + left, area.y + row, right - left, 1});
            std::ranges::copy(source, target.begin());
        }
        if (!changed.empty())
            touch(changed);
    }

    void touch(const Door& door) {
        for (const Cell cell : door.cells)
            touch(Rect::of(cell));
    }

    /// Each area has a fixed price to refresh, so close ones merge, and very many become the grid.
    void touch(Rect area) {
        constexpr std::size_t kPriceInCells = 512;
        if (!touched_.empty() &&
            touched_.back().united(area).area() <= touched_.back().area() + area.area() + kPriceInCells)
            touched_.back() = touched_.back().united(area);
        else
            touched_.push_back(area);
        if (area == world_.grid.bounds() ||
            touched_.size() * kPriceInCells > 2 * world_.grid.cellCount() + 8 * kPriceInCells)
            touched_ = {world_.grid.bounds()};
    }

    World& world_;
    std::vector<Rect> touched_;
};

} // namespace

Result<std::vector<Rect>> editWorld(World& world, std::span<const Change> changes) {
    ChangeChecker checker(world);
    for (const Change& change : changes) {
        NAVLIB_TRY(std::visit(checker, change));
    }
    ChangeMaker maker(world);
    for (const Change& change : changes)
        std::visit(maker, change);
    return std::move(maker).touched();
}

} // namespace navlib::detail
