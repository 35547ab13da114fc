#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/text.h"
#include "ui/panels/property_form.h"

namespace waypaint {
namespace {

void addMoveRows(PropertyForm& form) {
    const auto metric = [](Level& level) -> auto& { return level.metric; };
    const auto isCustom = [](const Level& level) { return level.metric == navlib::Metric::Custom; };
    form.rebuildWhenToggled(isCustom);
    form.addHeading(QObject::tr("Moves"));
    if (form.level().lattice().isHex()) {
        form.addChoice(
            QObject::tr("Steps"), QObject::tr("The length of a step"), {QObject::tr("1"), QObject::tr("10")},
            [](const Level& level) { return level.metric == navlib::Metric::Classic ? 1 : 0; },
            [](Level& level, int choice) { level.metric = static_cast<navlib::Metric>(choice); });
    } else {
        form.addChoice(QObject::tr("Steps"), QObject::tr("The length of a straight and of a diagonal step"),
                       {QObject::tr("1 and √2"), QObject::tr("10 and 14"), QObject::tr("1 and your own")},
                       metric);
        if (isCustom(form.level())) {
            form.addNumber(QObject::tr("Diagonal"), QObject::tr("The length of a diagonal step, from 1 to 2"),
                           {1, 2, 0.1}, [](Level& level) -> auto& { return level.diagonal; });
        }
    }
    form.addChoice(QObject::tr("A step pays"), QObject::tr("Which cell's cost a step pays, times its length"),
                   {QObject::tr("Mean of both cells"), QObject::tr("The cell it enters")},
                   [](Level& level) -> auto& { return level.pay; });
}

void addWorldRows(PropertyForm& form) {
    const navlib::Shape shape = form.level().grid.shape;
    form.addHeading(QObject::tr("In the game's world"));
    if (shape == navlib::Shape::Square) {
        form.addChoice(QObject::tr("Cells"), QObject::tr("How the cells lie. Costs do not depend on it."),
                       {QObject::tr("Squares"), QObject::tr("Isometric diamonds")},
                       [](Level& level) -> auto& { return level.grid.projection; });
    } else {
        form.addNote(shapeNames().value(static_cast<int>(shape)));
        form.addNumber(
            QObject::tr("Side"),
            QObject::tr("Tiled's hex side length, as a share of a pointy cell's height or a flat one's "
                        "width. A regular hexagon has 0.5."),
            {0, 1, 0.05}, [](Level& level) -> auto& { return level.grid.hexSide; });
    }
    form.addPoint(QObject::tr("Cell size"),
                  QObject::tr("The width and height of the box round a cell, in the game's units"),
                  {1e-6, 1e12}, [](Level& level) -> auto& { return level.grid.cellSize; });
    form.addPoint(
        QObject::tr("Origin"),
        QObject::tr("Where the top left corner lies in the game's world. For diamonds, the top corner."),
        {-1e12, 1e12}, [](Level& level) -> auto& { return level.grid.origin; });
    form.addSwitch(QObject::tr("Y points up"),
                   QObject::tr("The game's y falls from row to row. Row 0 stays on top."),
                   [](Level& level) -> auto& { return level.grid.yUp; });
}

} // namespace

void installLevelForm(Editor& editor) {
    for (const Part::Kind kind : {Part::Kind::Level, Part::Kind::Walls, Part::Kind::Objects}) {
        editor.addProperties(kind, addMoveRows);
        editor.addProperties(kind, addWorldRows);
    }
}

} // namespace waypaint
