#include "document/bake_worker.h"

#include "document/background.h"
#include "level/parts.h"
#include "level/user_error.h"

#include <QtGlobal>

namespace waypaint {
namespace {

/// Searches go on for this long after they are outdated, so that a drag still shows routes on the way.
constexpr std::chrono::milliseconds kSearchGrace{40};
/// While routes are slow, those that are answered are shown this often.
constexpr std::chrono::milliseconds kReportInterval{200};

void postProgress(const std::stop_token& closed, const BakeWorker::Progress& hear,
                  std::optional<double> share) {
    scheduler().post(closed, [hear, share] { hear(share); });
}

/// Passes on whole percents only, and cancels once either token is stopped.
LiveMap::Progress progressTo(const BakeWorker::Progress& hear, const std::stop_token& closed,
                             const std::stop_token& cancelled = {}) {
    return [=, percent = -1](double share) mutable {
        if (const int now = static_cast<int>(share * 100); std::exchange(percent, now) != now)
            postProgress(closed, hear, share);
        return !closed.stop_requested() && !cancelled.stop_requested();
    };
}

/// False if the map changed first, or the level was closed.
bool buildIndex(navlib::NavMap& map, const BakeWorker::Listener& listener, const std::stop_token& changed) {
    const LiveMap::Progress progress = progressTo(listener.indexing, listener.closed, changed);
    bool built = false;
    try {
        // One thread leaves a processor to the designer. No edit, however wide, is to wait for the index.
        built =
            progress(0) &&
            map.rebuildIndex({.threads = 1, .expectUpdates = true, .progress = progress, .updateWork = 0});
    } catch (const std::bad_alloc&) {
        qWarning("There is not enough memory for the index.");
    }
    postProgress(listener.closed, listener.indexing, std::nullopt);
    return built;
}

/// Patches the index a step at a time, so that the strand's other tasks get their turns in between.
void catchUpWhileIdle(const std::shared_ptr<navlib::NavMap>& map, const std::stop_token& outdated,
                      const std::shared_ptr<Strand>& strand) {
    const auto step = [=] {
        try {
            if (const auto state = map->catchUp(); state.ok() && *state == navlib::IndexState::Behind)
                catchUpWhileIdle(map, outdated, strand);
        } catch (const std::bad_alloc&) {
            qWarning("There is not enough memory to patch the index.");
        }
    };
    scheduler().submit(outdated, step, {strand});
}

} // namespace

void BakeWorker::bake(const Request& request) {
    request_ = request;
    results_.revision = request.revision;
    runAndReport([this] {
        updateMap();
        // A drag is never idle, so the index gets its work now: a fraction of what one search would take.
        const auto share = static_cast<int>(request_.level.grid.cellCount() / 256);
        orThrow(live_.map()->catchUp(std::max(navlib::kDefaultUpdateWork, share)));
        answerRoutes();
    });
    if (query_)
        catchUpWhileIdle(live_.map(), request.outdated, strand_);
}

void BakeWorker::updateMap() {
    std::unique_ptr<RouteQuery> query = std::move(query_);
    const LiveMap::Update update =
        live_.update(request_.level, progressTo(listener_.baking, listener_.closed));
    if (update == LiveMap::Update::Baked) {
        ++bakes_;
        postProgress(listener_.closed, listener_.baking, std::nullopt);
    }
    if (update == LiveMap::Update::Baked || !query)
        query = std::make_unique<RouteQuery>(*live_.map());
    query_ = std::move(query);
    results_.error.clear();
    results_.sightLayers = live_.level().layers;
    std::erase_if(results_.sightLayers, [](const CostLayer& layer) { return !layer.sight; });
    results_.carryOver(request_.level.routes, update != LiveMap::Update::Nothing);
    if (update != LiveMap::Update::Nothing)
        scheduleIndex();
}

// A patched index gives the right costs, but only a fresh one chooses among equal paths as a game does.
void BakeWorker::scheduleIndex() {
    indexed_ = false;
    const std::stop_token changed = live_.changeToken();
    const auto answerAgain = [weak = weak_from_this()] {
        const std::shared_ptr<BakeWorker> self = weak.lock();
        if (!self)
            return;
        self->indexed_ = true;
        if (self->query_)
            self->runAndReport([&] { self->answerRoutes(); });
    };
    // Off the strand, since routes and analyses go on meanwhile.
    const auto build = [changed, answerAgain, map = live_.map(), listener = listener_, strand = strand_] {
        if (buildIndex(*map, listener, changed))
            scheduler().submit(changed, answerAgain, {strand});
    };
    scheduler().submit(changed, build, {.delay = kPauseBeforeIndex});
}

void BakeWorker::answerRoutes() {
    const BakeResults::State wanted = indexed_ ? BakeResults::State::Final : BakeResults::State::Current;
    const Scheduler::TimePoint graceEnds = scheduler().now() + kSearchGrace;
    Scheduler::TimePoint nextReport = graceEnds;
    const auto abandoned = [&] {
        return listener_.closed.stop_requested() ||
               (request_.outdated.stop_requested() && scheduler().now() >= graceEnds);
    };
    const auto answer = [&](int index) {
        if (itemAt(results_.states, index) >= wanted)
            return true;
        if (scheduler().now() >= nextReport) {
            report();
            nextReport = scheduler().now() + kReportInterval;
        }
        std::optional<RouteResult> result =
            query_->run(request_.level, itemAt(results_.routes, index), abandoned);
        if (!result)
            return false;
        itemAt(results_.answers, index) = std::move(*result);
        itemAt(results_.states, index) = wanted;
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

void BakeWorker::runAndReport(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        query_.reset();
        results_.carryOver({}, true);
        results_.error = QString::fromUtf8(error.what());
    }
    report();
}

void BakeWorker::report() {
    if (query_)
        results_.memory = live_.map()->memory();
    scheduler().post(listener_.closed,
                     [hear = listener_.answered, results = std::make_shared<const BakeResults>(results_)] {
                         hear(results);
                     });
}

} // namespace waypaint
