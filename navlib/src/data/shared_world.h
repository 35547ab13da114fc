#pragma once

#include "data/paged.h"
#include "navlib/world.h"

#include <functional>

namespace navlib::detail {

/// A list whose copies share their items. It is changed by being replaced.
template <class T> class SharedList {
public:
    SharedList(std::vector<T> items = {})
        : items_(std::make_shared<const std::vector<T>>(std::move(items))) {}

    const std::vector<T>& items() const { return *items_; }
    bool sharesWith(const SharedList& other) const { return items_ == other.items_; }

    auto begin() const { return items_->begin(); }
    auto end() const { return items_->end(); }
    std::size_t size() const { return items_->size(); }
    const T& operator[](std::size_t index) const { return (*items_)[index]; }

private:
    std::shared_ptr<const std::vector<T>> items_;
};

/// Reads a plane that may be empty.
template <class T> T valueAt(const Paged<T>& plane, std::size_t index) {
    return plane.empty() ? T{} : plane[index];
}

/// A `World` whose copies share all that is equal, so that each revision of a map can have its own.
/// The members mean what `World`'s do, and a plane may be empty likewise.
struct SharedWorld {
    struct Layer {
        std::string name;
        double weight = 1;
        Paged<std::uint8_t> values = {};
    };

    explicit SharedWorld(const World& world);

    World toWorld() const;
    Lattice lattice() const { return Lattice(grid.shape, metric, diagonal); }

    /// Brings a world that equals `before` up to this one, in time by what differs. If memory runs out,
    /// it still equals `before`.
    void update(World& world, const SharedWorld& before) const;

    /// Calls `visit(index)` at least once for each cell whose planes or doors differ in another revision of
    /// the same world. For an edge, that is one of its two cells.
    void forEachChangedCell(const SharedWorld& other, const std::function<void(std::size_t)>& visit) const;

    std::size_t byteCount() const;
    /// Of the same as a `World`.
    std::size_t plainByteCount() const;

    Grid grid;
    Metric metric;
    double diagonal;
    Pay pay;
    Paged<std::uint8_t> walls;
    Paged<std::uint8_t> thinWalls;
    Paged<std::uint8_t> terrain;
    Paged<std::uint8_t> exits;
    Paged<double> fixedCosts;
    Paged<double> baseCosts;
    std::vector<Terrain> terrains;
    std::vector<Layer> layers;
    std::vector<Profile> profiles;
    SharedList<Marker> markers;
    SharedList<Link> links;
    SharedList<Door> doors;
    /// `doors`, less any opening and shutting since the list last changed. The C API lends pointers into it.
    SharedList<Door> listedDoors = doors;
    SharedList<Zone> zones;
    SharedList<Patrol> patrols;
    std::uint64_t sourceHash;
};

} // namespace navlib::detail
