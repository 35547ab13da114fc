#pragma once

#include "document/background.h"
#include "document/bake_results.h"

#include <QObject>

namespace waypaint {

class BakeWorker;

/// What a background job works on. It is valid until the job returns.
struct BakedLevel {
    const Level& level;
    const navlib::NavMap& map;
    std::uint64_t mapNumber; ///< Stays while edits patch the map, and changes when one is baked afresh.
    /// True once the result is no longer wanted. Long work should ask now and then, and return.
    std::function<bool()> abandoned;
};

/// Bakes a level and answers its routes in the background, always for the latest revision.
/// All its functions and signals belong to the main thread.
class Baker : public QObject {
    Q_OBJECT

public:
    Baker();
    /// Does not wait for the work in hand.
    ~Baker() override;

    /// The route at `firstRoute`, if there is one, is answered before the others.
    void setLevel(const Level& level, std::uint64_t revision, int firstRoute = -1);

    const BakeResults& results() const { return *results_; }
    /// Whether `results` belong to the latest revision, and answer all its routes.
    bool isCurrent() const { return hasReached(BakeResults::State::Current); }
    /// Whether their paths are also the very ones that a game gets, which they become after a pause.
    bool isFinal() const { return hasReached(BakeResults::State::Final); }
    /// The answer for the latest revision, which may come before the other routes'. Null until then.
    const RouteResult* currentAnswer(int route) const;
    const navlib::MemoryUse& memory() const { return results_->memory; }
    /// The share done of a full bake, and of building the index, while they run.
    std::optional<double> bakeProgress() const { return bakeProgress_; }
    std::optional<double> indexProgress() const { return indexProgress_; }

    /// Starts the job: `work(const BakedLevel&)` runs after the routes of the latest revision, and then
    /// `done(result)`. That is left out if the level changes first, or cannot be baked.
    template <class Work, class Done> void submit(Job& job, const Work& work, const Done& done) {
        startJob(job, [=](const BakedLevel& baked) -> std::function<void()> {
            auto result = std::make_shared<decltype(work(baked))>(work(baked));
            return [=] { done(std::move(*result)); };
        });
    }

signals:
    void resultsChanged();
    void progressChanged();

private:
    bool hasReached(BakeResults::State state) const {
        return results_->revision == revision_ && leastState_ >= state;
    }
    /// `work` returns what to call on the main thread.
    void startJob(Job& job, const std::function<std::function<void()>(const BakedLevel&)>& work);

    std::shared_ptr<const BakeResults> results_ = std::make_shared<BakeResults>();
    BakeResults::State leastState_ = BakeResults::State::Unanswered; ///< Of `results_`.
    std::optional<double> bakeProgress_;
    std::optional<double> indexProgress_;
    std::uint64_t revision_ = 0;
    std::stop_source outdated_; ///< Stopped, and replaced, by the next revision.
    std::stop_source closed_;
    std::shared_ptr<Strand> strand_ = std::make_shared<Strand>();
    std::shared_ptr<BakeWorker> worker_;
};

} // namespace waypaint
