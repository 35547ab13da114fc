#include "ui/inspect/live_result.h"

#include "level/user_error.h"
#include "ui/editor.h"

#include <QElapsedTimer>

namespace waypaint {
namespace {

constexpr int kQuickJobMs = 8;
constexpr int kJobGraceMs = 16;
constexpr int kPauseBeforeJobMs = 180;

struct JobOutcome {
    std::shared_ptr<const void> result;
    QString error;
    qint64 milliseconds = 0;
};

/// Without what is only a matter of showing, locking or tracing.
Level bareLevel(Level level) {
    level.wallsView = level.terrainView = level.objectsView = {};
    for (CostLayer& layer : level.layers)
        layer.view = {};
    level.reference.reset();
    return level;
}

template <class Task> JobOutcome attemptJob(const Task& task, Scene& scene) {
    QElapsedTimer clock;
    clock.start();
    JobOutcome outcome;
    try {
        scene.poll();
        outcome.result = task(scene);
    } catch (const UserError& error) {
        outcome.error = QString::fromUtf8(error.what());
    } catch (const std::bad_alloc&) {
        outcome.error = LiveJob::tr("there is not enough memory");
    } catch (const Abandoned&) {
        outcome.error = LiveJob::tr("it was stopped");
    }
    outcome.milliseconds = clock.elapsed();
    return outcome;
}

} // namespace

LiveJob::LiveJob(Editor& editor, std::function<Task()> plan) : editor_(editor), plan_(std::move(plan)) {
    thread_.setMaxThreadCount(1);
    start_.setSingleShot(true);
    grace_.setSingleShot(true);
    connect(&start_, &QTimer::timeout, this, &LiveJob::submit);
    connect(&grace_, &QTimer::timeout, this, &LiveJob::changed);
    connect(&editor.workspace(), &Workspace::switched, this, &LiveJob::reset);
    connect(&editor.workspace(), &Workspace::changed, this, &LiveJob::followLevel);
    start_.start(0);
}

LiveJob::~LiveJob() {
    ++ticket_;
    thread_.waitForDone();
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
    ++ticket_;
    revision_ = editor_.document().revision();
    start_.start(waitForPause ? kPauseBeforeJobMs : 0);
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
        current_ = true;
        grace_.stop();
        emit changed();
    };
    const Task task = plan_();
    if (!task) {
        editor_.document().baker().withdraw(this);
        quick_ = false;
        level_ = Level();
        return accept({});
    }
    level_ = editor_.document().level();
    const auto done = [this, accept, ticket = ticket_.load()](JobOutcome outcome) {
        if (ticket != ticket_)
            return;
        quick_ = outcome.milliseconds < kQuickJobMs;
        accept(std::move(outcome));
    };
    if (apart_) {
        return thread_.start([this, task, done, level = level_, ticket = ticket_.load()] {
            Scene scene(level, [&] { return ticket != ticket_; });
            QMetaObject::invokeMethod(
                this, [done, outcome = attemptJob(task, scene)] { done(outcome); }, Qt::QueuedConnection);
        });
    }
    const auto work = [task](const BakedLevel& baked) {
        Scene scene(baked.level, baked.map, baked.abandoned);
        return attemptJob(task, scene);
    };
    editor_.document().baker().submit(this, work, done);
}

} // namespace waypaint
