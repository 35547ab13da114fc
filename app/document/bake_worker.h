#pragma once

#include "document/bake_results.h"
#include "pipeline/live_map.h"
#include "scheduler/scheduler.h"

namespace waypaint {

/// The index is rebuilt once the map has not changed for this long.
inline constexpr std::chrono::milliseconds kPauseBeforeIndex{400};

/// The side of a `Baker` that works: it patches the map, answers the routes and, in a pause, rebuilds the
/// index and answers them again. Only tasks on its strand may call it.
class BakeWorker : public std::enable_shared_from_this<BakeWorker> {
public:
    /// Gets the share done, or nothing at the end.
    using Progress = std::function<void(std::optional<double>)>;

    /// These are called on the main thread, and not once `closed` is stopped.
    struct Listener {
        std::stop_token closed;
        std::function<void(const std::shared_ptr<const BakeResults>&)> answered;
        Progress baking;
        Progress indexing;
    };

    struct Request {
        Level level;
        std::uint64_t revision = 0;
        int firstRoute = -1;
        std::stop_token outdated = {};
    };

    BakeWorker(std::shared_ptr<Strand> strand, Listener listener)
        : strand_(std::move(strand)), listener_(std::move(listener)) {}

    void bake(const Request& request);

    /// Of the last request.
    const Level& level() const { return request_.level; }
    /// Null if that level cannot be baked.
    const navlib::NavMap* map() const { return query_ ? live_.map().get() : nullptr; }
    std::uint64_t mapNumber() const { return bakes_; }

private:
    void updateMap();
    void scheduleIndex();
    void answerRoutes();
    /// Does the work, and reports the results or why there are none.
    void runAndReport(const std::function<void()>& work);
    void report();

    std::shared_ptr<Strand> strand_;
    Listener listener_;
    Request request_;
    LiveMap live_;
    std::uint64_t bakes_ = 0;
    std::unique_ptr<RouteQuery> query_; ///< Null unless the map is that of `request_`.
    bool indexed_ = false;              ///< The index is the one that a game gets by loading the export.
    BakeResults results_;
    int nextRoute_ = 0; ///< Where answering goes on, so that under a drag each route gets its turn.
};

} // namespace waypaint
