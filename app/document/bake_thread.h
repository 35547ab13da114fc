#pragma once

#include "document/bake_results.h"
#include "pipeline/live_map.h"

#include <QDeadlineTimer>
#include <QObject>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace waypaint {

/// The side of a `Baker` that works: it patches the map, answers the routes, runs jobs and, in a pause,
/// has the index built. Any thread may call it, and its signals come from its own threads.
class BakeThread : public QObject {
    Q_OBJECT

public:
    /// Gets the level, its map, and a function that tells when another level has come.
    using Job = std::function<void(const Level&, const navlib::NavMap&, const std::function<bool()>&)>;

    BakeThread();
    /// Waits for the work in hand.
    ~BakeThread() override;

    /// Drops the jobs that wait.
    void setLevel(const Level& level, std::uint64_t revision, int firstRoute);
    void enqueue(Job job);
    /// Returns at once.
    void stop();

signals:
    void answered(const std::shared_ptr<const waypaint::BakeResults>& results);
    void indexed(const navlib::MemoryUse& memory);
    /// For a job to have something run on the baker's own thread.
    void posted(const std::function<void()>& call);
    /// The share done, or nothing at the end.
    void bakeProgressed(std::optional<double> share);
    void indexProgressed(std::optional<double> share);

private:
    using Milliseconds = LiveMap::Milliseconds;

    struct Request {
        Level level;
        std::uint64_t revision = 0;
        int firstRoute = -1;
    };

    void run();
    void bake();
    void updateMap();
    void answerRoutes();
    void report();
    void startIndexing();
    bool isOutdated() const { return stopping_ || latest_ != request_.revision; }
    LiveMap::Progress progressTo(void (BakeThread::*signal)(std::optional<double>));

    std::mutex mutex_; ///< Guards the next four, though the atomic ones may be read without it.
    std::optional<Request> pending_;
    std::deque<Job> jobs_;
    std::atomic<std::uint64_t> latest_ = 0;
    std::atomic<bool> stopping_ = false;
    std::condition_variable wake_;

    // Only the thread touches these.
    Request request_;
    LiveMap live_;
    bool baked_ = false;
    std::shared_ptr<RouteQuery> query_;
    BakeResults results_;
    int nextRoute_ = 0; ///< Where answering goes on, so that under a drag each route gets its turn.

    Milliseconds searchTime_{0};   ///< For one route, when there was last no index.
    QDeadlineTimer indexIsBurden_; ///< Until it expires, the next edit drops the index.

    std::thread thread_;
};

} // namespace waypaint
