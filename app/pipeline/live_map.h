#pragma once

#include "pipeline/sight_layers.h"

#include <navlib/nav_map.h>

#include <functional>
#include <memory>
#include <stop_token>

namespace waypaint {

/// Keeps a baked map in step with a level that is being edited. It patches what changed, and bakes
/// afresh only when the level's structure does. One thread at a time may call it.
class LiveMap {
public:
    /// Gets the share done, and returns false to cancel.
    using Progress = std::function<bool(double)>;

    enum class Update : std::uint8_t {
        Nothing, ///< No path can have changed.
        Patched,
        Baked, ///< The map is a new one, which queries of the old one do not see.
    };

    LiveMap() = default;
    LiveMap(const LiveMap&) = delete;
    LiveMap& operator=(const LiveMap&) = delete;
    ~LiveMap() { changed_.request_stop(); }

    /// Throws a `UserError` if the level cannot be baked or the bake is cancelled. A new map has no
    /// index, so that its first answers come soon.
    Update update(Level level, const Progress& progress = {});
    /// Of the last update that succeeded, with what its watchers see.
    const Level& level() const { return level_; }

    /// Null unless the last `update` succeeded. It is shared, so that another thread can rebuild its index.
    const std::shared_ptr<navlib::NavMap>& map() const { return map_; }
    /// Is stopped just before the map next changes or is given up.
    std::stop_token changeToken() const { return changed_.get_token(); }

private:
    /// Leaves no map behind, so that after a failure the next update bakes afresh.
    std::shared_ptr<navlib::NavMap> beginChange();

    std::shared_ptr<navlib::NavMap> map_;
    Level level_;
    SightTracker sight_;
    std::stop_source changed_;
};

} // namespace waypaint
