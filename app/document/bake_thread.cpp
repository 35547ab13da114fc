#include "document/bake_thread.h"

#include "document/background.h"
#include "level/parts.h"

#include <QThreadPool>

namespace waypaint {
namespace {

using namespace std::chrono_literals;
using BakeClock = std::chrono::steady_clock;

/// The index is built once the designer has paused for this long.
constexpr auto kPauseBeforeIndex = 400ms;
/// Searches go on for this long after they are outdated, so that a drag still shows routes on the way.
constexpr auto kSearchGrace = 40ms;
/// While routes are slow, those that are answered are shown this often.
constexpr auto kReportInterval = 200ms;
/// Patching the index is not felt below this.
constexpr auto kUnfeltPatch = 16ms;
/// Nor is it given up below this, since a map that is given up goes on taking the processor.
constexpr auto kLeastPatience = 500ms;

} // namespace

BakeThread::BakeThread() {
    moveToThread(nullptr); // It gets no events, so any thread may destroy it.
    thread_ = std::thread(&BakeThread::run, this);
}

BakeThread::~BakeThread() {
    stop();
    thread_.join();
    live_.stopIndexing();
}

void BakeThread::stop() {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    wake_.notify_one();
}

void BakeThread::setLevel(const Level& level, std::uint64_t revision, int firstRoute) {
    const std::scoped_lock lock(mutex_);
    pending_ = {level, revision, firstRoute};
    latest_ = revision;
    jobs_.clear();
    wake_.notify_one();
}

void BakeThread::enqueue(Job job) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    wake_.notify_one();
}

void BakeThread::run() {
    const auto hasWork = [this] { return stopping_ || pending_ || !jobs_.empty(); };
    while (!stopping_) {
        std::unique_lock lock(mutex_);
        if (baked_ && live_.wantsIndex() && !wake_.wait_for(lock, kPauseBeforeIndex, hasWork))
            startIndexing();
        wake_.wait(lock, hasWork);
        if (pending_) {
            request_ = *std::exchange(pending_, std::nullopt);
            lock.unlock();
            bake();
        } else if (!jobs_.empty()) {
            const Job job = std::move(jobs_.front());
            jobs_.pop_front();
            lock.unlock();
            if (baked_)
                job(request_.level, live_.map(), [this] { return isOutdated(); });
        }
    }
}

void BakeThread::bake() {
    try {
        updateMap();
        answerRoutes();
    } catch (const std::exception& error) {
        results_.revision = request_.revision;
        results_.carryOver({}, true);
        results_.error = QString::fromUtf8(error.what());
    }
    report();
}

void BakeThread::updateMap() {
    if (!indexIsBurden_.hasExpired())
        live_.dropIndex();
    baked_ = false;
    const Milliseconds searches = searchTime_ * countOf(request_.level.routes);
    const BakeClock::time_point start = BakeClock::now();
    const LiveMap::Update update =
        live_.update(request_.level, progressTo(&BakeThread::bakeProgressed), kLeastPatience + searches);
    const Milliseconds taken = BakeClock::now() - start;
    baked_ = true;
    // On wide open ground, patching the index can take far longer than the searches that it saves.
    if (live_.hasIndex() && taken > kUnfeltPatch + 2 * searches)
        indexIsBurden_.setRemainingTime(kPauseBeforeIndex);
    if (update == LiveMap::Update::Baked) {
        backgroundPool()->start([old = std::exchange(query_, std::make_shared<RouteQuery>(
                                                                 live_.map()))]() mutable { old.reset(); });
        emit bakeProgressed(std::nullopt);
    }
    results_.revision = request_.revision;
    results_.error.clear();
    results_.carryOver(request_.level.routes, update != LiveMap::Update::Nothing);
}

void BakeThread::answerRoutes() {
    const QDeadlineTimer grace(kSearchGrace);
    const QDeadlineTimer pause(kPauseBeforeIndex);
    QDeadlineTimer nextReport(kSearchGrace);
    const auto abandoned = [&] { return stopping_ || (isOutdated() && grace.hasExpired()); };
    Milliseconds searching{0};
    int searches = 0;
    const auto answer = [&](int index) {
        if (itemAt(results_.states, index) == BakeResults::State::Current)
            return true;
        // Hundreds of routes are done sooner with the index than without, its making included.
        if (searches > 1 && pause.hasExpired() && live_.wantsIndex())
            startIndexing();
        if (searches > 0 && nextReport.hasExpired()) {
            report();
            nextReport.setRemainingTime(kReportInterval);
        }
        const BakeClock::time_point start = BakeClock::now();
        std::optional<RouteResult> result =
            query_->run(request_.level, itemAt(results_.routes, index), abandoned);
        if (!result)
            return false;
        itemAt(results_.answers, index) = std::move(*result);
        itemAt(results_.states, index) = BakeResults::State::Current;
        searching += BakeClock::now() - start;
        ++searches;
        if (!live_.hasIndex())
            searchTime_ = searching / searches;
        return true;
    };
    const int count = countOf(results_.routes);
    if (exists(request_.level, {Part::Kind::Route, request_.firstRoute}) && !answer(request_.firstRoute))
        return;
    for (int done = 0; done < count && !abandoned(); ++done) {
        nextRoute_ %= count;
        if (!answer(nextRoute_++))
            return;
    }
}

void BakeThread::report() {
    if (baked_)
        results_.memory = live_.map().memory();
    emit answered(std::make_shared<const BakeResults>(results_));
}

void BakeThread::startIndexing() {
    emit indexProgressed(0);
    live_.startIndexing(progressTo(&BakeThread::indexProgressed), [this](bool built) {
        emit indexProgressed(std::nullopt);
        if (built)
            emit indexed(live_.map().memory());
    });
}

/// Passes on whole percents only.
LiveMap::Progress BakeThread::progressTo(void (BakeThread::*signal)(std::optional<double>)) {
    return [this, signal, percent = -1](double share) mutable {
        if (const int now = static_cast<int>(share * 100); std::exchange(percent, now) != now)
            (this->*signal)(share);
        return !stopping_;
    };
}

} // namespace waypaint
