#include "c_helpers.h"

#include <navlib/crowd.h>

using namespace testing;

namespace {

AgentState stateOf(const NavlibAgentState& state) {
    return {.id = AgentId{state.id},
            .cell = cellOf(state.cell),
            .position = {state.position.x, state.position.y},
            .heading = static_cast<Direction>(state.heading),
            .status = static_cast<AgentStatus>(state.status),
            .optimal = state.optimal};
}

} // namespace

class CCrowdTest : public QObject {
    Q_OBJECT

private slots:
    void movesAsInCppUnderEveryKindOfOrder() {
        World world = openWorld(12, 5);
        world.markers = {{"Well", "water", {11, 2}}};
        const NavMap map = *NavMap::bake(world);
        Crowd twin = *Crowd::create(map, {.effort = 2, .evenPace = true, .patience = 7});
        const CSession c(world);
        const NavlibCrowdOptions options{sizeof options, 7, 2, true};
        const auto original = own(navlib_crowd_destroy, [&](NavlibCrowd** created) {
            return navlib_crowd_create(c.map.get(), &options, created);
        });
        std::vector<std::uint64_t> ids;
        for (int y = 0; y < 5; ++y) {
            const NavlibAgentOptions agent{sizeof agent, 0, 1 - 0.125 * y, y, y == 1};
            expectOk(navlib_crowd_add(original.get(), {0, y, 0}, &agent, &ids.emplace_back()));
            QVERIFY(twin.add({0, y}, {0, agent.speed, y, agent.pinned}) == AgentId{ids.back()});
        }
        const auto copy = own(navlib_crowd_destroy, [&](NavlibCrowd** created) {
            return navlib_crowd_copy(original.get(), created);
        });
        NavlibCrowd* crowd = copy.get();
        const std::vector<Cell> cells{{11, 2}, {5, 4}};
        expectOk(navlib_crowd_set_goal(crowd, ids[0], {11, 2, 0}, NAVLIB_ARRIVAL_EXACT));
        expectOk(navlib_crowd_set_goals(crowd, ids[1], cellsForC(cells).data(), 2, NAVLIB_ARRIVAL_NEAR));
        expectOk(navlib_crowd_set_goal_tag(crowd, ids[2], "water", NAVLIB_ARRIVAL_NEAR));
        expectOk(
            navlib_crowd_set_waypoints(crowd, ids[3], cellsForC(cells).data(), 2, true, NAVLIB_ARRIVAL_NEAR));
        expectOk(navlib_crowd_remove(crowd, ids[4]));
        twin.setGoal(AgentId{ids[0]}, cells[0], Arrival::Exact).orThrow();
        twin.setGoal(AgentId{ids[1]}, std::span(cells)).orThrow();
        twin.setGoal(AgentId{ids[2]}, Tag{"water"}).orThrow();
        twin.setGoal(AgentId{ids[3]}, Waypoints{cells, true}).orThrow();
        twin.remove(AgentId{ids[4]}).orThrow();

        std::vector<AgentState> expected;
        std::array<NavlibAgentState, 4> states{};
        int count = 0;
        for (int tick = 0; tick < 60; ++tick) {
            twin.step();
            twin.states(expected, 0.25);
            expectOk(navlib_crowd_step(crowd));
            expectOk(navlib_crowd_states(crowd, 0.25, states.data(), 4, &count));
            QVERIFY(std::ranges::equal(states, expected, {}, stateOf));
        }
        QVERIFY(states[0].cell.x > 5);
        QCOMPARE(navlib_crowd_states(crowd, 1, states.data(), 3, &count), NAVLIB_ERROR_SHORT_BUFFER);
        QCOMPARE(navlib_crowd_state(crowd, ids[4], 1, states.data()), NAVLIB_ERROR_INVALID_ARGUMENT);
        QCOMPARE(navlib_crowd_set_goal(crowd, ids[0], {}, 2), NAVLIB_ERROR_INVALID_ARGUMENT);
        QCOMPARE(navlib_crowd_add(crowd, {0, 0, 0}, nullptr, nullptr), NAVLIB_ERROR_INVALID_ARGUMENT);
        NavlibCrowdInfo info{};
        expectOk(navlib_crowd_info(crowd, &info));
        QCOMPARE(std::tie(info.agent_count, info.ticks), std::tuple(4, std::uint64_t{60}));
    }
};

WAYPAINT_TEST(CCrowdTest)
#include "c_crowd_test.moc"
