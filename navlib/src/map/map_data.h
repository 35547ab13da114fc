#pragma once

#include "map/index_keeper.h"
#include "map/published.h"

#include <mutex>

namespace navlib::detail {

/// A map at one moment. It never changes, and shares what is equal with the revisions around it.
struct Revision : std::enable_shared_from_this<Revision> {
    std::uint64_t number = 0; ///< Counts changes to the world; work on an index alone keeps it.
    std::shared_ptr<const SharedWorld> world;
    std::vector<BakedProfile> profiles;
    std::vector<IndexKeeper::Age> ages; ///< By profile.
    std::vector<std::size_t> budgets;   ///< By profile.
};

/// What a map and its queries share. Queries use only `revisions`.
struct MapData {
    explicit MapData(std::shared_ptr<const Revision> first) : revisions(std::move(first)) {}

    static const std::shared_ptr<MapData>& of(const NavMap& map) { return map.data_; }
    /// Another handle to the same map, for what keeps it alive and makes queries of it later.
    static NavMap share(const NavMap& map) { return NavMap(map.data_); }

    Published<Revision> revisions;

    std::mutex writing;                  ///< Guards the rest.
    std::atomic<std::thread::id> writer; ///< Who holds it.
    World world;                         ///< The latest revision's, as `NavMap::world` shows it.
    std::vector<IndexKeeper> keepers;    ///< By profile.
    BakeOptions options;                 ///< Without their `progress`.
};

/// Makes one revision of a map from its latest, while no other thread does.
class MapWriter {
public:
    /// Refuses a thread that is inside a writer of this map already, as a game's task runner could be.
    static Result<> check(const MapData& map);

    explicit MapWriter(MapData& map);
    MapWriter(const MapWriter&) = delete;
    MapWriter& operator=(const MapWriter&) = delete;
    ~MapWriter() { map_.writer = std::thread::id(); }

    /// Starts as a copy of the latest.
    Revision& next() { return *next_; }

    void setWorld(SharedWorld world);
    /// Makes a profile's graph for the new world, from any of its revisions.
    void moveGraph(std::size_t profile, const Graph& from);
    /// Likewise, and adds to its age. It gives how many cells differ from the latest graph's.
    std::size_t refreshGraph(std::size_t profile, const Graph& from);
    /// Gives the profile's index so much work, in microseconds.
    void advanceIndex(std::size_t profile, std::int64_t work, bool idle = false);
    void finishIndex(std::size_t profile);
    void replaceIndex(std::size_t profile, std::shared_ptr<const Index> index, IndexKeeper::Age age,
                      std::size_t budget);

    /// Without this, or if it throws, the latest revision stays.
    void publish();

private:
    MapData& map_;
    std::scoped_lock<std::mutex> lock_;
    std::shared_ptr<Revision> next_;
};

} // namespace navlib::detail
