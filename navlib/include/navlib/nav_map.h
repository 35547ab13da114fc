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
}

inline constexpr std::size_t kDefaultMemoryBudget = std::size_t{512} << 20;

struct BakeOptions {
    /// Bytes for the indexes of all profiles together. An index that does not fit is made smaller or
    /// left out, which slows queries and changes no cost. 0 bakes no index.
    std::size_t memoryBudget = kDefaultMemoryBudget;
    /// Threads for this bake and for large updates. 0: one for each processor. Results do not depend on it.
    int threads = 0;
    /// Keeps what updates need from the start. Otherwise the first update computes it.
    bool expectUpdates = false;
    /// Gets the share done, 0 to 1, on the calling thread. Returning false cancels the bake.
    std::function<bool(double)> progress = {};
};

enum class IndexKind : std::uint8_t {
    None,    ///< Over budget: A* answers.
    Reduced, ///< Holds long distances only, and searches the rest at query time.
    Full,
};

struct ProfileMemory {
    std::size_t graphBytes = 0;
    std::size_t indexBytes = 0;
    IndexKind index = IndexKind::None;
};

struct MemoryUse {
    std::size_t worldBytes = 0;
    std::vector<ProfileMemory> profiles = {};

    std::size_t total() const {
        std::size_t sum = worldBytes;
        for (const ProfileMemory& profile : profiles)
            sum += profile.graphBytes + profile.indexBytes;
        return sum;
    }
};

/// What baking this world would take, found without filling its indexes.
Result<MemoryUse> estimateMemory(const World& world, const BakeOptions& options = {});

/// A baked world: a graph and an index for each profile. Threads share one map, and each asks it
/// through a `Query` of its own. Queries keep the data alive, so the map may be moved or destroyed.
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

    /// The world with every change so far. While another thread may be in `apply`, read only what no
    /// change touches: the grid, and the names of terrains, layers and profiles.
    const World& world() const;

    /// Makes the changes in order and recomputes only what they touch. On an error nothing changes.
    /// Any thread may call it: it waits for running queries, and new ones wait for it.
    /// After `std::bad_alloc` the map may have lost its indexes, or throw at every later query and change.
    Result<> apply(std::span<const Change> changes);
    Result<> apply(const Change& change) { return apply({&change, 1}); }

    /// Bakes the indexes again under new options. Queries go on meanwhile; `apply` waits.
    Result<> rebuildIndex(const BakeOptions& options);

    /// Counts the calls of `apply` that succeeded.
    std::uint64_t revision() const;

    MemoryUse memory() const;

private:
    friend class Query;
    explicit NavMap(std::shared_ptr<detail::MapData> data) : data_(std::move(data)) {}

    std::shared_ptr<detail::MapData> data_;
};

} // namespace navlib
