#include "document/baker.h"

#include "document/bake_worker.h"
#include "level/parts.h"

namespace waypaint {

Baker::Baker() {
    const auto takeResults = [this](const std::shared_ptr<const BakeResults>& results) {
        results_ = results;
        leastState_ = results->leastState();
        bakeProgress_.reset();
        emit resultsChanged();
    };
    const auto progressIn = [this](std::optional<double>* progress) {
        return [this, progress](std::optional<double> share) {
            *progress = share;
            emit progressChanged();
        };
    };
    worker_ = std::make_shared<BakeWorker>(strand_, BakeWorker::Listener{closed_.get_token(), takeResults,
                                                                         progressIn(&bakeProgress_),
                                                                         progressIn(&indexProgress_)});
}

Baker::~Baker() {
    outdated_.request_stop();
    closed_.request_stop();
    // Freeing a large map takes a while, and whoever closes the level need not wait.
    scheduler().submit({}, [last = std::move(worker_)] {}, {strand_});
}

void Baker::setLevel(const Level& level, std::uint64_t revision, int firstRoute) {
    revision_ = revision;
    std::exchange(outdated_, {}).request_stop();
    BakeWorker::Request request{level, revision, firstRoute, outdated_.get_token()};
    scheduler().submit(outdated_.get_token(),
                       [worker = worker_, latest = std::move(request)] { worker->bake(latest); }, {strand_});
}

const RouteResult* Baker::currentAnswer(int route) const {
    const bool known = results_->revision == revision_ && route < countOf(results_->states) &&
                       itemAt(results_->states, route) >= BakeResults::State::Current;
    return known ? &itemAt(results_->answers, route) : nullptr;
}

void Baker::startJob(Job& job, const std::function<std::function<void()>(const BakedLevel&)>& work) {
    const std::stop_token outdated = outdated_.get_token();
    const auto run = [work, outdated, worker = worker_](const std::stop_token& stop) {
        const auto abandoned = [&] { return outdated.stop_requested() || stop.stop_requested(); };
        if (abandoned() || worker->map() == nullptr)
            return std::function<void()>();
        return work({worker->level(), *worker->map(), worker->mapNumber(), abandoned});
    };
    const auto deliver = [outdated](const std::function<void()>& done) {
        if (done && !outdated.stop_requested())
            done();
    };
    job.start(run, deliver, {strand_});
}

} // namespace waypaint
