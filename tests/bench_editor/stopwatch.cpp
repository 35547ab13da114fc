#include "stopwatch.h"

#include <cstdio>

namespace waypaint {

Stopwatch::Stopwatch(QRegularExpression wanted) : wanted_(std::move(wanted)) {
    canvas().installEventFilter(this);
    sinceBeat_.start();
    connect(&heartbeat_, &QTimer::timeout, this,
            [this] { longestStall_ = std::max(longestStall_, sinceBeat_.restart()); });
    heartbeat_.setTimerType(Qt::PreciseTimer);
    heartbeat_.start(2);
}

bool Stopwatch::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Paint) {
        painted_ = true;
        paintedCurrent_ = ui.document().baker().isCurrent();
    }
    return false;
}

double Stopwatch::timed(const std::function<void()>& work) {
    QElapsedTimer clock;
    clock.start();
    sinceBeat_.start();
    work();
    longestStall_ = std::max(longestStall_, sinceBeat_.elapsed());
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

void Stopwatch::once(const QString& name, const std::function<void()>& work) {
    longestStall_ = 0;
    const double time = timed(work);
    std::printf("  %-26s %7.0f ms, blocked %4lld ms\n", qPrintable(name), time, longestStall_);
    std::ignore = std::fflush(stdout);
}

void Stopwatch::frames(const QString& name, bool withRoutes, const std::function<void(int)>& send) {
    constexpr int kMostFrames = 200;
    const QDeadlineTimer enough(3000);
    std::vector<double> times;
    for (int step = 0; step < kMostFrames && !enough.hasExpired(); ++step) {
        // At 125 Hz at most, as a mouse's events come.
        const QDeadlineTimer next(8);
        times.push_back(timed([&] {
            send(step);
            awaitFrame(withRoutes);
        }));
        spin([&] { return next.hasExpired(); });
    }
    std::ranges::sort(times);
    std::printf("  %-26s %7.1f ms median, %6.1f ms at 99%%, of %zu frames\n", qPrintable(name),
                times[times.size() / 2], times[(times.size() * 99 - 1) / 100], times.size());
    std::ignore = std::fflush(stdout);
}

void Stopwatch::spin(const std::function<bool()>& until) {
    const QDeadlineTimer patience(60000);
    while (!until() && !patience.hasExpired())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void Stopwatch::awaitFrame(bool withRoutes) {
    spin([this] { return ui.document().runningEdit().isEmpty(); });
    painted_ = paintedCurrent_ = false;
    canvas().requestFrame();
    spin([&] { return withRoutes ? paintedCurrent_ : painted_; });
}

void Stopwatch::awaitPanels() {
    QList<QPointer<QLabel>> labels;
    for (const auto* dock : ui.editor.findChildren<QDockWidget*>())
        std::ranges::copy(dock->findChildren<QLabel*>(), std::back_inserter(labels));
    const auto isBusy = [](const QLabel* label) {
        return label != nullptr && label->text().endsWith("…") && !label->visibleRegion().isEmpty();
    };
    awaitFrame(true);
    // A panel hears that it is shown, and says that it is busy, a moment later.
    const QDeadlineTimer soon(20);
    spin([&] { return soon.hasExpired() && std::ranges::none_of(labels, isBusy); });
    awaitFrame(true);
}

void Stopwatch::awaitRest() {
    awaitFrame(true);
    spin([&] { return ui.document().baker().isFinal(); });
}

} // namespace waypaint
