#pragma once

#include "level/level.h"

#include <memory>

namespace waypaint {

/// Works out what the watchers see, with navlib's sight. Between calls it keeps a map of the level without
/// its sight layers, on which the watching routes are walked: so no sight depends on another. After an
/// edit it looks again only for the watchers that moved, or that have the edit in range. One thread at a
/// time may call it.
class SightTracker {
public:
    SightTracker();
    ~SightTracker();

    /// Sets `CostLayer::seen` of each sight layer. Throws a `UserError` if the level cannot be baked.
    void update(Level& level);

private:
    struct State;

    std::unique_ptr<State> state_;
};

/// The level with what its watchers see now as plain paint, for work that has no tracker.
Level withSightPainted(Level level);

} // namespace waypaint
