#pragma once

#include "data/shared_world.h"
#include "graph/embedding.h"

// The blocks of the plane that a graph has to compute.
namespace navlib::detail {

/// No block of `changedAreas` has more rows, so that an update can be done in small steps.
inline constexpr int kAreaRows = 32;

/// They hold every cell whose planes or doors differ between two revisions of a world, from the top down.
std::vector<Rect> changedAreas(const SharedWorld& world, const SharedWorld& before,
                               const Embedding& embedding);

/// One for each floor that is not all wall. It holds every cell there that is no wall.
std::vector<Rect> openAreas(const SharedWorld& world, const Embedding& embedding);

/// The same cells, in blocks of at most `kAreaRows` rows.
std::vector<Rect> inBands(std::span<const Rect> areas);

} // namespace navlib::detail
