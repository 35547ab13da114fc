// Times the inspection panels in the real window. Usage: bench_inspect [LEVEL_OR_MAP]
// Without a file, it makes a 1024 x 1024 cave. The level gets 50 routes and a sunlit layer.
#include "analysis/scene.h"
#include "support/random_world.h"
#include "ui/desk.h"

#include <cstdio>

namespace waypaint {
namespace {

constexpr int kBenchRoutes = 50;

Level caveLevel(int side) {
    Level level = starterLevel(side, side);
    testing::Dice dice(7);
    for (int rock = 0; rock < side * side / 1500; ++rock)
        level.walls.fill(dice.area(level.grid, 36), 1);
    return level;
}

/// Routes between markers that are joined to the level's largest part. The first spans it.
void addBenchRoutes(Level& level) {
    const navlib::NavMap map = bakeUnindexed(level);
    navlib::Query query(map);
    testing::Dice dice(1);
    std::map<int, std::vector<Cell>> byRegion;
    for (const Cell cell : dice.cells(level.grid, 4000))
        byRegion[query.inspect(cell).region].push_back(cell);
    byRegion.erase(-1);
    std::vector<Cell> cells =
        std::ranges::max_element(byRegion, {}, [](const auto& entry) { return entry.second.size(); })->second;
    const auto [first, last] = std::ranges::minmax(cells, {}, [](Cell cell) { return cell.x + cell.y; });
    cells.insert(cells.begin(), {first, last});
    for (std::size_t index = 0; index < kBenchRoutes; ++index) {
        const std::string name = std::to_string(index + 1);
        level.routes.push_back({.name = name,
                                .from = cells.at(2 * index),
                                .to = cells.at(2 * index + 1),
                                .assertions = {{Assertion::Kind::CostAtMost, {}, 900}}});
        if (index < 10) {
            level.markers.push_back({"Spawn " + name, "spawn", cells[2 * index]});
            level.markers.push_back({"Loot " + name, "loot", cells[2 * index + 1]});
        }
    }
    level.addLayer("Sunlight", 2).sun = Sun{};
}

class InspectBench {
public:
    void run(const QString& path) {
        if (path.isEmpty())
            desk_.editor.workspace().add(caveLevel(1024));
        else
            openFiles(desk_.editor, {path});
        desk_.document().edit("Routes", addBenchRoutes);
        desk_.editor.changeSettings([](ToolSettings& settings) { settings.size = 3; });
        std::printf("%-18s %9s %28s %12s\n", "", "result", "frame: median, 99%, worst", "then current");
        measure("routes alone", "inspect-problems");
        for (const char* overlay : {"cost", "clearance", "flow"})
            measure(overlay, QString("overlay-") + overlay);
        desk_.editor.action("overlay-traffic")->trigger();
        choose("Overlay's start", "Any 'spawn'");
        choose("Overlay's goal", "Any 'loot'");
        desk_.editor.action("overlay-none")->trigger();
        measure("traffic, 100 pairs", "overlay-traffic");
        desk_.editor.action("overlay-none")->trigger();
        measure("why, with flips", "inspect-why");
        measure("search", "inspect-search");
        scrub();
    }

private:
    void choose(const QString& name, const QString& item) const {
        auto* box = desk_.control<QComboBox>(name);
        box->setCurrentText(item);
        emit box->activated(box->currentIndex());
    }

    /// Milliseconds until the routes and every analysis are current.
    double settle() const {
        QElapsedTimer clock;
        clock.start();
        const auto isBusy = [](const QLabel* label) {
            return label->isVisible() && label->text().endsWith("…");
        };
        do
            QTest::qWait(2);
        while (!desk_.document().baker().isCurrent() ||
               std::ranges::any_of(desk_.editor.findChildren<QLabel*>(), isBusy));
        return static_cast<double>(clock.elapsed());
    }

    void rest() const {
        settle();
        QTest::qWait(700);
        while (desk_.document().baker().indexProgress())
            QTest::qWait(20);
    }

    /// Each input, all that it queues for the window's thread, and a whole repaint of the canvas.
    QString frames(const std::function<void(int)>& input) const {
        std::vector<double> times;
        for (int frame = 0; frame < 101; ++frame) {
            QElapsedTimer clock;
            clock.start();
            input(frame);
            desk_.editor.canvas().update();
            QApplication::processEvents();
            times.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
            QThread::msleep(static_cast<unsigned long>(std::max(16 - clock.elapsed(), qint64{0})));
        }
        std::ranges::sort(times);
        return QString::asprintf("%7.1f %7.1f %7.1f ms", times[50], times[99], times.back());
    }

    void measure(const char* name, const QString& action) {
        rest();
        desk_.editor.action(action)->trigger();
        const double first = settle();
        Canvas& canvas = desk_.editor.canvas();
        const auto at = [&](int frame) {
            return canvas.rect().center() + QPoint(2 * frame - 100, qRound(40 * std::sin(frame / 15.0)));
        };
        QTest::mousePress(&canvas, Qt::LeftButton, Qt::ControlModifier, at(0));
        const QString painting = frames([&](int frame) {
            QMouseEvent move(QEvent::MouseMove, at(frame), canvas.mapToGlobal(at(frame)), Qt::NoButton,
                             Qt::LeftButton, {});
            QApplication::sendEvent(&canvas, &move);
        });
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, at(100));
        std::printf("%-18s %6.0f ms  %s %9.0f ms\n", name, first, qPrintable(painting), settle());
        desk_.editor.action("undo")->trigger();
    }

    void scrub() {
        Level open(1024, 1024);
        open.routes = {{.name = "Across", .from = Cell{0, 0}, .to = Cell{1023, 1023}}};
        desk_.editor.workspace().add(open);
        rest();
        choose("Strategy", "Dijkstra");
        const double first = settle();
        auto* slider = desk_.control<QSlider>("Step");
        testing::Dice dice(3);
        std::printf("Scrubbing at random, %s:\n", qPrintable(desk_.control<QLabel>("Score")->text()));
        for (const double zoom : {desk_.editor.canvas().view().zoom, 1.0, 16.0, 64.0}) {
            desk_.editor.canvas().zoomTo(zoom);
            const QString times = frames([&](int) { slider->setValue(dice.between(0, slider->maximum())); });
            std::printf("at %5.2f px a cell %6.0f ms  %s\n", zoom, first, qPrintable(times));
        }
    }

    Desk desk_;
};

} // namespace
} // namespace waypaint

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const waypaint::ScratchSettings settings;
    waypaint::InspectBench().run(QApplication::arguments().value(1));
}
