#pragma once

#include "level/colour.h"
#include "level/plane.h"
#include "level/route.h"
#include "level/source.h"

#include <navlib/world.h>

#include <optional>
#include <string>
#include <vector>

namespace waypaint {

using navlib::Door;
using navlib::Link;
using navlib::Marker;
using navlib::Profile;

struct TerrainType {
    std::string name;
    Colour colour = 0xB9B2A3;
    double cost = 1;

    bool operator==(const TerrainType&) const = default;
};

/// Whether a layer is drawn and can be painted. It never affects a cost.
struct LayerView {
    bool visible = true;
    bool locked = false;
    double opacity = 1; ///< 0 to 1.

    bool operator==(const LayerView&) const = default;
};

/// Lights a cost layer: a cell holds 255 in the sun and 0 in a wall's shadow.
struct Sun {
    double direction = 45;   ///< Where shadows fall, in degrees clockwise from east.
    double shadowLength = 4; ///< In cells.

    bool operator==(const Sun&) const = default;
};

struct CostLayer {
    std::string name;
    Colour colour = 0xFFC94A;
    double weight = 1;
    Plane painted = {};
    /// With a sun, `painted` counts only where `corrected` is 1, and the walls decide the rest.
    std::optional<Sun> sun = {};
    Plane corrected = {};
    LayerView view = {};

    bool operator==(const CostLayer&) const = default;
};

/// A picture under the grid, to trace or to compare with.
struct ReferenceImage {
    std::string path;          ///< Absolute in memory; relative to the level in its file.
    navlib::Point offset = {}; ///< Of its top left corner, in cells.
    navlib::Point size = {};   ///< In cells.
    LayerView view = {};

    bool operator==(const ReferenceImage&) const = default;
};

/// A level as a plain value. Copies are cheap, since planes share their tiles. Every plane has the
/// grid's size. Text is UTF-8.
struct Level {
    /// Open ground, with one profile.
    explicit Level(int width = 1, int height = 1)
        : grid{width, height}, walls(width, height), terrain(width, height), exits(width, height) {}

    navlib::Grid grid;
    navlib::Metric metric = navlib::Metric::Sqrt2;
    Plane walls;   ///< 1: a wall.
    Plane terrain; ///< An index into `terrains`.
    Plane exits;   ///< Not 0: a one-way cell, and the `navlib::DirectionMask` by which it may be left.
    std::vector<TerrainType> terrains = {{"Ground"}};
    std::vector<CostLayer> layers;
    std::vector<Profile> profiles = {{"Default"}};
    std::vector<Marker> markers;
    std::vector<Link> links;
    std::vector<Door> doors;
    std::vector<Route> routes;
    LayerView wallsView;
    LayerView terrainView;
    LayerView objectsView;
    std::optional<ReferenceImage> reference;
    std::optional<Source> source;

    /// Appends a layer that is 0 everywhere.
    CostLayer& addLayer(std::string name, double weight) {
        const Plane blank(grid.width, grid.height);
        layers.push_back({.name = std::move(name), .weight = weight, .painted = blank, .corrected = blank});
        return layers.back();
    }

    bool operator==(const Level&) const = default;
};

} // namespace waypaint
