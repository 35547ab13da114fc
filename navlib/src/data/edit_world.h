#pragma once

#include "data/shared_world.h"
#include "navlib/changes.h"

#include <span>

namespace navlib::detail {

/// The world after the changes, or the first change's error that has one.
Result<SharedWorld> edited(const SharedWorld& world, std::span<const Change> changes);

} // namespace navlib::detail
