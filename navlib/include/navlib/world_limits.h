#pragma once

#include "navlib/grid.h"
#include "navlib/result.h"

#include <cstdint>

namespace navlib {

inline constexpr int kMaxSide = 8192;                   ///< Cells along either axis.
inline constexpr std::int64_t kMaxCellValues = 1 << 30; ///< cells x (cost layers + 1).
inline constexpr int kMaxFloors = 64;
inline constexpr int kMaxRows = 65000; ///< Of all floors together. Flat hexagons add half their columns.
inline constexpr int kMaxTerrains = 255;
inline constexpr int kMaxLayers = 32;
inline constexpr int kMaxProfiles = 32;
inline constexpr int kMaxAgentSize = 32;  ///< Cells along one side.
inline constexpr int kMaxWallRange = 16;  ///< Cells.
inline constexpr int kMaxObjects = 65535; ///< Markers, links, doors, zones and patrols, each.
inline constexpr int kMaxNameBytes = 1024;
inline constexpr double kMaxCost = 1e6;      ///< Bounds the size of any cost or weight.
inline constexpr double kMinCellCost = 0.01; ///< No cell is cheaper, whatever its layers.

/// Whether a grid of this size is allowed. Readers call it before they allocate.
Result<> checkSize(std::int64_t width, std::int64_t height, std::int64_t layerCount = 0);
/// The same with its floors and shape. All floors together have at most `kMaxSide` squared cells.
Result<> checkSize(const Grid& grid, std::int64_t layerCount = 0);

} // namespace navlib
