#pragma once

#include "pipeline/route_query.h"

#include <QObject>
#include <QPointer>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace waypaint {

class LiveMap;

/// What a background job works on. It is valid until the job returns.
struct BakedLevel {
    const Level& level;
    const navlib::NavMap& map;
    std::uint64_t revision = 0;
    /// True once the result is no longer wanted. Long work should ask now and then, and return.
    std::function<bool()> abandoned;
};

/// The answers for one revision of a level.
struct BakeResults {
    std::uint64_t revision = 0;
    std::vector<Route> routes = {};        ///< As they were asked.
    std::vector<RouteResult> answers = {}; ///< One for each of `routes`.
    navlib::MemoryUse memory = {};
    QString error = {}; ///< Why the level could not be baked. There are no answers then.
};

/// Bakes a level and answers its routes on a thread of its own, always for the latest revision.
/// All its functions and signals belong to the thread that made it.
class Baker : public QObject {
    Q_OBJECT

public:
    Baker();
    ~Baker() override;

    void setLevel(const Level& level, std::uint64_t revision);

    const BakeResults& results() const { return results_; }
    /// Whether `results` belong to the latest revision.
    bool isCurrent() const { return results_.revision == revision_; }
    /// The share done of a full bake, and of building the index, while they run.
    std::optional<double> bakeProgress() const { return bakeProgress_; }
    std::optional<double> indexProgress() const { return indexProgress_; }

    /// Runs `work(const BakedLevel&)` on the baker's thread, after the routes of the latest revision, and
    /// then `done(result, revision)` on this one. `work` must use only what it captured by value.
    /// The job is dropped, without `done`, when its owner submits another or is destroyed, when the level
    /// changes before the job has ended, and when `work` throws. So submit again on `resultsChanged`.
    template <class Work, class Done> void submit(QObject* owner, const Work& work, const Done& done) {
        enqueue(owner, [=](const BakedLevel& baked) -> std::function<void()> {
            auto result = std::make_shared<decltype(work(baked))>(work(baked));
            return [=, revision = baked.revision] { done(std::move(*result), revision); };
        });
    }

signals:
    void resultsChanged();
    void progressChanged();

private:
    using Task = std::function<std::function<void()>(const BakedLevel&)>;
    struct Job {
        QPointer<QObject> owner;
        Task task;
        std::atomic<bool> replaced = false;
    };
    struct Worker;

    void enqueue(QObject* owner, Task task);
    void run();
    /// Any thread may call it.
    void reportProgress(std::optional<double> Baker::* which, std::optional<double> share);

    BakeResults results_;
    std::optional<double> bakeProgress_;
    std::optional<double> indexProgress_;
    std::vector<std::shared_ptr<Job>> latestJobs_; ///< One for each owner.

    std::atomic<std::uint64_t> revision_ = 0;
    std::atomic<bool> stopping_ = false;
    std::mutex mutex_; ///< Guards `pending_` and `queue_`, and writes to the two above.
    std::condition_variable wake_;
    std::optional<Level> pending_;
    std::vector<std::shared_ptr<Job>> queue_;
    std::thread thread_;
};

} // namespace waypaint
