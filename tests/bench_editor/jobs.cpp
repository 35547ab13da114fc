#include "jobs.h"

#include "document/state_difference.h"
#include "level/objects.h"
#include "made_levels.h"
#include "ui/files/exports.h"

#include <cstdio>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace waypaint {
namespace {

/// 0 where it is not known.
double heapKilobytes() {
#ifdef __GLIBC__
    return static_cast<double>(mallinfo2().uordblks) / 1e3;
#else
    return 0;
#endif
}

void trigger(Stopwatch& watch, const QString& id) {
    watch.ui.editor.action(ActionId(qPrintable(id)))->trigger();
}

/// Frames of a drag around the middle of the canvas.
void timeDrag(Stopwatch& watch, const QString& name, Qt::MouseButton button, bool withRoutes) {
    if (!watch.wants(name))
        return;
    const auto place = [&](int step) {
        const QPointF offset(200 * std::sin(step * 0.05), 150 * std::sin(step * 0.035));
        return watch.canvas().mapTo(&watch.ui.editor, watch.canvas().rect().center() + offset.toPoint());
    };
    QWindow* window = watch.ui.editor.windowHandle();
    QTest::mousePress(window, button, Qt::ControlModifier, place(0));
    watch.frames(name, withRoutes, [&](int step) {
        // Not through Qt Test, which would handle the paint too before it returns.
        QMouseEvent move(QEvent::MouseMove, place(step + 1), window->mapToGlobal(place(step + 1)),
                         Qt::NoButton, button, {});
        QApplication::sendEvent(window, &move);
    });
    watch.ui.editor.tools().cancel();
    QTest::mouseRelease(window, button, {}, place(0));
}

void timeFrames(Stopwatch& watch) {
    const auto useBrush = [&](int size) {
        trigger(watch, "brush");
        watch.ui.editor.changeSettings([=](ToolSettings& settings) { settings.size = size; });
    };
    useBrush(3);
    if (watch.wants("brush to routes")) {
        watch.awaitRest(); // A designer's stroke begins on an indexed map.
        timeDrag(watch, "brush to routes", Qt::LeftButton, true);
        watch.once("brush to routes, final", [&] { watch.awaitRest(); });
    }
    useBrush(16);
    for (const double zoom : {watch.canvas().view().zoom, 2.0, 6.0, 32.0}) {
        watch.canvas().zoomTo(zoom);
        timeDrag(watch, QString("pan at %1 px").arg(zoom, 0, 'g', 2), Qt::MiddleButton, false);
        timeDrag(watch, QString("brush at %1 px").arg(zoom, 0, 'g', 2), Qt::LeftButton, false);
    }
    useBrush(3);
    watch.canvas().fit();
}

/// Times the action, and until its result is shown. A panel's frames under the brush follow, if asked.
void timeAnalysis(Stopwatch& watch, const QString& id, bool withFrames = false) {
    if (!watch.wants(id))
        return;
    watch.once(id, [&] {
        trigger(watch, id);
        watch.awaitPanels();
    });
    if (id == "inspect-search") {
        auto* slider = watch.ui.control<QSlider>("Step");
        watch.frames(id + ", scrub", false,
                     [=](int step) { slider->setValue(slider->maximum() / 100 * (step * 37 % 100)); });
    }
    if (withFrames)
        timeDrag(watch, id + ", brush", Qt::LeftButton, false);
    trigger(watch, id.startsWith("overlay") ? "overlay-none" : id);
    watch.awaitFrame(true);
}

/// Why shows this first, and the rest as it comes.
void timeCostBySource(Stopwatch& watch) {
    const QString name = "inspect-why, cost by source";
    if (!watch.wants(name))
        return;
    watch.once(name, [&] {
        trigger(watch, "inspect-why");
        const QLabel* verdict = watch.ui.control<QLabel>("Verdict");
        Stopwatch::spin(
            [verdict] { return verdict->text().contains(QRegularExpression("^(Costs|No path)")); });
    });
    trigger(watch, "inspect-why");
    watch.awaitFrame(true);
}

void timeAnalyses(Stopwatch& watch) {
    for (const char* kind :
         {"cost", "graph", "index", "islands", "clearance", "distance", "range", "flow", "traffic", "towers"})
        timeAnalysis(watch, QString("overlay-") + kind);
    timeAnalysis(watch, "inspect-problems");
    timeCostBySource(watch);
    timeAnalysis(watch, "inspect-why", true);
    timeAnalysis(watch, "inspect-search", true);
}

/// Times an edit until it is shown and until the routes follow, and takes it back.
void timeEdit(Stopwatch& watch, const QString& name, const std::function<void()>& edit) {
    if (!watch.wants(name))
        return;
    QUndoStack& history = watch.ui.document().history();
    const int before = history.index();
    watch.once(name, [&] {
        edit();
        watch.awaitFrame(false);
    });
    watch.once(name + ", routes", [&] { watch.awaitFrame(true); });
    watch.once(name + ", undo", [&] {
        history.setIndex(before);
        watch.awaitFrame(false);
    });
    watch.awaitFrame(true);
}

void timeEdits(Stopwatch& watch) {
    EditorFixture& ui = watch.ui;
    const int width = ui.level().grid.width;
    const int height = ui.level().grid.height;
    const Cell open = cellOfEndpoint(ui.level(), ui.level().routes.front().from).value_or(Cell{});
    const Cell corner{width / 8, height / 8};
    const Cell middle{width / 2, height / 2};
    const auto use = [&](const char* tool, const std::vector<Cell>& cells) {
        trigger(watch, tool);
        ToolDriver& tools = ui.editor.tools();
        for (const Cell cell : cells) {
            const ToolInput input{.position = {cell.x + 0.5, cell.y + 0.5},
                                  .control = tools.tool()->paints()};
            tools.isDragging() ? tools.move(input) : tools.press(input);
        }
        tools.release();
    };
    timeEdit(watch, "fill", [&] {
        ui.document().setFocus({Part::Kind::Terrain, countOf(ui.level().terrains) - 1});
        use("fill", {open});
    });
    ui.document().setFocus({Part::Kind::Walls});
    timeEdit(watch, "wand", [&] { use("wand", {open}); });
    timeEdit(watch, "move", [&] {
        use("select", {corner, middle});
        use("select", {middle, middle + corner});
    });
    timeEdit(watch, "paste", [&] {
        use("select", {corner, middle});
        trigger(watch, "copy");
        trigger(watch, "paste");
        use("stamp", {middle});
    });
    timeEdit(watch, "rotate", [&] {
        trigger(watch, "brush");
        trigger(watch, "select-all");
        trigger(watch, "rotate-right");
    });
    timeEdit(watch, "crop", [&] {
        use("select", {{1, 1}, {width - 2, height - 2}});
        trigger(watch, "crop");
    });
    timeEdit(watch, "add sunlight", [&] { trigger(watch, "add-sunlight"); });
    if (const std::vector<CostLayer>& layers = ui.level().layers; !layers.empty() && layers.back().sun) {
        timeEdit(watch, "move the sun", [&] {
            ui.document().edit("Sun", [](Level& level) { level.layers.back().sun = Sun{200, 12}; });
        });
    }
    ui.document().setFocus({Part::Kind::Walls});
}

/// Of a step that changes one cell.
void weighUndo(const Level& level) {
    constexpr int kUndoSteps = 200;
    std::vector<StateDifference> history;
    EditState state{level};
    const double before = heapKilobytes();
    for (int step = 0; step < kUndoSteps; ++step) {
        const EditState old = state;
        const Cell cell{level.grid.width * step / kUndoSteps, level.grid.height / 3};
        state.level.walls.set(cell, state.level.walls.at(cell) == 0 ? 1 : 0);
        history.emplace_back(old, state);
    }
    std::printf("  %-26s %7.1f kB a step\n", "undo memory", (heapKilobytes() - before) / kUndoSteps);
}

} // namespace

void timeLevel(Stopwatch& watch, const QString& path) {
    Editor& editor = watch.ui.editor;
    const auto once = [&](const QString& name, const std::function<void()>& work) {
        if (watch.wants(name))
            watch.once(name, work);
    };
    watch.once("open", [&] {
        openFiles(editor, {path});
        watch.awaitFrame(false);
    });
    if (editor.document().level().routes.empty())
        editor.document().edit("Route", [](Level& level) { addTrips(level, 1); });
    watch.once("first route", [&] {
        Stopwatch::spin([&] { return !editor.document().baker().results().answers.empty(); });
    });
    watch.once("all routes", [&] { watch.awaitFrame(true); });
    once("index", [&] { watch.awaitRest(); });
    if (watch.wants("undo memory")) {
        watch.awaitRest();
        weighUndo(editor.document().level());
    }
    timeAnalyses(watch);
    timeFrames(watch);
    timeEdits(watch);
    OpenLevel& open = editor.workspace().current();
    once("save", [&] { saveTo(editor, open, ScratchSettings::file("saved.waylevel")); });
    once("export", [&] { exportTo(editor, open, ScratchSettings::file("saved.nav")); });
    trigger(watch, "overlay-distance");
    QTest::qWait(100);
    watch.once("close during work", [&] {
        editor.workspace().remove(editor.workspace().currentIndex());
        watch.awaitFrame(false);
    });
    trigger(watch, "overlay-none");
}

} // namespace waypaint
