#include "document/baker.h"

#include "document/background.h"
#include "pipeline/live_map.h"

#include <QDeadlineTimer>
#include <QThreadPool>

namespace waypaint {
namespace {

using namespace std::chrono_literals;

/// The index is built once the designer has paused for this long.
constexpr auto kPauseBeforeIndex = 400ms;
/// Searches go on for this long after they are outdated, so that a drag still shows routes on the way.
constexpr auto kSearchGrace = 40ms;

} // namespace

/// What only the baker's thread touches.
struct Baker::Worker {
    explicit Worker(Baker& owner) : baker(owner) {}

    Baker& baker;
    LiveMap live;
    std::optional<RouteQuery> query;
    Level level;
    std::uint64_t revision = 0;
    bool baked = false;
    BakeResults last; ///< Its answers hold until the map changes.

    bool outdated() const { return baker.stopping_ || baker.revision_ != revision; }

    void post(std::function<void()> call) const {
        QMetaObject::invokeMethod(&baker, std::move(call), Qt::QueuedConnection);
    }

    /// Passes on whole percents only.
    LiveMap::Progress progressTo(std::optional<double> Baker::* which) const {
        return [owner = &baker, which, percent = -1](double share) mutable {
            if (const int now = static_cast<int>(share * 100); std::exchange(percent, now) != now)
                owner->reportProgress(which, share);
            return !owner->stopping_;
        };
    }

    void bake() {
        BakeResults results{revision};
        try {
            baked = false;
            const LiveMap::Update update = live.update(level, progressTo(&Baker::bakeProgress_));
            baked = true;
            if (update != LiveMap::Update::Nothing)
                last = {};
            if (update == LiveMap::Update::Baked)
                query.emplace(live.map());
            if (!answer(results))
                return;
            results.memory = live.map().memory();
        } catch (const std::exception& error) {
            results.answers.clear();
            results.routes.clear();
            results.error = QString::fromUtf8(error.what());
        }
        last = results;
        post([owner = &baker, results] {
            owner->results_ = results;
            owner->bakeProgress_.reset();
            emit owner->resultsChanged();
        });
    }

    bool answer(BakeResults& results) {
        const QDeadlineTimer grace(kSearchGrace);
        const auto abandoned = [&] { return baker.stopping_ || (outdated() && grace.hasExpired()); };
        results.routes = level.routes;
        for (const Route& route : level.routes) {
            const auto known = std::ranges::find(last.routes, route);
            std::optional<RouteResult> result =
                known != last.routes.end()
                    ? last.answers[static_cast<std::size_t>(known - last.routes.begin())]
                    : query->run(level, route, abandoned);
            if (!result || abandoned())
                return false;
            results.answers.push_back(std::move(*result));
        }
        return true;
    }

    void runJob(const std::shared_ptr<Job>& job) const {
        const auto abandoned = [&] { return outdated() || job->replaced; };
        if (!baked || abandoned())
            return;
        try {
            const std::function<void()> done = job->task({level, live.map(), revision, abandoned});
            post([job, done, owner = &baker, asked = revision] {
                if (job->owner && !job->replaced && owner->revision_ == asked)
                    done();
            });
        } catch (const std::exception& error) {
            qWarning("A background job failed: %s", error.what());
        }
    }

    void startIndexing() {
        live.startIndexing(progressTo(&Baker::indexProgress_), [this](bool built) {
            baker.reportProgress(&Baker::indexProgress_, std::nullopt);
            if (!built)
                return;
            post([owner = &baker, memory = live.map().memory()] {
                owner->results_.memory = memory;
                emit owner->resultsChanged();
            });
        });
    }
};

Baker::Baker() : thread_([this] { run(); }) {}

Baker::~Baker() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Baker::setLevel(const Level& level, std::uint64_t revision) {
    {
        const std::scoped_lock lock(mutex_);
        pending_ = level;
        revision_ = revision;
        queue_.clear();
    }
    wake_.notify_one();
}

void Baker::enqueue(QObject* owner, Task task) {
    std::erase_if(latestJobs_, [&](const std::shared_ptr<Job>& job) {
        job->replaced = !job->owner || job->owner == owner;
        return job->replaced.load();
    });
    const std::shared_ptr<Job> job = latestJobs_.emplace_back(std::make_shared<Job>());
    job->owner = owner;
    job->task = std::move(task);
    {
        const std::scoped_lock lock(mutex_);
        queue_.push_back(job);
    }
    wake_.notify_one();
}

void Baker::reportProgress(std::optional<double> Baker::* which, std::optional<double> share) {
    const auto report = [this, which, share] {
        this->*which = share;
        emit progressChanged();
    };
    QMetaObject::invokeMethod(this, report, Qt::QueuedConnection);
}

void Baker::run() {
    auto owned = std::make_shared<Worker>(*this);
    Worker& worker = *owned;
    const auto hasWork = [this] { return stopping_ || pending_ || !queue_.empty(); };
    while (!stopping_) {
        std::unique_lock lock(mutex_);
        if (worker.baked && worker.live.wantsIndex() && !wake_.wait_for(lock, kPauseBeforeIndex, hasWork))
            worker.startIndexing();
        wake_.wait(lock, hasWork);
        if (pending_) {
            worker.level = *std::exchange(pending_, std::nullopt);
            worker.revision = revision_;
            lock.unlock();
            worker.bake();
        } else if (!queue_.empty()) {
            const std::shared_ptr<Job> job = queue_.front();
            queue_.erase(queue_.begin());
            lock.unlock();
            worker.runJob(job);
        }
    }
    // Freeing a large map takes a while, and whoever closes the level need not wait for it.
    worker.live.stopIndexing();
    backgroundPool()->start([last = std::move(owned)] {});
}

} // namespace waypaint
