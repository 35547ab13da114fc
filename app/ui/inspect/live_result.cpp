#include "ui/inspect/live_result.h"

#include "level/user_error.h"
#include "ui/editor.h"

namespace waypaint {
namespace {

constexpr std::chrono::milliseconds kQuickJob{8};
constexpr int kJobGraceMs = 16;
constexpr std::chrono::milliseconds kPauseBeforeJob{180};

struct JobOutcome {
    std::shared_ptr<const void> result;
    QString error;
    bool quick = false;
};

/// Without what is only a matter of showing, locking or tracing.
Level bareLevel(Level level) {
    level.wallsView = level.terrainView = level.objectsView = {};
    for (CostLayer& layer : level.layers)
        layer.view = {};
    level.reference.reset();
    return level;
}

template <class Task> JobOutcome attemptJob(const Task& task, AnalysisContext& context) {
    const Scheduler::TimePoint start = scheduler().now();
    JobOutcome outcome;
    try {
        context.poll();
        outcome.result = task(context);
    } catch (const UserError& error) {
        outcome.error = QString::fromUtf8(error.what());
    } catch (const std::bad_alloc&) {
        outcome.error = LiveJob::tr("there is not enough memory");
    } catch (const Abandoned&) {
        outcome.error = LiveJob::tr("it was stopped");
    }
    outcome.quick = scheduler().now() - start < kQuickJob;
    return outcome;
}

} // namespace

LiveJob::LiveJob(Editor& editor, std::function<Task()> plan) : editor_(editor), plan_(std::move(plan)) {
    grace_.setSingleShot(true);
    connect(&grace_, &QTimer::timeout, this, &LiveJob::changed);
    connect(&editor.workspace(), &Workspace::switched, this, &LiveJob::reset);
    connect(&editor.workspace(), &Workspace::changed, this, &LiveJob::followLevel);
    job_.startAfter({}, [this] { submit(); });
}

// Others may hear of an edit, or of another tab, before this does.
bool LiveJob::isCurrent() const {
    return current_ && document_ == &editor_.document() && revision_ == editor_.document().revision();
}

void LiveJob::restart() { outdate(false); }

void LiveJob::reset() {
    const auto old = std::exchange(result_, nullptr); // Views may read it until they hear of the change.
    error_.clear();
    quick_ = false;
    outdate(false);
}

void LiveJob::followLevel() {
    const Document& document = editor_.document();
    if (std::exchange(revision_, document.revision()) == document.revision())
        return;
    const auto stillHolds = [&] {
        if (!plan_())
            return result_ == nullptr && error_.isEmpty();
        return bareLevel(level_) == bareLevel(document.level()) ||
               (holds_ && holds_(level_, document.level()));
    };
    if (current_ && stillHolds())
        return;
    outdate(!quick_);
}

void LiveJob::outdate(bool waitForPause) {
    revision_ = editor_.document().revision();
    job_.startAfter(waitForPause ? kPauseBeforeJob : std::chrono::milliseconds(), [this] { submit(); });
    if (std::exchange(current_, false) && quick_)
        grace_.start(kJobGraceMs);
    else if (!quick_)
        grace_.stop();
    if (!grace_.isActive())
        emit changed();
}

void LiveJob::submit() {
    const auto accept = [this](JobOutcome outcome) {
        result_.swap(outcome.result);
        error_ = outcome.error;
        quick_ = outcome.quick;
        current_ = true;
        grace_.stop();
        emit changed();
    };
    document_ = &editor_.document();
    revision_ = document_->revision();
    const Task task = plan_();
    if (!task) {
        level_ = Level();
        return accept({});
    }
    level_ = editor_.document().level();
    if (ownStrand_) {
        const auto workApart = [task, level = level_](const std::stop_token& stop) {
            AnalysisContext context(level, [&] { return stop.stop_requested(); });
            return attemptJob(task, context);
        };
        return job_.start(workApart, accept, {ownStrand_});
    }
    const auto work = [task](const BakedLevel& baked) {
        AnalysisContext context(baked.level, baked.map, baked.abandoned);
        return attemptJob(task, context);
    };
    editor_.document().baker().submit(job_, work, accept);
}

} // namespace waypaint
