#pragma once

#include "gd/class.h"
#include "shared_map.h"

namespace addon {

class TileReader;

class Map : public gd::Instance {
public:
    static constexpr const char* kName = "WaypaintMap";
    static constexpr const char* kParent = "Resource";

    /// One wall. Godot makes such a map before it loads or duplicates one.
    Map();
    Map(navlib::World world, const Frame& frame);
    ~Map() override;

    /// Whoever keeps it goes on with the old map after `replace`.
    std::shared_ptr<SharedMap> shared() const;
    Frame frame() const { return shared()->frame(); }

    /// Throws for a world that navlib refuses, and then nothing changes.
    void replace(navlib::World world, const Frame& frame);
    /// For what navlib cannot change in a baked map: the lists of terrains, layers and profiles, and the
    /// rules.
    void rebuild(const std::function<void(navlib::World&)>& edit);

    // As `SharedMap`'s, and they emit `changed`.
    void gather(navlib::Change change);
    void checkAndGather(navlib::Change change);
    void applyNow(const navlib::Change& change);

    /// Set for a map that was made from tiles.
    std::shared_ptr<TileReader> tiles;

private:
    mutable std::mutex mutex_;
    std::shared_ptr<SharedMap> shared_;
};

// The class is described in parts, each in the file of its name.
using MapClass = gd::Class<Map>;
void describeMapFiles(MapClass& c);
void describeMapTiles(MapClass& c);
void describeMapCells(MapClass& c);
void describeMapRules(MapClass& c);
void describeMapObjects(MapClass& c);
void describeMapPaths(MapClass& c);
void describeMapAreas(MapClass& c);
void describeMapSight(MapClass& c);
void describeMapDrawing(MapClass& c);

void describeMap();

} // namespace addon
