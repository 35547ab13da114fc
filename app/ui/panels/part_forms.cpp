#include "level/sunlight.h"
#include "level/world_objects.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"
#include "ui/panels/property_form.h"

#include <QFileInfo>

namespace waypaint {
namespace {

constexpr PropertyForm::Range kCostRange{0, navlib::kMaxCost, 0.5};

void terrainForm(PropertyForm& form) {
    form.addHeading(QObject::tr("Terrain"));
    form.addName(memberOf(form, &Level::terrains, &TerrainType::name));
    form.addColour(QObject::tr("Colour"), QObject::tr("How it is drawn"),
                   memberOf(form, &Level::terrains, &TerrainType::colour));
    form.addNumber(QObject::tr("Cost"),
                   QObject::tr("What a cell of it costs to cross. Plain ground costs 1."), kCostRange,
                   memberOf(form, &Level::terrains, &TerrainType::cost));
    form.addNote(QObject::tr(
        "The Costs panel gives a profile its own cost, or makes this terrain impassable for it."));
}

void layerForm(PropertyForm& form) {
    const int index = form.part().index;
    const auto isSunlit = [index](const Level& level) { return itemAt(level.layers, index).sun.has_value(); };
    form.rebuildWhenToggled(isSunlit);
    const auto isSight = [index](const Level& level) { return itemAt(level.layers, index).sight; };
    form.rebuildWhenToggled(isSight);
    form.addHeading(isSight(form.level()) ? QObject::tr("Sight layer") : QObject::tr("Cost layer"));
    form.addName(memberOf(form, &Level::layers, &CostLayer::name));
    form.addColour(QObject::tr("Colour"), QObject::tr("How it is drawn"),
                   memberOf(form, &Level::layers, &CostLayer::colour));
    form.addNumber(
        QObject::tr("Weight"),
        QObject::tr("What a fully painted cell adds to the cost, for profiles without a weight of their own"),
        {-navlib::kMaxCost, navlib::kMaxCost, 0.5}, memberOf(form, &Level::layers, &CostLayer::weight));
    if (isSight(form.level()))
        return;
    form.addSwitch(QObject::tr("Lit by a sun"),
                   QObject::tr("The walls cast shadows, and paint corrects them"), isSunlit,
                   [index](Level& level, bool lit) { setSunlit(itemAt(level.layers, index), lit); });
    if (!isSunlit(form.level()))
        return;
    form.addNumber(QObject::tr("Direction (°)"),
                   QObject::tr("Where shadows fall, in degrees clockwise from east"), {0, 360, 5},
                   [index](Level& level) -> auto& { return itemAt(level.layers, index).sun->direction; });
    form.addNumber(QObject::tr("Shadow length"), QObject::tr("The length of a wall's shadow, in cells"),
                   {0, kMaxShadowLength, 0.5},
                   [index](Level& level) -> auto& { return itemAt(level.layers, index).sun->shadowLength; });
}

void referenceForm(PropertyForm& form) {
    const auto path = [](const Level& level) { return QString::fromStdString(level.reference->path); };
    form.rebuildWhen(path);
    form.addHeading(QObject::tr("Reference image"));
    form.addNote(QFileInfo(path(form.level())).fileName());
    if (form.level().reference->view.locked)
        form.setEnabled(false);
    form.rebuildWhenToggled([](const Level& level) { return level.reference->view.locked; });
    form.addPoint(QObject::tr("Offset"), QObject::tr("Where its top left corner lies, in cells"),
                  {-1e5, 1e5, 0.5}, [](Level& level) -> auto& { return level.reference->offset; });
    form.addPoint(QObject::tr("Size"), QObject::tr("Its width and height, in cells"), {0.1, 1e5},
                  [](Level& level) -> auto& { return level.reference->size; });
}

void profileForm(PropertyForm& form) {
    form.addHeading(QObject::tr("Profile"));
    form.addName(memberOf(form, &Level::profiles, &Profile::name));
    const bool hexagons = form.level().lattice().isHex();
    form.addInteger(QObject::tr("Size"),
                    hexagons ? QObject::tr("1 covers one hexagon, 2 covers seven, 3 covers nineteen")
                             : QObject::tr("The side of the square of cells that the agent covers"),
                    {1, navlib::kMaxAgentSize}, memberOf(form, &Level::profiles, &Profile::size));
    if (!hexagons) {
        form.addChoice(QObject::tr("Moves"), QObject::tr("Whether it may step diagonally"),
                       {QObject::tr("4 directions"), QObject::tr("8 directions")},
                       memberOf(form, &Level::profiles, &Profile::moves));
        form.addChoice(
            QObject::tr("Corners"), QObject::tr("When a diagonal step may pass a wall's corner"),
            {QObject::tr("Never cut"), QObject::tr("If one side is open"), QObject::tr("Always cut")},
            memberOf(form, &Level::profiles, &Profile::corners));
    }
    form.addNumber(QObject::tr("Turn cost"),
                   hexagons ? QObject::tr("A turn of 60 degrees costs two thirds of this")
                            : QObject::tr("What a turn of 90 degrees costs"),
                   kCostRange, memberOf(form, &Level::profiles, &Profile::turnCost));
    form.addNumber(
        QObject::tr("Near walls"),
        QObject::tr("What a cell beside a wall costs more, so that paths take the middle of a corridor"),
        kCostRange, memberOf(form, &Level::profiles, &Profile::wallCost));
    form.addInteger(QObject::tr("Wall range"),
                    QObject::tr("The gap to a wall, in cells, at which that cost has fallen to 0"),
                    {1, navlib::kMaxWallRange}, memberOf(form, &Level::profiles, &Profile::wallRange));
}

void markerForm(PropertyForm& form) {
    form.addHeading(QObject::tr("Marker"));
    form.addName(memberOf(form, &Level::markers, &Marker::name));
    form.addText(QObject::tr("Tag"), QObject::tr("A query can aim at the nearest marker with a tag"),
                 memberOf(form, &Level::markers, &Marker::tag));
    form.addCell(QObject::tr("Cell"), QObject::tr("Where it stands"),
                 memberOf(form, &Level::markers, &Marker::cell));
}

void linkForm(PropertyForm& form) {
    form.addHeading(QObject::tr("Link"));
    form.addName(memberOf(form, &Level::links, &Link::name));
    form.addCell(QObject::tr("From"), QObject::tr("Where it starts"),
                 memberOf(form, &Level::links, &Link::from));
    form.addCell(QObject::tr("To"), QObject::tr("Where it ends"), memberOf(form, &Level::links, &Link::to));
    form.addNumber(QObject::tr("Cost"), QObject::tr("What taking it costs, however long it is"), kCostRange,
                   memberOf(form, &Level::links, &Link::cost));
    form.addSwitch(
        QObject::tr("Both ways"), QObject::tr("Whether it can also be taken from its end to its start"),
        [index = form.part().index](const Level& level) { return itemAt(level.links, index).bothWays; },
        [bothWays = memberOf(form, &Level::links, &Link::bothWays)](Level& level, bool on) {
            bothWays(level) = on;
            requireRoomForLinks(level);
        });
}

void doorForm(PropertyForm& form) {
    form.addHeading(QObject::tr("Door"));
    form.addName(memberOf(form, &Level::doors, &Door::name));
    form.addSwitch(QObject::tr("Open at the start"),
                   QObject::tr("A shut door is a wall until the game opens it"),
                   memberOf(form, &Level::doors, &Door::open));
}

void oneWayForm(PropertyForm& form) {
    const Cell cell = form.part().cell;
    const QString label = QObject::tr("Exits");
    auto* pad = new DirectionPad(DirectionPad::Shape::Compass);
    QObject::connect(pad, &DirectionPad::edited, &form, [&form, cell, label](navlib::DirectionMask exits) {
        form.edit(label, [=](Level& level) { level.exits.set(cell, exits); });
    });
    form.addHeading(QObject::tr("One-way cell %1, %2").arg(cell.x).arg(cell.y));
    pad->offer(form.level().lattice().directions());
    form.addRow(label, pad, [=](Level& level) { pad->setDirections(level.exits.at(cell)); });
}

} // namespace

void installPartForms(Editor& editor) {
    using enum Part::Kind;
    editor.addProperties(Walls, [](PropertyForm& form) {
        form.addHeading(QObject::tr("Walls"));
        form.addNote(QObject::tr(
            "Paint with the left button, and erase with the right. Drag a route's end to try another path."));
    });
    editor.addProperties(Terrain, terrainForm);
    editor.addProperties(Layer, layerForm);
    editor.addProperties(Reference, referenceForm);
    editor.addProperties(Profile, profileForm);
    editor.addProperties(Marker, markerForm);
    editor.addProperties(Link, linkForm);
    editor.addProperties(Door, doorForm);
    editor.addProperties(OneWay, oneWayForm);
}

} // namespace waypaint
