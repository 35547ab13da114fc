#pragma once

#include "navlib/changes.h"
#include "navlib/result.h"
#include "navlib/world.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <span>

namespace navlib {

namespace detail {
struct MapData;
struct PreparedData;
} // namespace detail

inline constexpr std::size_t kDefaultMemoryBudget = std::size_t{512} << 20;

/// *Work* is in about a microsecond of a desktop processor. navlib counts it and never reads a clock, so that
/// every machine stops at the same place.
inline constexpr int kDefaultWork = 1000;
inline constexpr int kDefaultUpdateWork = 5000;

/// Calls `task(i)` once for each i below `count`, on any threads and in any order, and returns when all have.
using TaskRunner = std::function<void(int count, const std::function<void(int)>& task)>;

struct BakeOptions {
    /// Bytes for the indexes of all profiles together, and for baking them. An index that does not fit is
    /// made smaller or left out, which slows queries and changes no cost. 0 bakes no index.
    std::size_t memoryBudget = kDefaultMemoryBudget;
    /// Threads for this bake and for sweeping changes. 0: one for each processor; 1: only the caller's.
    /// Results do not depend on it.
    int threads = 0;
    /// Keeps what updates need from the start. Otherwise the first update computes it.
    bool expectUpdates = false;
    /// Gets the share done, 0 to 1, on the calling thread. Returning false cancels the bake.
    std::function<bool(double)> progress = {};
    /// The game's job system, so that navlib starts no thread. The map keeps a copy.
    TaskRunner runTasks = {};
    /// The most work that a small change spends on each profile's index. With 0, no change touches an index,
    /// and only `catchUp` does.
    int updateWork = kDefaultUpdateWork;
};

enum class IndexKind : std::uint8_t {
    None,    ///< Over budget, or not worth its upkeep: A* answers.
    Reduced, ///< Holds long distances only, and searches the rest at query time.
    Full,
};

struct ProfileMemory {
    std::size_t graphBytes = 0;
    std::size_t indexBytes = 0;
    IndexKind index = IndexKind::None;
    /// Kept for the next update, outside the budget: gaps between the index's tables, and working memory.
    std::size_t spareBytes = 0;
};

struct MemoryUse {
    std::size_t worldBytes = 0;
    std::vector<ProfileMemory> profiles = {};

    std::size_t total() const {
        std::size_t sum = worldBytes;
        for (const ProfileMemory& profile : profiles)
            sum += profile.graphBytes + profile.indexBytes + profile.spareBytes;
        return sum;
    }
};

/// What baking this world would take, found without filling its indexes.
Result<MemoryUse> estimateMemory(const World& world, const BakeOptions& options = {});

enum class IndexState : std::uint8_t {
    Current,
    Behind, ///< Answers are exact all the same, and some are slower.
};

/// A sweeping change, made ready while its map goes on answering and changing. One thread uses it at a time.
class PreparedChange {
public:
    PreparedChange(PreparedChange&&) noexcept;
    PreparedChange& operator=(PreparedChange&&) noexcept;
    PreparedChange(const PreparedChange&) = delete;
    PreparedChange& operator=(const PreparedChange&) = delete;
    ~PreparedChange();

    /// Does about so much work. True once it is ready.
    bool advance(int work = kDefaultWork);
    /// Does all that is left.
    void finish();

private:
    friend class NavMap;
    explicit PreparedChange(std::unique_ptr<detail::PreparedData> data);

    std::unique_ptr<detail::PreparedData> data_;
};

/// A baked world: a graph and an index for each profile. Threads share one map, and each asks it
/// through a `Query` of its own. Queries keep the data alive, so the map may be moved or destroyed.
///
/// Each change makes a new *revision*. Queries never wait for changes, nor changes for queries. Any thread
/// may make changes, and those take turns. After an error or `std::bad_alloc`, the last revision stands.
class NavMap {
public:
    static Result<NavMap> bake(World world, const BakeOptions& options = {});
    static Result<NavMap> load(const std::filesystem::path& path, const BakeOptions& options = {});
    static Result<NavMap> load(std::span<const std::byte> bytes, const BakeOptions& options = {});

    NavMap(NavMap&&) noexcept = default;
    NavMap& operator=(NavMap&&) noexcept = default;
    NavMap(const NavMap&) = delete;
    NavMap& operator=(const NavMap&) = delete;
    ~NavMap() = default;

    /// The world with every change so far. While another thread may be changing the map, read only what no
    /// change touches: the grid, and the names of terrains, layers and profiles.
    const World& world() const;
    /// The same, for any thread at any time.
    World copyWorld() const;

    /// Makes the changes in order, as one. The next query sees them, and is exact. A small change returns
    /// quickly, and may leave the index behind. One to over 4096 cells takes as long as the index needs.
    Result<> apply(std::span<const Change> changes);
    Result<> apply(const Change& change) { return apply({&change, 1}); }

    /// Checks and copies the changes, and does no other work. The map stays as it is.
    Result<PreparedChange> prepare(std::span<const Change> changes) const;
    Result<PreparedChange> prepare(const Change& change) const { return prepare({&change, 1}); }
    /// Does what `apply` would do now, and once the change is ready, as quickly as for a small one.
    Result<> publish(PreparedChange change);

    /// Spends about so much work on an index that is behind. Call it in frames that have time to spare.
    Result<IndexState> catchUp(int work = kDefaultWork);

    /// Bakes the indexes again under new options. Queries and changes go on meanwhile.
    Result<> rebuildIndex(const BakeOptions& options);

    /// Counts the calls of `apply` and `publish` that succeeded.
    std::uint64_t revision() const;

    MemoryUse memory() const;

private:
    friend struct detail::MapData;
    explicit NavMap(std::shared_ptr<detail::MapData> data) : data_(std::move(data)) {}

    std::shared_ptr<detail::MapData> data_;
};

} // namespace navlib
