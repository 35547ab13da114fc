#include "ui/inspect/blocker_list.h"

#include "render/edge_painter.h"
#include "render/inspect_marks.h"
#include "ui/canvas/canvas.h"
#include "ui/look/controls.h"
#include "ui/look/icons.h"

namespace waypaint {
namespace {

constexpr QColor kBlockerColour{0xFF, 0x45, 0x3A};

QString blockerIcon(Obstacles kinds) {
    const std::map<Obstacles, QString> icons{{obstacle::kShutDoor, "door"},
                                             {obstacle::kOneWay, "one-way"},
                                             {obstacle::kForeignLink, "link"},
                                             {obstacle::kTerrain, "terrain"},
                                             {obstacle::kNarrow, "agent"}};
    return icons.contains(kinds) ? icons.at(kinds) : "walls";
}

} // namespace

BlockerList::BlockerList(Editor& editor) {
    described(this, tr("Causes"),
              tr("Putting any one row right gives the route a path. Click to see the place."));
    wrapRows(*this);
    connect(this, &QListWidget::currentRowChanged, &editor.canvas(), &Canvas::requestFrame);
    connect(this, &QListWidget::clicked, this, [this, &editor](const QModelIndex& index) {
        editor.canvas().reveal(waypaint::itemAt(blockers_, index.row()).cells.front());
    });
}

void BlockerList::setBlockers(const std::vector<Blocker>& blockers) {
    const bool sameRows = std::ranges::equal(blockers, blockers_, {}, &Blocker::text, &Blocker::text);
    const int row = currentRow();
    blockers_ = blockers;
    if (sameRows)
        return;
    clear();
    for (const Blocker& blocker : blockers)
        addItem(new QListWidgetItem(themedIcon(blockerIcon(blocker.kinds)), sentence(blocker.text)));
    setCurrentRow(row > 0 && row < count() ? row : 0);
}

void BlockerList::paintChosen(QPainter& painter, const Viewport& view) const {
    if (currentRow() < 0)
        return;
    const Blocker& blocker = waypaint::itemAt(blockers_, currentRow());
    paintWay(painter, view, blocker.way, Qt::white, Qt::DotLine);
    paintCells(painter, view, blocker.wholeCells(), kBlockerColour, Qt::white);
    paintEdges(painter, view, blocker.edges, kBlockerColour, Qt::white);
    std::optional<QPointF> last;
    const auto ring = [&](Cell cell, QPointF centre) {
        if (!last || QLineF(*last, centre).length() > 3 * std::max(view.zoom, 16.0))
            paintRing(painter, view.panned(centre - view.centreOf(cell)), cell, kBlockerColour);
        last = centre;
    };
    for (const Cell cell : blocker.wholeCells())
        ring(cell, view.centreOf(cell));
    for (const Edge edge : blocker.edges)
        ring(edge.cell, view.lineOf(edge).center());
}

std::vector<LegendEntry> BlockerList::legend() const {
    if (currentRow() < 0)
        return {};
    return {{tr("In the way"), {kBlockerColour}}, {tr("The way without it"), {Qt::white}}};
}

} // namespace waypaint
