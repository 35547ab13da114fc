#include "data/edit_world.h"

#include "data/validate.h"

namespace navlib::detail {
namespace {

/// A list that is copied when it is first changed.
template <class T> class ListDraft {
public:
    explicit ListDraft(SharedList<T>& list) : list_(list) {}

    /// Whether more has changed than the state of a door.
    bool isRelisted() const { return isRelisted_; }
    std::size_t size() const { return copy_ ? copy_->size() : list_.size(); }
    std::vector<T>& items() { return copy_ ? *copy_ : copy_.emplace(list_.items()); }

    Result<> replace(const std::vector<T>& items) {
        copy_ = items;
        isRelisted_ = true;
        return {};
    }

    Result<> add(const T& item) {
        items().push_back(item);
        isRelisted_ = true;
        return {};
    }

    Result<> remove(int index, const char* kind) {
        NAVLIB_TRY(checkIndex(index, size(), kind));
        std::vector<T>& own = items();
        own.erase(own.begin() + index);
        isRelisted_ = true;
        return {};
    }

    Result<> setProperty(const change::Property& c, const char* kind) {
        const int index = c.index.value_or(static_cast<int>(size()) - 1);
        NAVLIB_TRY(checkIndex(index, size(), kind));
        if (Properties& properties = items()[index].properties; c.value)
            properties[c.key] = *c.value;
        else
            properties.erase(c.key);
        isRelisted_ = true;
        return {};
    }

    /// A changed list is checked once, as it finally stands.
    Result<> finish(const Grid& grid, Result<> (*check)(const Grid&, const std::vector<T>&)) {
        if (!copy_)
            return {};
        NAVLIB_TRY(check(grid, *copy_));
        list_ = *std::move(copy_);
        return {};
    }

private:
    SharedList<T>& list_;
    std::optional<std::vector<T>> copy_;
    bool isRelisted_ = false;
};

/// Checks and makes one change at a time. After an error the world is fit only to be dropped.
class WorldEditor {
public:
    explicit WorldEditor(SharedWorld& world)
        : world_(world),
          markers_(world.markers),
          links_(world.links),
          doors_(world.doors),
          zones_(world.zones) {}

    Result<> operator()(const change::Walls& c) { return write(world_.walls, c.patch); }
    Result<> operator()(const change::Exits& c) { return write(world_.exits, c.patch); }

    Result<> operator()(const change::ThinWalls& c) {
        NAVLIB_TRY(write(world_.thinWalls, c.patch));
        return checkThinWallValues(world_.grid, c.patch.values);
    }

    Result<> operator()(const change::ThinWall& c) {
        NAVLIB_TRY(checkInnerEdge(world_.grid, c.edge, "the thin wall"));
        const auto [cell, side] = world_.lattice().stored(c.edge);
        const std::size_t index = world_.grid.indexOf(cell);
        const unsigned others = valueAt(world_.thinWalls, index) & ~unsigned{maskOf(side)};
        filled(world_.thinWalls)
            .set(index, static_cast<DirectionMask>(c.solid ? others | maskOf(side) : others));
        return {};
    }

    Result<> operator()(const change::Terrain& c) {
        NAVLIB_TRY(write(world_.terrain, c.patch));
        return checkTerrainValues(c.patch.values, world_.terrains.size());
    }

    Result<> operator()(const change::LayerValues& c) {
        NAVLIB_TRY(checkIndex(c.layer, world_.layers.size(), "layer"));
        return write(world_.layers[c.layer].values, c.patch);
    }

    Result<> operator()(const change::BaseCosts& c) {
        for (const double cost : c.values) {
            NAVLIB_TRY(checkPassingCost(cost, "a cell's base cost"));
        }
        return write(world_.baseCosts, c);
    }

    Result<> operator()(const change::CellCost& c) {
        NAVLIB_TRY(checkCell(world_.grid, c.cell, "the cell"));
        NAVLIB_TRY(checkPassingCost(c.cost.value_or(0), "a cell's cost"));
        filled(world_.fixedCosts)
            .set(world_.grid.indexOf(c.cell), c.cost ? std::max(*c.cost, kMinCellCost) : 0);
        return {};
    }

    Result<> operator()(const change::LayerWeight& c) {
        NAVLIB_TRY(checkIndex(c.layer, world_.layers.size(), "layer"));
        NAVLIB_TRY(checkIndex(c.profile.value_or(0), world_.profiles.size(), "profile"));
        (c.profile ? world_.profiles[*c.profile].layerWeights[c.layer] : world_.layers[c.layer].weight) =
            c.weight;
        return checkWeight(c.weight, "a layer's weight");
    }

    Result<> operator()(const change::TerrainCost& c) {
        NAVLIB_TRY(checkIndex(c.terrain, world_.terrains.size(), "terrain"));
        NAVLIB_TRY(checkIndex(c.profile.value_or(0), world_.profiles.size(), "profile"));
        (c.profile ? world_.profiles[*c.profile].terrainCosts[c.terrain] : world_.terrains[c.terrain].cost) =
            c.cost;
        return checkPassingCost(c.cost, "a terrain's cost");
    }

    Result<> operator()(const change::DoorState& c) {
        NAVLIB_TRY(checkIndex(c.door, doors_.size(), "door"));
        doors_.items()[c.door].open = c.open;
        return {};
    }

    Result<> operator()(const change::Property& c) {
        using Of = change::Property::Of;
        switch (c.kind) {
        case Of::Marker:
            return markers_.setProperty(c, "marker");
        case Of::Link:
            return links_.setProperty(c, "link");
        case Of::Door:
            return doors_.setProperty(c, "door");
        case Of::Zone:
            return zones_.setProperty(c, "zone");
        }
        return invalid("the kind of object is unknown");
    }

    Result<> operator()(const change::Patrols& c) {
        world_.patrols = c.patrols;
        return checkPatrols(world_.grid, c.patrols);
    }

    Result<> operator()(const change::Zones& c) { return zones_.replace(c.zones); }
    Result<> operator()(const change::Doors& c) { return doors_.replace(c.doors); }
    Result<> operator()(const change::Links& c) { return links_.replace(c.links); }
    Result<> operator()(const change::Markers& c) { return markers_.replace(c.markers); }
    Result<> operator()(const change::AddDoor& c) { return doors_.add(c.door); }
    Result<> operator()(const change::AddLink& c) { return links_.add(c.link); }
    Result<> operator()(const change::AddMarker& c) { return markers_.add(c.marker); }
    Result<> operator()(const change::RemoveDoor& c) { return doors_.remove(c.door, "door"); }
    Result<> operator()(const change::RemoveLink& c) { return links_.remove(c.link, "link"); }
    Result<> operator()(const change::RemoveMarker& c) { return markers_.remove(c.marker, "marker"); }

    Result<> finish() {
        NAVLIB_TRY(markers_.finish(world_.grid, checkMarkers));
        NAVLIB_TRY(links_.finish(world_.grid, checkLinks));
        NAVLIB_TRY(doors_.finish(world_.grid, checkDoors));
        NAVLIB_TRY(zones_.finish(world_.grid, checkZones));
        if (doors_.isRelisted())
            world_.listedDoors = world_.doors;
        return {};
    }

private:
    template <class T> Paged<T>& filled(Paged<T>& plane) const {
        return plane.empty() ? plane = Paged<T>(world_.grid.cellCount()) : plane;
    }

    template <class T, class Patch> Result<> write(Paged<T>& plane, const Patch& patch) const {
        const Rect area = patch.area;
        NAVLIB_TRY(checkIndex(patch.floor, static_cast<std::size_t>(world_.grid.floors), "floor"));
        if (area.empty())
            return invalid("the changed area at " + toText({area.x, area.y, patch.floor}) + " is empty");
        if (patch.values.size() != 1 && patch.values.size() != area.area()) {
            return invalid("a change has " + std::to_string(patch.values.size()) + " values for " +
                           std::to_string(area.area()) + " cells");
        }
        // In 64 bits, since a far area's end may not fit an int.
        const auto clip = [](std::int64_t first, int length, std::int64_t side) {
            const auto inside = [&](std::int64_t v) {
                return static_cast<int>(std::clamp<std::int64_t>(v, 0, side));
            };
            return std::pair(inside(first), inside(first + length));
        };
        const auto [left, right] = clip(area.x, area.width, world_.grid.width);
        const auto [top, bottom] = clip(area.y, area.height, world_.grid.height);
        const auto width = static_cast<std::size_t>(right - left);
        const std::vector<T> evenRow(patch.values.size() == 1 ? width : 0, patch.values[0]);
        for (int y = top; y < bottom && width > 0; ++y) {
            const std::size_t first = Grid{area.width, area.height}.indexOf({left - area.x, y - area.y});
            filled(plane).write(world_.grid.indexOf({left, y, patch.floor}),
                                evenRow.empty() ? std::span(patch.values).subspan(first, width)
                                                : std::span(evenRow));
        }
        return {};
    }

    SharedWorld& world_;
    ListDraft<Marker> markers_;
    ListDraft<Link> links_;
    ListDraft<Door> doors_;
    ListDraft<Zone> zones_;
};

} // namespace

Result<SharedWorld> edited(const SharedWorld& world, std::span<const Change> changes) {
    SharedWorld next = world;
    WorldEditor editor(next);
    for (const Change& change : changes) {
        NAVLIB_TRY(std::visit(editor, change));
    }
    NAVLIB_TRY(editor.finish());
    return next;
}

} // namespace navlib::detail
