#include "helpers.h"

#include <navlib/crowd.h>

using namespace testing;

namespace {

/// Whether the reference can walk what lies ahead, by any link between the same cells.
bool canWalkOn(const World& world, const PathFollower& follower) {
    const Reference reference(world, 0);
    Cell from = follower.position();
    for (const Waypoint to : follower.ahead()) {
        const auto joins = [&](const Link& link) {
            return link.from == from && link.to == to.cell && reference.allows(link);
        };
        if (to.link != kNoLink ? std::ranges::none_of(world.links, joins)
                               : reference.walk({{from}, to}) == kUnreachable)
            return false;
        from = to.cell;
    }
    return follower.path().hasPoints() && reference.fits(from);
}

} // namespace

class FollowerTest : public QObject {
    Q_OBJECT

private slots:
    void knowsWhenItsWayIsBarredAndTakesTheCheapestOther() {
        QVERIFY(holds([](Random& rng) {
            NavMap map = *NavMap::bake(rng.world(rng.pick({12, 50})), {.threads = 1});
            const World& world = map.world();
            std::array queries{Query(map), Query(map)};
            const auto open = [&] { return queries[0].nearestOpen(rng.cell(world.grid))->value_or(Cell{}); };
            const Cell goal = open();
            PathFollower follower;
            RC_ASSERT(follower.follow(queries[0], {open(), goal}).ok());
            for (int round = 0; round < 12; ++round) {
                for (int steps = rng.between(0, 3); steps > 0 && follower.next(); --steps)
                    follower.moveTo(follower.next()->cell);
                RC_ASSERT(follower.hasArrived() ==
                          (follower.path().hasPoints() && follower.position() == goal));
                RC_ASSERT(map.apply(rng.change(world)).ok());
                Query& query = queries[rng.between(0, 1)];
                if (rng.oneIn(3))
                    continue;
                const bool isClear = canWalkOn(world, follower);
                RC_ASSERT(follower.isClear(query) == isClear);
                const PathRequest request{follower.position(), goal};
                RC_ASSERT(follower.repair(query).ok());
                const Reference reference(world, 0);
                if (!isClear)
                    assertOptimal(reference, request, follower.path(),
                                  reference.costsFrom(request.start)[reference.at(goal)]);
            }
        }));
    }

    void keepsItsOwnCopyOfTheRequest() {
        World world = worldOf("1 1 1 / 1 # 1 / 1 1 1", Moves::Four);
        world.doors.push_back({"Gate", {{1, 0}}, false});
        Query query = queryOf(world);
        PathFollower follower;
        QVERIFY(!follower.repair(query).ok());
        {
            const std::vector<Cell> goals{{2, 0}};
            const std::vector<DoorState> keys{{0, true}};
            PathFollower first;
            QVERIFY(first.follow(query, {.start = {0, 0}, .goal = goals, .doors = keys}) ==
                    PathStatus::Found);
            follower = first;
        }
        QVERIFY(follower.isClear(query));
        const std::vector<Cell> units{{0, 0}, {1, 0}};
        QVERIFY(follower.repair(query, units) == PathStatus::Found);
        QCOMPARE(follower.path().cost, 6.0);
        follower.moveTo({1, 0});
        QVERIFY(!follower.next() && !follower.isClear(query));
        QVERIFY(follower.repair(query) == PathStatus::Found);
        QCOMPARE(follower.path().cost, 1.0);
        follower.setDoors({});
        QVERIFY(!follower.isClear(query));
    }

    void followsASmoothedLineThroughTheCellsThatItCrosses() {
        NavMap map = *NavMap::bake(openWorld(12, 5));
        Query query(map);
        PathFollower follower;
        QVERIFY(follower.follow(query, {.start = {0, 0}, .goal = {11, 3}, .smooth = true}).ok());
        follower.moveTo({2, 1});
        QVERIFY((follower.next()->cell == Cell{11, 3}));
        QVERIFY(follower.isClear(query));
        QVERIFY(map.apply(change::wall({7, 2}, true)));
        QVERIFY(!follower.isClear(query));
    }

    void aRepairKnowsTheHeadingAfterALinkOrASkippedCorner() {
        World world = worldOf("1 1 1 / # # 1 / # # # / 1 1 1", Moves::Four);
        world.profiles[0].turnCost = 1;
        world.links = {{"Hatch", {2, 1}, {0, 3}, 1}};
        for (const std::vector<Cell>& moves :
             {std::vector<Cell>{{2, 1}, {0, 3}}, std::vector<Cell>{Cell{0, 3}}}) {
            NavMap map = *NavMap::bake(world);
            Query query(map);
            PathFollower follower;
            QVERIFY(follower.follow(query, {{0, 0}, Cell{2, 3}}) == PathStatus::Found);
            for (const Cell cell : moves)
                follower.moveTo(cell);
            QVERIFY(map.apply(change::wall({1, 3}, true)));
            QVERIFY(follower.repair(query) == PathStatus::Unreachable);
            QVERIFY(map.apply(change::wall({1, 3}, false)));
            QVERIFY(follower.repair(query) == PathStatus::Found);
            QVERIFY(follower.path().startHeading == Direction::South);
            QCOMPARE(follower.path().cost, 3.0);
        }
    }

    /// The sanitizers would see an overflow.
    void findsItsWayBackFromAnyCell() {
        const NavMap map = *NavMap::bake({.grid = {.width = 4, .height = 1}});
        Query query(map);
        constexpr int kLeast = std::numeric_limits<int>::min();
        PathFollower follower;
        for (const Cell lost : {Cell{kLeast, 0}, Cell{0, kLeast}, Cell{0, 0, kLeast}}) {
            QVERIFY(follower.follow(query, {{0, 0}, Cell{3, 0}}).ok());
            follower.moveTo(lost);
            QVERIFY(!follower.next() && follower.repair(query) == PathStatus::OutOfBounds);
            follower.moveTo({1, 0});
            QVERIFY(follower.repair(query) == PathStatus::Found && follower.path().cost == 2);
        }
    }

    void aCrowdTakesZonesAndPatrolsByName() {
        World world = openWorld(9, 3);
        world.zones = {{"Camp", "", {{8, 0}, {5, 0}}}};
        world.patrols = {{"Round", {{3, 2}, {1, 2}}}};
        Crowd crowd(*NavMap::bake(world));
        const AgentId camper = *crowd.add({0, 0});
        const AgentId guard = *crowd.add({0, 2});
        QVERIFY(crowd.setGoal(camper, InZone{"Camp"}) && crowd.setGoal(guard, OnPatrol{"Round"}));
        QCOMPARE(crowd.setGoal(guard, OnPatrol{"Camp"}).error().code, ErrorCode::UnknownName);
        for (int tick = 0; tick < 12; ++tick)
            crowd.step();
        QVERIFY((crowd.state(camper)->cell == Cell{5, 0} && crowd.state(guard)->cell == Cell{1, 2}));
    }
};

WAYPAINT_TEST(FollowerTest)
#include "follower_test.moc"
