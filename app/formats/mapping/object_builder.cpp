#include "formats/mapping/object_builder.h"

#include "formats/grid_geometry.h"
#include "formats/io/files.h"
#include "formats/mapping/footprint.h"
#include "formats/mapping/name_hints.h"
#include "formats/mapping/object_names.h"
#include "formats/mapping/palette.h"
#include "formats/mapping/sides.h"
#include "level/directions.h"
#include "level/objects.h"
#include "level/thin_walls.h"

#include <QObject>

namespace waypaint {
namespace {

/// The first property with one of these names, spelled in any way: "both ways" finds "bothWays".
const SourceProperty* propertyCalled(const Traits& traits, const QStringList& names) {
    for (const auto& [name, property] : traits.properties.asKeyValueRange()) {
        if (names.contains(wordsOf(name)))
            return &property;
    }
    return nullptr;
}

bool flagCalled(const Traits& traits, const QStringList& names, bool fallback = false) {
    const SourceProperty* property = propertyCalled(traits, names);
    return property != nullptr ? property->isTrue : fallback;
}

double numberCalled(const Traits& traits, const QString& name, double fallback) {
    const SourceProperty* property = propertyCalled(traits, {name});
    const double number = property != nullptr ? numberOrNan(property->text) : NAN;
    return std::isnan(number) ? fallback : number;
}

int floorOr(double number, int fallback) {
    return std::isnan(number) ? fallback
                              : static_cast<int>(std::clamp<double>(number, -1, navlib::kMaxFloors));
}

Properties carriedProperties(const Traits& traits) {
    Properties properties;
    for (const auto& [name, property] : traits.properties.asKeyValueRange()) {
        if (!name.isEmpty())
            properties[name.toStdString()] = property.text.toStdString();
    }
    return properties;
}

/// The rule's name, or else what kind of thing it is.
QString kindOf(const RuleMatch& match, const Traits& traits) {
    if (!match.rule->name.empty())
        return QString::fromStdString(match.rule->name);
    const bool isNamedValue = !match.layer->cells.empty() && !traits.name.isEmpty();
    return traits.classes.value(0, isNamedValue ? traits.name : match.layer->traits.name);
}

/// Takes out of `cells` those that are joined to `start` by their sides.
std::vector<Cell> takeJoined(std::unordered_set<Cell>& cells, Cell start, const navlib::Lattice& lattice) {
    std::vector<Cell> joined{start};
    for (std::size_t next = 0; next < joined.size(); ++next) {
        for (const navlib::Direction side : directionsIn(lattice.sides())) {
            const Cell cell = lattice.neighbour(joined[next], side);
            if (cells.erase(cell) > 0)
                joined.push_back(cell);
        }
    }
    return joined;
}

/// The move from the cell that is most like the nearest stretch of the line.
navlib::Direction directionAlong(const QPolygonF& line, const navlib::Grid& grid, Cell cell) {
    const QPointF centre = toQPoint(grid.centreOf(cell));
    QLineF nearest;
    double least = INFINITY;
    for (qsizetype i = 1; i < line.size(); ++i) {
        const QLineF piece(line[i - 1], line[i]);
        const QPointF span = piece.p2() - piece.p1();
        const double share = QPointF::dotProduct(centre - piece.p1(), span) / QPointF::dotProduct(span, span);
        // At a bend, the later stretch counts.
        const double away = QLineF(centre, piece.pointAt(std::clamp(share, 0.0, 1.0))).length() -
                            (share < 1 && i > 1 ? grid.cellSize.x / 2 : 0);
        if (away <= least) {
            least = away;
            nearest = piece;
        }
    }
    const navlib::Lattice lattice(grid.shape);
    std::map<double, navlib::Direction> byAngle;
    for (const navlib::Direction direction : directionsIn(lattice.directions())) {
        const double angle =
            nearest.angleTo({centre, toQPoint(grid.centreOf(lattice.neighbour(cell, direction)))});
        byAngle.emplace(std::min(angle, 360 - angle), direction);
    }
    return byAngle.begin()->second;
}

} // namespace

ObjectBuilder::ObjectBuilder(Level& level, const SourceMap& map, double cover)
    : level_(level), path_(map.path), cover_(cover) {
    for (const SourceLayer& layer : map.layers) {
        for (const SourceObject& object : layer.objects)
            places_.insert(object.id, cellAt(object.foot, layer.floor));
    }
}

Cell ObjectBuilder::cellAt(QPointF position, int floor) const {
    return level_.grid.cellAt(toPoint(position)) + Cell{0, 0, floor};
}

std::size_t ObjectBuilder::add(const RuleMatch& match) {
    std::size_t outside = 0;
    std::vector<Piece> pieces;
    if (!match.layer->cells.empty())
        pieces = piecesOfTiles(match, outside);
    for (const std::size_t item : match.layer->cells.empty() ? match.items : std::vector<std::size_t>()) {
        const SourceObject& object = match.layer->objects[item];
        if (Claim claim = claimOfObject(match, object); claim.cells.empty() && claim.edges.empty())
            ++outside;
        else
            pieces.push_back({&object.traits, object.id, std::move(claim), &object});
    }
    static const std::map<Role, void (ObjectBuilder::*)(const RuleMatch&, const Piece&)> adders{
        {Role::Marker, &ObjectBuilder::addMarker}, {Role::Door, &ObjectBuilder::addDoor},
        {Role::Zone, &ObjectBuilder::addZone},     {Role::OneWay, &ObjectBuilder::addOneWay},
        {Role::Link, &ObjectBuilder::addLinks},    {Role::Patrol, &ObjectBuilder::addPatrol}};
    for (const Piece& piece : pieces)
        (this->*adders.at(match.rule->role))(match, piece);
    return outside;
}

/// A hand strays over cells' edges, so a shape takes the cells that it mostly covers, if there are any.
Claim ObjectBuilder::claimOfObject(const RuleMatch& match, const SourceObject& object) const {
    constexpr double kHalf = 50;
    const Role role = match.rule->role;
    const navlib::Grid& grid = level_.grid;
    Claim claim;
    for (const double percent : {std::max(cover_, kHalf), cover_}) {
        if ((role == Role::Door || role == Role::Zone || role == Role::OneWay) && claim.cells.empty())
            claim = claimOf(object.shapes, role, grid, grid.bounds(), percent);
    }
    if (claim.cells.empty() && claim.edges.empty() && grid.contains(cellAt(object.foot, 0)))
        claim.cells = {cellAt(object.foot, 0)};
    for (Cell& cell : claim.cells)
        cell.floor = match.layer->floor;
    for (Edge& edge : claim.edges)
        edge.cell.floor = match.layer->floor;
    std::erase_if(claim.edges, [&](Edge edge) { return !isInnerEdge(grid, edge); });
    return claim;
}

/// Tiles that touch are one door, and those of a kind one zone.
std::vector<ObjectBuilder::Piece> ObjectBuilder::piecesOfTiles(const RuleMatch& match,
                                                               std::size_t& outside) const {
    const Role role = match.rule->role;
    std::vector<Piece> pieces;
    std::map<QString, std::size_t> kinds; // Indexes into `pieces`.
    const auto addRun = [&](std::size_t item, std::size_t first, std::size_t count) {
        const Traits& traits = match.item(item).traits;
        const QString kind =
            role == Role::Zone ? traits.name + '\n' + kindOf(match, traits) : QString::number(item);
        for (std::size_t index = first; index < first + count; ++index) {
            const Cell cell = level_.grid.cellOf(index);
            if (role != Role::Marker && role != Role::Door) {
                const auto [entry, isNew] = kinds.try_emplace(kind, pieces.size());
                if (isNew)
                    pieces.push_back(
                        {&traits, match.layer->id + '@' + match.layer->scope + kind.simplified()});
                pieces[entry->second].claim.cells.push_back(cell);
            } else if (pieces.size() <= navlib::kMaxObjects || role == Role::Door) {
                pieces.push_back({&traits, match.layer->cellId(level_.grid.centreOf(cell)), {{cell}}});
            }
        }
    };
    outside = visitFootprint(match, level_.grid, cover_, addRun, [](Edge) {});
    if (role != Role::Door)
        return pieces;
    std::unordered_set<Cell> left;
    for (const Piece& piece : pieces)
        left.insert(piece.claim.cells.front());
    std::vector<Piece> doors;
    for (const Piece& piece : pieces) {
        if (const Cell first = piece.claim.cells.front(); left.erase(first) > 0)
            doors.push_back({piece.traits, piece.id, {takeJoined(left, first, level_.lattice())}});
    }
    return doors;
}

/// It gives the item its name, unless it has one, and its id.
template <class Named>
void ObjectBuilder::append(std::vector<Named>& list, Named item, const RuleMatch& match, const Piece& piece) {
    if (list.size() == navlib::kMaxObjects)
        failIn(path_, QObject::tr("the mapping makes more than the limit of %1 objects of one kind")
                          .arg(navlib::kMaxObjects));
    const Cell cell = piece.claim.cells.empty() ? Cell{} : piece.claim.cells.front();
    QString name = kindOf(match, *piece.traits);
    if (piece.object == nullptr && match.rule->role != Role::Zone)
        name += QString(" %1,%2").arg(cell.x).arg(cell.y);
    else if (!piece.traits->name.isEmpty())
        name = piece.traits->name;
    item.name = name.isEmpty() && match.rule->role != Role::Marker ? "Object" : name.toStdString();
    // Without an id of the source's, the name is the id. Two rules may take one object.
    NamePool& ids = ids_[match.rule->role];
    if (piece.id.isEmpty())
        item.name = ids.take(item.name);
    else
        item.id = ids.take(Id(kSourceIdPrefix) + piece.id.toStdString());
    if constexpr (requires { item.properties; })
        item.properties = carriedProperties(*piece.traits);
    list.push_back(std::move(item));
}

void ObjectBuilder::addMarker(const RuleMatch& match, const Piece& piece) {
    append(level_.markers, {{}, kindOf(match, *piece.traits).toStdString(), piece.claim.cells.front()}, match,
           piece);
}

void ObjectBuilder::addDoor(const RuleMatch& match, const Piece& piece) {
    Door door{.name = {},
              .cells = piece.claim.cells,
              .open = flagCalled(*piece.traits, {"open", "is open"}, true) &&
                      !flagCalled(*piece.traits, {"closed", "is closed", "shut", "locked", "is locked"}),
              .edges = piece.claim.edges};
    tidyDoor(door);
    append(level_.doors, std::move(door), match, piece);
}

void ObjectBuilder::addZone(const RuleMatch& match, const Piece& piece) {
    const QString tag = kindOf(match, *piece.traits);
    append(level_.zones,
           {.name = {},
            .tag = tag.toStdString(),
            .cells = Region::ofCells(piece.claim.cells),
            .floor = match.layer->floor},
           match, piece);
}

void ObjectBuilder::addOneWay(const RuleMatch& match, const Piece& piece) {
    QStringList listed = QString::fromStdString(match.rule->name).split(',', Qt::SkipEmptyParts);
    const SourceProperty* own =
        propertyCalled(*piece.traits, {"exits", "exit", "direction", "dir", "one way"});
    if (listed.isEmpty())
        listed = own != nullptr ? own->items : QStringList{piece.traits->name};
    const navlib::DirectionMask named = directionsCalled(listed) & level_.lattice().directions();
    if (named == 0 && !match.rule->name.empty())
        failIn(path_, QObject::tr("'%1' is no direction of these cells, such as south or north-east")
                          .arg(listed.join(',')));
    if (named == 0 && (piece.object == nullptr || piece.object->path.size() < 2 || piece.object->isLoop)) {
        ++unusable_[Role::OneWay];
        return;
    }
    for (const Cell cell : piece.claim.cells)
        level_.exits.set(cell,
                         named != 0 ? named : maskOf(directionAlong(piece.object->path, level_.grid, cell)));
}

void ObjectBuilder::addLinks(const RuleMatch& match, const Piece& piece) {
    const Traits& traits = *piece.traits;
    std::vector<Cell> ends;
    for (const QString& target : piece.object != nullptr ? piece.object->targets : QStringList()) {
        if (places_.contains(target))
            ends.push_back(places_[target]);
    }
    if (ends.empty() && piece.object != nullptr) {
        const SourceObject& object = *piece.object;
        const int floor = floorOr(numberCalled(traits, "to floor", NAN), match.layer->floor);
        if (object.path.size() > 1 && !object.isLoop)
            ends = {cellAt(object.path.back(), floor)};
        else if (floor != match.layer->floor)
            ends = {cellAt(object.foot, floor)};
    }
    std::erase_if(ends, [&](Cell end) { return !level_.grid.contains(end); });
    unusable_[Role::Link] += ends.empty() ? 1 : 0;
    for (const Cell end : ends) {
        append(level_.links,
               {.name = {},
                .from = piece.claim.cells.front(),
                .to = end,
                .cost = numberCalled(traits, "cost", 1),
                .bothWays = flagCalled(traits, {"both ways", "two way", "bidirectional"})},
               match, piece);
    }
}

void ObjectBuilder::addPatrol(const RuleMatch& match, const Piece& piece) {
    std::vector<Cell> stops;
    const QStringList floors = piece.traits->properties.value("floors").items;
    for (const QPointF point : piece.object != nullptr ? piece.object->path : QPolygonF()) {
        const double floor = numberOrNan(floors.value(countOf(stops)));
        stops.push_back(cellAt(point, floorOr(floor, match.layer->floor)));
    }
    stops.erase(std::ranges::unique(stops).begin(), stops.end());
    const bool endsAtItsStart = stops.size() > 2 && stops.front() == stops.back();
    if (endsAtItsStart)
        stops.pop_back();
    if (stops.size() < 2 ||
        std::ranges::any_of(stops, [&](Cell stop) { return !level_.grid.contains(stop); })) {
        ++unusable_[Role::Patrol];
        return;
    }
    if (countOf(stops) > kMaxWaypoints + 2)
        failIn(path_, QObject::tr("a patrol in '%1' has more than the limit of %2 waypoints")
                          .arg(match.layer->key)
                          .arg(kMaxWaypoints));
    append(level_.routes,
           {.name = {},
            .colour = distinctColour(level_.routes.size()),
            .from = stops.front(),
            .to = stops.back(),
            .via = std::vector<Endpoint>(stops.begin() + 1, stops.end() - 1),
            .looped = endsAtItsStart || piece.object->isLoop || flagCalled(*piece.traits, {"loop", "looped"}),
            .exported = true},
           match, piece);
}

void ObjectBuilder::finish(QStringList& notes) {
    for (const Door& door : level_.doors) {
        for (const Cell cell : door.cells)
            level_.walls.set(cell, 0);
        for (const Edge edge : door.edges)
            setThinWall(level_, edge, false);
    }
    makeNamesUnique(level_.doors);
    makeNamesUnique(level_.zones);
    makeNamesUnique(level_.links);
    makeNamesUnique(level_.routes);
    const auto note = [&](Role role, const char* noun, const QString& sentence) {
        if (unusable_[role] > 0)
            notes << sentence.arg(counted(unusable_[role], noun));
    };
    note(Role::OneWay, QT_TRANSLATE_N_NOOP("counted", "one-way part"),
         QObject::tr("Left out: %1 with no direction: no line, and no property such as 'direction'."));
    note(Role::Link, QT_TRANSLATE_N_NOOP("counted", "link"),
         QObject::tr("Left out: %1 with no line or reference that leads to a cell of the level."));
    note(Role::Patrol, QT_TRANSLATE_N_NOOP("counted", "patrol"),
         QObject::tr("Left out: %1 with no line or points, or with some outside the level."));
}

} // namespace waypaint
