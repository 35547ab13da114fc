#include "formats/git_merge.h"
#include "level/floors.h"
#include "level/objects.h"
#include "level/parts.h"
#include "level/resize.h"
#include "level/stamp.h"
#include "level/sunlight.h"
#include "level/thin_walls.h"
#include "support/scratch.h"
#include "support/test.h"

#include <random>
#include <set>

using namespace waypaint;
using namespace testing;

namespace {

/// All that a level says, by ids and by places that resizing does not change.
class LevelFacts {
public:
    explicit LevelFacts(const Level& level) : level_(level) {
        for (std::size_t index = 0; index < level.grid.cellCount(); ++index)
            addCell(level.grid.cellOf(index));
        for (int floor = 0; floor < level.grid.floors; ++floor)
            all["floors"] += floorId(level, floor) + ' ' + floorName(level, floor) + ' ';
        all["shape"] = std::to_string(static_cast<int>(shapeFrom(level.grid.shape, level.shift)));
        for (const Door& door : level.doors) {
            const Edge edge = door.edges.at(0);
            add(door, place(edge.cell) + ' ' + place(level.lattice().flipped(edge).cell));
        }
        for (const TerrainType& terrain : level.terrains)
            add(terrain, std::to_string(terrain.cost));
        for (const CostLayer& layer : level.layers)
            add(layer, std::to_string(layer.weight) + (layer.sun ? " sun" : ""));
        for (const Profile& profile : level.profiles) {
            add(profile, std::to_string(profile.size));
            for (const auto& [terrain, cost] : profile.terrainCosts)
                all[idOf(profile) + " pays for " + idOf(itemAt(level.terrains, terrain))] =
                    std::to_string(cost);
        }
        for (const Marker& marker : level.markers)
            add(marker, place(marker.cell));
        for (const AcceptedProblem& problem : level.accepted)
            add(problem, problem.cell ? place(*problem.cell) : problem.subject);
        for (const Link& link : level.links)
            add(link, place(link.from) + ' ' + place(link.to));
        for (const Zone& zone : level.zones) {
            std::string cells;
            for (const Cell cell : zone.cells.cells(zone.floor))
                cells += place(cell) + ' ';
            add(zone, cells + zone.properties.at("loot"));
        }
        for (const Route& route : level.routes) {
            std::string state = idOf(itemAt(level.profiles, route.profile));
            forEachStopOf(route, [&](const Endpoint& stop) { state += ' ' + end(stop); });
            add(route, state);
        }
    }

    std::map<std::string, std::string> all;

private:
    std::string place(Cell cell) const {
        return std::to_string(cell.x - level_.shift.x) + ',' + std::to_string(cell.y - level_.shift.y) + ',' +
               floorId(level_, cell.floor);
    }

    std::string end(const Endpoint& endpoint) const {
        if (const Cell* cell = std::get_if<Cell>(&endpoint))
            return place(*cell);
        const std::string& name = std::get<MarkerRef>(endpoint).name;
        const int marker = navlib::indexOfName(level_.markers, name);
        return marker < 0 ? name : idOf(itemAt(level_.markers, marker));
    }

    template <class Named> void add(const Named& item, const std::string& state) {
        all["name of " + idOf(item)] = item.name;
        all["state of " + idOf(item)] = state;
    }

    void addCell(Cell cell) {
        all["wall " + place(cell)] = std::to_string(level_.walls.at(cell));
        all["thin walls " + place(cell)] = std::to_string(level_.thinWalls.at(cell));
        all["terrain " + place(cell)] = idOf(level_.terrains[level_.terrain.at(cell)]);
        for (const CostLayer& layer : level_.layers) {
            if (layer.painted.at(cell) != 0)
                all[idOf(layer) + ' ' + place(cell)] =
                    std::to_string(layer.painted.at(cell) + 256 * layer.corrected.at(cell));
        }
    }

    const Level& level_;
};

/// Makes a designer's edits at random. No two of its parts have one name.
class RandomDesigner {
public:
    explicit RandomDesigner(unsigned seed) : random_(seed) {}

    void edit(Level& level) {
        const int choice = below(22);
        if (choice < 7)
            paint(level);
        else if (choice < 9)
            moveRegion(level, Region(areaIn(level)), {below(3) - 1, below(5) - 2}, below(level.grid.floors));
        else if (choice < 14)
            add(level);
        else if (choice < 19)
            change(level);
        else if (choice < 21)
            changeFloors(level);
        else
            resizeLevel(level, {below(3) - 1, below(3) - 1, level.grid.width + below(2),
                                level.grid.height + below(2)});
    }

    void paint(Level& level) {
        const Rect area = areaIn(level);
        const int target = below(4);
        const int floor = below(level.grid.floors);
        if (target == 3)
            setThinWall(level, edgeIn(level));
        else if (target == 0 || level.layers.empty())
            level.walls.fill(area, static_cast<std::uint8_t>(below(4) > 0), floor);
        else if (target == 1)
            level.terrain.fill(area, static_cast<std::uint8_t>(below(countOf(level.terrains))), floor);
        else
            itemAt(level.layers, below(countOf(level.layers))).painted.fill(area, 255, floor);
    }

    void add(Level& level) {
        const int number = ++count_;
        const std::string name = "Part " + std::to_string(number);
        const Id id = std::to_string(random_()) + ".1";
        switch (below(10)) {
        case 0:
            return level.terrains.push_back({.name = name, .id = id});
        case 1:
            level.addLayer(name, 1).id = id;
            return;
        case 2:
            level.profiles.emplace_back(name).id = id;
            return;
        case 3:
            return level.links.push_back(
                {.name = name, .from = cellIn(level), .to = cellIn(level), .id = id});
        case 4:
            return level.routes.push_back({.name = name,
                                           .profile = below(countOf(level.profiles)),
                                           .from = cellIn(level),
                                           .to = endIn(level),
                                           .id = id,
                                           .via = {endIn(level), cellIn(level)}});
        case 5:
            return level.zones.push_back({.name = name,
                                          .cells = Region(areaIn(level)),
                                          .floor = below(level.grid.floors),
                                          .id = id,
                                          .properties = {{"loot", name}}});
        case 6:
            return level.doors.push_back({.name = name, .cells = {}, .id = id, .edges = {edgeIn(level)}});
        case 7:
            if (level.markers.empty() || below(2) == 0)
                return level.accepted.push_back({"sealed-area", {}, cellIn(level), id});
            return level.accepted.push_back(
                {"marker-in-wall", idOf(itemAt(level.markers, below(countOf(level.markers)))), {}, id});
        default:
            return level.markers.push_back({name, "", cellIn(level), id});
        }
    }

    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

private:
    void change(Level& level) {
        using enum Part::Kind;
        const Part part{std::array{Terrain, Layer, Profile, Marker, Link, Zone, Route}.at(random_() % 7),
                        below(3)};
        if (part.index < countOf(level.accepted) && below(4) == 0)
            level.accepted.erase(level.accepted.begin() + part.index);
        if (!exists(level, part))
            return;
        const int choice = below(4);
        if (choice == 0)
            renamePart(level, part, "Renamed " + std::to_string(++count_));
        else if (choice == 1)
            reorderPart(level, part, 0);
        else if (choice == 2 && exists(level, {part.kind, 1}))
            removePart(level, part);
        else if (part.kind == Layer)
            setSunlit(itemAt(level.layers, part.index), true);
        else if (part.kind == Marker)
            itemAt(level.markers, part.index).cell = cellIn(level);
        else if (part.kind == Terrain)
            level.profiles.back().terrainCosts[part.index] = 2 + below(9);
    }

    void changeFloors(Level& level) {
        const int floor = below(level.grid.floors);
        const int choice = below(4);
        if (choice == 0)
            insertFloor(level, floor);
        else if (choice == 1)
            renameFloor(level, floor, "Storey " + std::to_string(++count_));
        else if (choice == 2 && level.grid.floors > 1)
            removeFloor(level, floor);
        else
            moveFloor(level, floor, 0);
    }

    Cell cellIn(const Level& level) {
        return {below(level.grid.width), below(level.grid.height), below(level.grid.floors)};
    }

    Edge edgeIn(const Level& level) {
        const Edge edge{cellIn(level), static_cast<navlib::Direction>(below(4))};
        return isInnerEdge(level.grid, edge) ? edge : edgeIn(level);
    }

    Endpoint endIn(const Level& level) {
        if (level.markers.empty())
            return cellIn(level);
        return MarkerRef{itemAt(level.markers, below(countOf(level.markers))).name};
    }

    Rect areaIn(const Level& level) {
        const Cell corner = cellIn(level);
        return Rect{corner.x, corner.y, 1 + below(4), 1 + below(2)}.intersected(level.grid.bounds());
    }

    std::mt19937 random_;
    int count_ = 0;
};

} // namespace

class GitMergeTest : public QObject {
    Q_OBJECT

    /// The first fact in which the result is not the sum of both branches' changes; empty if it is.
    static std::string firstError(const Level& base, const Level& ours, const Level& theirs,
                                  const Level& result) {
        std::array facts{LevelFacts(base).all, LevelFacts(ours).all, LevelFacts(theirs).all,
                         LevelFacts(result).all};
        std::set<std::string> keys;
        for (const auto& each : facts) {
            for (const auto& fact : each)
                keys.insert(fact.first);
        }
        auto& [was, a, b, now] = facts;
        for (const std::string& key : keys) {
            const bool clash = a[key] != was[key] && b[key] != was[key] && a[key] != b[key];
            if (clash || now[key] != (a[key] != was[key] ? a[key] : b[key]))
                return key + ": " + was[key] + " | " + a[key] + " | " + b[key] + " -> " + now[key];
        }
        return {};
    }

    static void addMarker(Level& level, Cell cell) { level.markers.push_back({"Marker", "", cell, newId()}); }

private slots:
    void initTestCase() {
        if (!hasGit())
            QSKIP("git is not installed");
    }

    void aMovedWallDoesNotCarryOffTheOtherBranchsPaint() {
        Level base(4, 9);
        base.walls.fill({0, 2, 4, 1}, 1);
        Level ours = base;
        Level theirs = base;
        moveRegion(ours, Region(Rect{0, 2, 4, 1}), {0, 6});
        theirs.walls.set({0, 6}, 1);
        QCOMPARE(pictureOf(mergedByGit(base, ours, theirs).value().walls),
                 "..../..../..../..../..../..../#.../..../####");
    }

    void paintKeepsItsTerrainWhenAnotherIsRemoved() {
        Level base(3, 3);
        base.terrains = {{"Ground"}, {"Mud"}, {"Road"}, {"Lava"}};
        Level ours = base;
        Level theirs = base;
        removePart(ours, {Part::Kind::Terrain, 1});
        renamePart(ours, {Part::Kind::Terrain, 1}, "Street");
        theirs.terrain.set({1, 1}, 2);
        const Level result = mergedByGit(base, ours, theirs).value();
        QCOMPARE(result.terrains.at(result.terrain.at({1, 1})).name, "Street");
        theirs.terrain.set({1, 1}, 1);
        VERIFY_HOLDS(refusalOf([&] { mergedByGit(base, ours, theirs); }), "there is no terrain 'Mud'");
    }

    void everyOtherRowMerges() {
        const Level base(3, 40);
        std::array branches{base, base};
        for (int y = 0; y < 40; ++y)
            branches.at(static_cast<std::size_t>(y % 2)).walls.set({1, y}, 1);
        QCOMPARE(mergedByGit(base, branches[0], branches[1]).value().walls.countNonZero(), 40U);
        branches[0].walls.set({0, 1}, 1);
        QVERIFY(!mergedByGit(base, branches[0], branches[1]));
    }

    void markersAddedOnBothBranchesMergeAndKeepTheirRoutes() {
        for (int trial = 0; trial < kIdSlots; ++trial) {
            const Level base(8, 8);
            std::array branches{base, base};
            for (int y = 0; Level & branch : branches) {
                startIdSeries();
                addMarker(branch, {0, y});
                for (int x = 1; x < 5; ++x)
                    branch.markers.push_back({"More " + std::to_string(x), "", {x, y}, newId()});
                branch.routes.push_back(
                    {.name = "Route", .from = Cell{7, y++}, .to = MarkerRef{"Marker"}, .id = newId()});
            }
            const Level result = mergedByGit(base, branches[0], branches[1]).value();
            QCOMPARE(result.markers.size(), 10U);
            QVERIFY(result.routes.at(0).name != result.routes.at(1).name);
            for (const Route& route : result.routes)
                QVERIFY((cellOfEndpoint(result, route.to) == Cell{0, std::get<Cell>(route.from).y}));
        }
    }

    void anAddedMarkerMovesWithTheOtherBranchsResize() {
        const Level base(4, 4);
        Level ours = base;
        Level theirs = base;
        resizeLevel(ours, {-2, -1, 6, 5});
        addMarker(theirs, {1, 1});
        QVERIFY((mergedByGit(base, ours, theirs).value().markers.at(0).cell == Cell{3, 2}));
    }

    void aRouteDoesNotPassToTheNamesakeOfItsDeletedMarker() {
        Level base(4, 4);
        base.markers = {{"Marker", "", {0, 0}}};
        Level ours = base;
        Level theirs = base;
        ours.markers = {{"Marker", "", {3, 3}, "a.1"}};
        theirs.routes.push_back({.name = "Route", .to = MarkerRef{"Marker"}, .id = "b.1"});
        const Level result = mergedByGit(base, ours, theirs).value();
        QVERIFY(!cellOfEndpoint(result, result.routes.at(0).to));
    }

    void paintAndMarkersStayWithAFloorThatTheOtherBranchMoved() {
        Level base(4, 4);
        base.grid.floors = 2;
        Level ours = base;
        Level theirs = base;
        moveFloor(ours, 1, 0);
        insertFloor(ours, 0);
        setThinWall(theirs, {{1, 1, 0}, navlib::Direction::South});
        addMarker(theirs, {2, 2, 0});
        theirs.addLayer("Noise", 1).painted.set({3, 0, 0}, 9);
        const Level result = mergedByGit(base, ours, theirs).value();
        QVERIFY(hasThinWall(result, {{1, 2, 2}, navlib::Direction::North}));
        QVERIFY((result.markers.at(0).cell == Cell{2, 2, 2}));
        QCOMPARE(result.layers.at(0).painted.at({3, 0, 2}), 9);
    }

    void randomEditsMergeRightOrLoudly() {
        const int trials = trialCount(200);
        int clean = 0;
        for (int seed = 0; seed < trials; ++seed) {
            RandomDesigner designer(static_cast<unsigned>(seed));
            Level base(6, 12);
            base.grid.shape = static_cast<navlib::Shape>(seed % 2 * designer.below(5));
            base.grid.floors = 1 + designer.below(3);
            for (int count = designer.below(25); count > 0; --count)
                designer.add(base);
            for (int count = designer.below(6); count > 0; --count)
                designer.paint(base);
            std::array branches{base, base};
            for (Level& branch : branches) {
                for (int count = 1 + designer.below(4); count > 0; --count)
                    designer.edit(branch);
                QVERIFY(decodeLevel(encodeLevel(branch, {}), {}) == branch);
            }
            std::optional<Level> result;
            refusalOf([&] { result = mergedByGit(base, branches[0], branches[1]); });
            const std::string error = result ? firstError(base, branches[0], branches[1], *result) : "";
            QVERIFY2(error.empty(), ("seed " + std::to_string(seed) + ", " + error).c_str());
            clean += result ? 1 : 0;
        }
        qInfo("%d of %d merged", clean, trials);
        QVERIFY(clean > trials / 2);
    }
};

WAYPAINT_TEST(GitMergeTest)
#include "git_merge_test.moc"
