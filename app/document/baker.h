#pragma once

#include "document/bake_results.h"

#include <QObject>
#include <QPointer>

#include <atomic>

namespace waypaint {

class BakeThread;

/// What a background job works on. It is valid until the job returns.
struct BakedLevel {
    const Level& level;
    const navlib::NavMap& map;
    /// True once the result is no longer wanted. Long work should ask now and then, and return.
    std::function<bool()> abandoned;
};

/// Bakes a level and answers its routes on a thread of its own, always for the latest revision.
/// All its functions and signals belong to the thread that made it.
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
    bool isCurrent() const { return results_->revision == revision_ && complete_; }
    /// The answer for the latest revision, which may come before the other routes'. Null until then.
    const RouteResult* currentAnswer(int route) const;
    const navlib::MemoryUse& memory() const { return memory_; }
    /// The share done of a full bake, and of building the index, while they run.
    std::optional<double> bakeProgress() const { return bakeProgress_; }
    std::optional<double> indexProgress() const { return indexProgress_; }

    /// Runs `work(const BakedLevel&)` on the baker's thread, after the routes of the latest revision, and
    /// then `done(result)` on this one. `work` must use only what it captured by value.
    /// The job is dropped, without `done`, when its owner submits another or is destroyed, when the level
    /// changes before the job has ended, and when `work` throws.
    template <class Work, class Done> void submit(QObject* owner, const Work& work, const Done& done) {
        enqueue(owner, [=](const BakedLevel& baked) -> std::function<void()> {
            auto result = std::make_shared<decltype(work(baked))>(work(baked));
            return [=] { done(std::move(*result)); };
        });
    }
    /// Drops the owner's job.
    void withdraw(const QObject* owner);

signals:
    void resultsChanged();
    void progressChanged();

private:
    using Task = std::function<std::function<void()>(const BakedLevel&)>;
    struct Ticket {
        QPointer<QObject> owner;
        std::shared_ptr<std::atomic<bool>> withdrawn;
    };

    void enqueue(QObject* owner, Task task);

    std::shared_ptr<const BakeResults> results_ = std::make_shared<BakeResults>();
    bool complete_ = false;
    navlib::MemoryUse memory_;
    std::optional<double> bakeProgress_;
    std::optional<double> indexProgress_;
    std::uint64_t revision_ = 0;
    std::vector<Ticket> tickets_; ///< Of each owner's latest job.
    std::shared_ptr<BakeThread> thread_;
};

} // namespace waypaint
