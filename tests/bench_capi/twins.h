#pragma once

#include "bench/levels.h"

#include <navlib/navlib_c.h>

#include <functional>
#include <memory>

namespace bench {

template <class Handle> using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

inline void check(NavlibStatus status) {
    if (status != NAVLIB_OK)
        throw std::runtime_error(navlib_last_error());
}

inline void check(const Result<>& result) { result.orThrow(); }

template <class Handle, class Create> Owned<Handle> own(void (*destroy)(Handle*), const Create& create) {
    Handle* handle = nullptr;
    check(create(&handle));
    return {handle, destroy};
}

inline NavlibCell toC(Cell cell) { return {cell.x, cell.y, cell.floor}; }
inline NavlibRect toC(Rect area) { return {area.x, area.y, area.width, area.height, 0}; }
inline int countOf(const auto& items) { return static_cast<int>(items.size()); }

/// One level, loaded once through each API.
struct Twins {
    static constexpr std::size_t kTrips = 200;

    /// It adds a door, a terrain, a zone and ten markers tagged "goal" to the level, so that every call has
    /// work.
    Twins(std::string_view kind, int side, std::size_t memoryBudget);

    Owned<NavlibMap> loadInC() const;
    const Trip& trip(std::size_t turn) const { return trips[turn % kTrips]; }

    World world; ///< As loaded.
    std::vector<std::byte> file;
    BakeOptions options;
    NavMap map;
    Query query;
    std::vector<Trip> trips;

    NavlibBakeOptions cOptions;
    Owned<NavlibMap> cMap;
    Owned<NavlibQuery> cQuery;
};

/// The goals of the last trips, for both APIs.
struct CellList {
    CellList(const Twins& twins, int count);

    std::vector<Cell> cpp;
    std::vector<NavlibCell> c;
};

/// Makes one call on its turn, and gives a number from the answer that both APIs must agree on.
/// An odd turn undoes whatever the turn before it changed.
using Call = std::function<double(std::size_t turn)>;

struct Job {
    Call cpp;
    Call c;
};

/// A job refers to the twins, and owns its buffers.
struct NamedJob {
    std::string name;
    std::function<Job(Twins&)> make;
};

std::vector<NamedJob> pathJobs();
std::vector<NamedJob> queryJobs();
std::vector<NamedJob> changeJobs();
std::vector<NamedJob> mapJobs();

} // namespace bench
