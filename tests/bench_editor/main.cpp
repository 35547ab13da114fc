// Times the real window under real input events. Usage: bench_editor [LEVEL_OR_MAP...]
// Without files, it makes a 512 x 512 and a 4096 x 4096 level.
#include "formats/level_file.h"
#include "tools/shapes.h"
#include "ui/desk.h"

#include <cstdio>
#include <ctime>
#include <random>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace waypaint {
namespace {

/// Scattered buildings and patches of terrain under a sun.
Level townLevel(int side) {
    Level level = starterLevel(side, side);
    std::mt19937 random(1);
    const auto below = [&](int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); };
    for (int count = 0; count < side * side / 900; ++count) {
        level.terrain.fill({below(side), below(side), 4 + below(30), 4 + below(30)},
                           static_cast<std::uint8_t>(below(4)));
        level.walls.fill({below(side), below(side), 2 + below(20), 2 + below(20)}, 1);
    }
    level.addLayer("Sunlight", 2).sun = Sun{};
    level.addLayer("Danger", 4);
    return level;
}

/// Between the open cells nearest to two opposite corners.
void addLongRoute(Level& level) {
    std::vector<Cell> diagonal = lineCells({}, {level.grid.width - 1, level.grid.height - 1});
    std::erase_if(diagonal, [&](Cell cell) { return level.walls.at(cell) != 0; });
    Route& route = level.routes.emplace_back();
    route.name = "Across";
    route.from = diagonal.at(diagonal.size() / 20);
    route.to = diagonal.at(diagonal.size() * 19 / 20);
}

double heapMegabytes() {
#ifdef __GLIBC__
    return static_cast<double>(mallinfo2().uordblks) / 1e6;
#else
    return 0;
#endif
}

/// The processor time of this thread, which other programs do not inflate. 0 where it is not known.
double threadMilliseconds() {
#ifdef CLOCK_THREAD_CPUTIME_ID
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
#else
    return 0;
#endif
}

class EditorBench : public QObject {
public:
    EditorBench() {
        canvas().installEventFilter(this);
        connect(&heartbeat_, &QTimer::timeout, this,
                [this] { longestStall_ = std::max(longestStall_, sinceBeat_.restart()); });
        heartbeat_.setTimerType(Qt::PreciseTimer);
        heartbeat_.start(2);
    }

    void run(const QString& path) {
        std::printf("\n%s\n", qPrintable(QFileInfo(path).fileName()));
        once("open", [&] {
            openFiles(desk_.editor, {path});
            awaitFrame(false);
        });
        if (desk_.level().routes.empty())
            desk_.document().edit("Route", addLongRoute);
        once("first route", [&] { awaitFrame(true); });
        const bool small = desk_.level().grid.cellCount() <= std::size_t{1} << 20;
        if (small) {
            once("index", [&] { awaitIndex(); });
            paint("brush move to route", 3, true);
        }
        for (const double zoom : {canvas().view().zoom, 0.75, 2.0, 6.0, 32.0}) {
            canvas().zoomTo(zoom);
            pan(QString("pan at %1 px").arg(zoom, 0, 'g', 2));
            paint(QString("paint at %1 px").arg(zoom, 0, 'g', 2), 16, false);
        }
        canvas().fit();
        frames("zoom", false, [&](int step) {
            QWheelEvent wheel(QPointF(500, 400), {}, {}, {0, step / 50 % 2 == 0 ? 60 : -60}, {}, {},
                              Qt::NoScrollPhase, false);
            QApplication::sendEvent(&canvas(), &wheel);
        });
        canvas().fit();
        once("save", [&] {
            saveTo(desk_.editor, desk_.editor.workspace().current(), ScratchSettings::file("saved.waylevel"));
        });
        once("select all, rotate", [&] { finish({"select-all", "rotate-right"}); });
        once("undo both", [&] { finish({"undo", "undo"}); });
        undoMemory();
        once("close", [&] { desk_.editor.workspace().remove(desk_.editor.workspace().currentIndex()); });
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint) {
            painted_ = true;
            paintedCurrent_ = desk_.document().baker().isCurrent();
        }
        return false;
    }

private:
    Canvas& canvas() const { return desk_.editor.canvas(); }

    static void spin(const std::function<bool()>& until) {
        while (!until())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }

    void awaitFrame(bool withRoutes) {
        painted_ = paintedCurrent_ = false;
        canvas().requestFrame();
        spin([&] { return withRoutes ? paintedCurrent_ : painted_; });
    }

    void awaitIndex() {
        const QDeadlineTimer pause(600);
        spin([&] { return pause.hasExpired() && !desk_.document().baker().indexProgress(); });
    }

    void finish(std::initializer_list<const char*> actions) {
        for (const char* id : actions) {
            desk_.editor.action(id)->trigger();
            spin([&] { return desk_.document().runningEdit().isEmpty(); });
            awaitFrame(false);
        }
    }

    /// Returns the milliseconds that the work takes, and measures the longest that the window is deaf.
    double timed(const std::function<void()>& work) {
        QElapsedTimer clock;
        clock.start();
        sinceBeat_.start();
        work();
        longestStall_ = std::max(longestStall_, sinceBeat_.elapsed());
        return static_cast<double>(clock.nsecsElapsed()) / 1e6;
    }

    void once(const char* name, const std::function<void()>& work) {
        longestStall_ = 0;
        const double time = timed(work);
        std::printf("  %-22s %7.0f ms, window blocked %lld ms at most\n", name, time, longestStall_);
    }

    /// From each event to the end of the frame that shows it. Events come at 125 Hz at most, as a mouse's do.
    void frames(const QString& name, bool withRoutes, const std::function<void(int)>& send) {
        std::vector<double> times;
        std::vector<double> busy;
        for (int step = 0; step < 200; ++step) {
            const QDeadlineTimer next(8);
            const double before = threadMilliseconds();
            times.push_back(timed([&] {
                send(step);
                awaitFrame(withRoutes);
            }));
            busy.push_back(threadMilliseconds() - before);
            spin([&] { return next.hasExpired(); });
        }
        std::ranges::sort(times);
        std::ranges::sort(busy);
        std::printf("  %-22s median %5.1f ms, 99%% %5.1f ms, worst %5.1f ms; processor 99%% %5.1f ms\n",
                    qPrintable(name), times[100], times[197], times.back(), busy[197]);
    }

    void dragAround(const QString& name, Qt::MouseButton button, bool withRoutes) {
        const auto place = [&](int step) {
            const QPointF offset(200 * std::sin(step * 0.05), 150 * std::sin(step * 0.035));
            return canvas().mapTo(&desk_.editor, canvas().rect().center() + offset.toPoint());
        };
        QWindow* window = desk_.editor.windowHandle();
        QTest::mousePress(window, button, {}, place(0));
        frames(name, withRoutes, [&](int step) {
            // Not through Qt Test, which would handle the paint too before it returns.
            QMouseEvent move(QEvent::MouseMove, place(step + 1), window->mapToGlobal(place(step + 1)),
                             Qt::NoButton, button, {});
            QApplication::sendEvent(window, &move);
        });
        QTest::mouseRelease(window, button, {}, place(200));
    }

    void pan(const QString& name) { dragAround(name, Qt::MiddleButton, false); }

    void paint(const QString& name, int size, bool withRoutes) {
        desk_.editor.changeSettings([=](ToolSettings& settings) { settings.size = size; });
        dragAround(name, Qt::LeftButton, withRoutes);
        finish({"undo"});
    }

    void undoMemory() {
        constexpr int kClicks = 200;
        const auto click = [&](int index) {
            desk_.drag({{desk_.level().grid.width * index / (kClicks + 1), desk_.level().grid.height / 3}});
        };
        desk_.editor.changeSettings([](ToolSettings& settings) { settings.size = 1; });
        // With no route, the baker is quiet and its memory stays as it is.
        desk_.document().edit("Clear", [](Level& level) { level.routes.clear(); });
        awaitFrame(true);
        const double before = heapMegabytes();
        const int steps = desk_.document().history().count();
        for (int index = 1; index <= kClicks; ++index)
            click(index);
        awaitFrame(true);
        std::printf("  %-22s %7.1f kB a click\n", "undo memory",
                    1000 * (heapMegabytes() - before) / (desk_.document().history().count() - steps));
    }

    Desk desk_;
    QTimer heartbeat_;
    QElapsedTimer sinceBeat_;
    qint64 longestStall_ = 0;
    bool painted_ = false;
    bool paintedCurrent_ = false;
};

} // namespace
} // namespace waypaint

int main(int argc, char** argv) {
    using namespace waypaint;
    const QApplication application(argc, argv);
    const ScratchSettings settings;
    QStringList paths = QApplication::arguments().mid(1);
    if (paths.isEmpty()) {
        for (const int side : {512, 4096}) {
            paths.append(ScratchSettings::file(QString("town-%1.waylevel").arg(side)));
            saveLevel(townLevel(side), paths.back());
        }
    }
    EditorBench bench;
    for (const QString& path : paths)
        bench.run(path);
}
