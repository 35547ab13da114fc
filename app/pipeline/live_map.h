#pragma once

#include "level/level.h"

#include <navlib/nav_map.h>

#include <atomic>
#include <future>

namespace waypaint {

/// Keeps a baked map in step with a level that is being edited. It patches what changed, and bakes
/// afresh only when the level's structure does. One thread at a time may call it.
class LiveMap {
public:
    /// Gets the share done, and returns false to cancel.
    using Progress = std::function<bool(double)>;

    using Milliseconds = std::chrono::duration<double, std::milli>;

    enum class Update : std::uint8_t {
        Nothing, ///< No path can have changed.
        Patched,
        Baked, ///< The map is a new one, which queries of the old one do not see.
    };

    LiveMap() = default;
    LiveMap(const LiveMap&) = delete;
    LiveMap& operator=(const LiveMap&) = delete;
    ~LiveMap() { stopIndexing(); }

    /// Throws a `UserError` if the level cannot be baked or the bake is cancelled. A new map has no
    /// index, so that its first answers come soon.
    ///
    /// Some changes make navlib redo most of its index, which cannot be cancelled. Past `patience`, that map
    /// is left to finish alone and a new one is baked. Destroying a query of the old one waits for it.
    Update update(const Level& level, const Progress& progress = {},
                  std::optional<Milliseconds> patience = {});

    /// Only after an `update` that succeeded.
    const navlib::NavMap& map() const { return *map_; }

    bool hasIndex() const { return indexed_; }
    bool wantsIndex() const { return map_ && !indexing_.valid(); }
    /// Builds the index on a thread of its own, which makes both calls. The map answers meanwhile. An
    /// update that changes the map cancels this, and `finished` gets false.
    void startIndexing(Progress progress, std::function<void(bool)> finished);

    /// Waits for that thread.
    void stopIndexing();
    /// Leaves the map to A*, until `startIndexing` is called again.
    void dropIndex();

private:
    Update bake(const Level& level, const Progress& progress);
    /// False if it was given up.
    bool patchWithin(Milliseconds patience, std::vector<navlib::Change> changes);

    std::shared_ptr<navlib::NavMap> map_;
    std::vector<std::future<navlib::Result<>>> givenUp_;
    Level level_;
    std::future<void> indexing_; ///< Valid while the index is there or on its way.
    std::atomic<bool> indexed_ = false;
    std::atomic<bool> stopping_ = false;
};

} // namespace waypaint
