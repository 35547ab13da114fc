#include "level/sunlight.h"
#include "ui/canvas/canvas.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"

#include <navlib/cost_table.h>

#include <QtWidgets>

namespace waypaint {
namespace {

QString describeCell(const Level& level, int profileIndex, Cell cell) {
    const Profile& profile = itemAt(level.profiles, profileIndex);
    const QString place =
        (level.grid.floors > 1 ? QObject::tr("%1, %2, floor %3").arg(cell.x).arg(cell.y).arg(cell.floor)
                               : QString("%1, %2").arg(cell.x).arg(cell.y)) +
        "    ";
    if (level.walls.at(cell) != 0)
        return place + QObject::tr("Wall");
    QStringList parts{QString::fromStdString(level.terrains[level.terrain.at(cell)].name)};
    if (level.costs.at(cell) != 0)
        parts.append(QObject::tr("own cost %1").arg(localNumber(level.costs.at(cell))));
    const double cost =
        navlib::CostTable(level.terrains, level.layers, profile)
            .cellCost(
                level.terrain.at(cell),
                [&](std::size_t index) {
                    const CostLayer& layer = level.layers[index];
                    const std::uint8_t value = layerValues(level, layer, Rect::of(cell), cell.floor).front();
                    if (value != 0)
                        parts.append(QString("%1 %2%").arg(QString::fromStdString(layer.name),
                                                           QString::number(std::lround(value / 2.55))));
                    return value;
                },
                level.costs.at(cell));
    const bool shut = std::ranges::any_of(level.doors, [&](const Door& door) {
        return !(door.open && door.admits(profileIndex)) && std::ranges::count(door.cells, cell) > 0;
    });
    if (shut)
        parts.append(QObject::tr("shut door"));
    const QString name = QString::fromStdString(profile.name);
    const QString price = shut || cost == navlib::kImpassable
                              ? QObject::tr("Impassable for %1").arg(name)
                              : QObject::tr("Cost %1 for %2").arg(localNumber(cost), name);
    if (profile.wallCost > 0 && !shut && cost != navlib::kImpassable)
        parts.append(QObject::tr("up to %1 more near walls").arg(localNumber(profile.wallCost)));
    return place + price + "    " + parts.join(" · ");
}

QString bytesText(std::size_t bytes) {
    return QLocale().formattedDataSize(static_cast<qint64>(bytes), 1, QLocale::DataSizeTraditionalFormat);
}

QString describeBake(const Document& document) {
    const Baker& baker = document.baker();
    const auto percent = [](double share) { return static_cast<int>(share * 100); };
    if (!document.runningEdit().isEmpty())
        return QObject::tr("%1…").arg(document.runningEdit());
    const BakeResults& results = baker.results();
    if (!baker.isCurrent() && results.revision == document.revision()) {
        return QObject::tr("Routes: %1 of %2")
            .arg(std::ranges::count_if(results.states,
                                       [](auto state) { return state >= BakeResults::State::Current; }))
            .arg(results.states.size());
    }
    if (!baker.isCurrent())
        return baker.bakeProgress() ? QObject::tr("Baking %1%").arg(percent(*baker.bakeProgress()))
                                    : QObject::tr("Baking…");
    if (!results.error.isEmpty())
        return QObject::tr("Cannot bake: %1").arg(results.error);
    if (baker.indexProgress())
        return QObject::tr("Baked · indexing %1%").arg(percent(*baker.indexProgress()));
    return QObject::tr("Baked · %1").arg(bytesText(baker.memory().total()));
}

QString describeMemory(const Document& document) {

    const navlib::MemoryUse& memory = document.baker().memory();
    QStringList lines{describeBake(document),
                      QObject::tr("Cells and objects: %1").arg(bytesText(memory.worldBytes))};
    for (std::size_t index = 0; index < std::min(memory.profiles.size(), document.level().profiles.size());
         ++index) {
        lines.append(QObject::tr("%1: graph %2, index %3")
                         .arg(QString::fromStdString(document.level().profiles[index].name),
                              bytesText(memory.profiles[index].graphBytes),
                              bytesText(memory.profiles[index].indexBytes)));
    }
    return plainTip(lines.join('\n')).replace('\n', "<br>");
}

/// Its size does not follow its text, so a new text lays nothing out again.
QLabel* statusLabel(const QString& id, const QString& name, const QString& tip, int width) {
    auto* label = described(new QLabel, name, tip);
    label->setObjectName(id);
    label->setTextFormat(Qt::PlainText);
    label->setFixedSize(width, label->fontMetrics().height() + 2);
    return label;
}

} // namespace

void installStatusBar(Editor& editor) {
    QLabel* cell = statusLabel("cell-status", QObject::tr("Cell"),
                               QObject::tr("The cell under the pointer, and its cost"), 560);
    QLabel* extent =
        statusLabel("size-status", QObject::tr("Size"), QObject::tr("The level's size in cells"), 100);
    QLabel* zoom = statusLabel("zoom-status", QObject::tr("Zoom"),
                               QObject::tr("The zoom. At 100% a cell has 16 pixels."), 56);
    QLabel* bake = statusLabel("bake-status", QObject::tr("Bake"), QObject::tr("The state of the bake"), 190);
    auto* progress =
        described(new QProgressBar, QObject::tr("Progress"), QObject::tr("An edit is being worked out"));
    progress->setRange(0, 0);
    progress->setFixedSize(90, 12);
    QToolButton* cancel = iconButton("close", QObject::tr("Cancel"), QObject::tr("Cancel this edit (Esc)"));
    cancel->setFixedSize(18, 18);
    QObject::connect(cancel, &QToolButton::clicked, &editor, [&] { editor.document().cancel(); });
    QStatusBar* bar = editor.statusBar();
    bar->setSizeGripEnabled(false);
    bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    bar->addWidget(cell);
    for (QWidget* widget : std::initializer_list<QWidget*>{progress, cancel, bake, extent, zoom})
        bar->addPermanentWidget(widget);

    const auto refresh = [=, &editor] {
        const Document& document = editor.document();
        const Level& level = document.level();
        const Viewport view = editor.canvas().view();
        const std::optional<Cell> under = editor.canvas().hoveredCell();
        cell->setText(under ? describeCell(level, document.profile(), *under) : QString());
        extent->setText(QObject::tr("%1 × %2").arg(level.grid.width).arg(level.grid.height));
        const double percent = 100 * view.zoom / Canvas::kNormalZoom;
        zoom->setText(QLocale().toString(percent, 'f', percent < 10 ? 1 : 0) + '%');
        bake->setText(describeBake(document));
        bake->setToolTip(describeMemory(document));
        progress->setVisible(!document.runningEdit().isEmpty());
        cancel->setVisible(!document.runningEdit().isEmpty());
    };
    // A few times a second is as fast as anyone reads, and hides the bakes that take no time.
    auto* timer = new QTimer(bar);
    timer->setSingleShot(true);
    timer->setInterval(50);
    QObject::connect(timer, &QTimer::timeout, bar, refresh);
    const auto schedule = [timer] {
        if (!timer->isActive())
            timer->start();
    };
    for (const auto signal : {&Workspace::changed, &Workspace::focusChanged, &Workspace::resultsChanged,
                              &Workspace::progressChanged, &Workspace::listChanged})
        QObject::connect(&editor.workspace(), signal, bar, schedule);
    for (const auto signal : {&Canvas::viewChanged, &Canvas::pointerMoved})
        QObject::connect(&editor.canvas(), signal, bar, schedule);
    refresh();
}

} // namespace waypaint
