#include "twins.h"

#include <cmath>

namespace bench {
namespace {

double finite(double cost) { return std::isinf(cost) ? -1 : cost; }

/// For a question about two cells.
template <class Answer>
NamedJob aboutTrip(const char* name, Answer (Query::*ask)(Cell, Cell),
                   NavlibStatus (*askC)(NavlibQuery*, NavlibCell, NavlibCell, Answer*)) {
    return {name, [=](Twins& t) -> Job {
                return {
                    [=, &t](std::size_t turn) {
                        return finite((t.query.*ask)(t.trip(turn).start, t.trip(turn).goal));
                    },
                    [=, &t](std::size_t turn) {
                        Answer answer{};
                        check(askC(t.cQuery.get(), toC(t.trip(turn).start), toC(t.trip(turn).goal), &answer));
                        return finite(answer);
                    }};
            }};
}

/// With no index each row is a search of the whole level, so there is only one.
Job costTable(Twins& t) {
    const CellList starts(t, t.options.memoryBudget == 0 ? 1 : 20);
    const CellList goals(t, 20);
    std::vector<double> table(starts.c.size() * goals.c.size());
    return {[=, &t](std::size_t) mutable {
                check(t.query.findCosts(starts.cpp, goals.cpp, table));
                return finite(table[1]);
            },
            [=, &t](std::size_t) mutable {
                check(navlib_find_costs(t.cQuery.get(), starts.c.data(), countOf(starts.c), goals.c.data(),
                                        countOf(goals.c), table.data(), countOf(table)));
                return finite(table[1]);
            }};
}

Job nearestOpen(Twins& t) {
    const auto clicked = [&t](std::size_t turn) { return Cell{t.trip(turn).start.x, t.trip(turn).goal.y}; };
    return {[=, &t](std::size_t turn) { return (*t.query.nearestOpen(clicked(turn)))->x; },
            [=, &t](std::size_t turn) {
                bool found = false;
                NavlibCell cell{};
                check(navlib_nearest_open(t.cQuery.get(), toC(clicked(turn)), kUnreachable, &found, &cell));
                return cell.x;
            }};
}

Job inspecting(Twins& t, Rect area) {
    return {[=, &t, cells = std::vector<CellInfo>(area.area())](std::size_t) mutable {
                check(t.query.inspect(area, cells));
                return cells.back().clearance;
            },
            [=, &t, cells = std::vector<NavlibCellInfo>(area.area())](std::size_t) mutable {
                check(navlib_inspect(t.cQuery.get(), toC(area), cells.data(), countOf(cells)));
                return cells.back().clearance;
            }};
}

Job range(Twins& t) {
    constexpr double kBudget = 20;
    return {[&t, cells = std::vector<ReachedCell>()](std::size_t turn) mutable {
                check(t.query.findRange({t.trip(turn).start, kBudget}, cells));
                return countOf(cells);
            },
            [&t, cells = std::vector<NavlibReachedCell>(1 << 16)](std::size_t turn) mutable {
                NavlibRangeRequest request = navlib_default_range_request();
                request.start = toC(t.trip(turn).start);
                request.budget = kBudget;
                int count = 0;
                check(navlib_find_range(t.cQuery.get(), &request, cells.data(), countOf(cells), &count));
                return count;
            }};
}

Job view(Twins& t) {
    constexpr double kRadius = 8;
    return {[&t, cells = std::vector<Cell>()](std::size_t turn) mutable {
                check(t.query.findView(t.trip(turn).start, kRadius, cells));
                return countOf(cells);
            },
            [&t, cells = std::vector<NavlibCell>(1 << 10)](std::size_t turn) mutable {
                int count = 0;
                check(navlib_find_view(t.cQuery.get(), toC(t.trip(turn).start), kRadius, cells.data(),
                                       countOf(cells), &count));
                return count;
            }};
}

/// A tick and everyone's state, for an agent that patrols each trip.
Job crowdTick(Twins& t) {
    const auto crowd = std::make_shared<Crowd>(t.map);
    const NavlibCrowdOptions options = navlib_default_crowd_options();
    const NavlibAgentOptions agentOptions = navlib_default_agent_options();
    const std::shared_ptr<NavlibCrowd> cCrowd = own(navlib_crowd_destroy, [&](NavlibCrowd** made) {
        return navlib_crowd_create(t.cMap.get(), &options, made);
    });
    for (const auto [start, goal] : t.trips) {
        if (!crowd->hasRoom(start))
            continue;
        const std::array ends{goal, start};
        const std::array cEnds{toC(goal), toC(start)};
        std::uint64_t agent = 0;
        check(crowd->setGoal(*crowd->add(start), Waypoints{ends, true}));
        check(navlib_crowd_add(cCrowd.get(), toC(start), &agentOptions, &agent));
        check(navlib_crowd_set_waypoints(cCrowd.get(), agent, cEnds.data(), 2, true, NAVLIB_ARRIVAL_NEAR));
    }
    return {[=, states = std::vector<AgentState>()](std::size_t) mutable {
                crowd->step();
                crowd->states(states, 1);
                return states[0].cell.x;
            },
            [=, states = std::vector<NavlibAgentState>(Twins::kTrips)](std::size_t) mutable {
                int count = 0;
                check(navlib_crowd_step(cCrowd.get()));
                check(navlib_crowd_states(cCrowd.get(), 1, states.data(), countOf(states), &count));
                return states[0].cell.x;
            }};
}

struct Fields {
    Field cpp;
    Owned<NavlibField> c = own(navlib_field_destroy, navlib_field_create);
};

Job filling(Twins& t, double maxCost, Flow flow = Flow::ToSources,
            const std::shared_ptr<Fields>& fields = std::make_shared<Fields>()) {
    return {[=, &t](std::size_t turn) {
                check(t.query.findField(
                    {.sources = {&t.trip(turn).goal, 1}, .flow = flow, .maxCost = maxCost}, fields->cpp));
                return finite(fields->cpp.costAt(t.trip(turn).start));
            },
            [=, &t](std::size_t turn) {
                const NavlibCell source = toC(t.trip(turn).goal);
                NavlibFieldRequest request = navlib_default_field_request();
                request.sources = &source;
                request.source_count = 1;
                request.max_cost = maxCost;
                request.flow = static_cast<NavlibFlow>(flow);
                double cost = 0;
                check(navlib_find_field(t.cQuery.get(), &request, fields->c.get()));
                check(navlib_field_cost(fields->c.get(), toC(t.trip(turn).start), &cost));
                return finite(cost);
            }};
}

std::shared_ptr<Fields> filledFields(Twins& t) {
    auto fields = std::make_shared<Fields>();
    const Job fill = filling(t, kUnreachable, Flow::ToSources, fields);
    fill.cpp(0);
    fill.c(0);
    return fields;
}

Job fieldStep(Twins& t) {
    const auto fields = filledFields(t);
    return {[=, &t](std::size_t turn) {
                return fields->cpp.next(t.trip(turn).start).value_or(Waypoint{}).cell.x;
            },
            [=, &t](std::size_t turn) {
                bool found = false;
                NavlibWaypoint next{};
                check(navlib_field_next(fields->c.get(), toC(t.trip(turn).start), &found, &next));
                return next.cell.x;
            }};
}

Job fieldCopy(Twins& t) {
    const auto fields = filledFields(t);
    std::vector<float> costs(t.world.grid.cellCount());
    return {[=](std::size_t) mutable {
                std::ranges::copy(fields->cpp.costs, costs.begin());
                return finite(costs.back());
            },
            [=](std::size_t) mutable {
                check(navlib_field_copy(fields->c.get(), costs.data(), nullptr, countOf(costs)));
                return finite(costs.back());
            }};
}

} // namespace

std::vector<NamedJob> queryJobs() {
    return {
        aboutTrip("cost", &Query::findCost, navlib_find_cost),
        aboutTrip("reachable", &Query::isReachable, navlib_is_reachable),
        aboutTrip("sight", &Query::hasLineOfSight, navlib_has_line_of_sight),
        {"table", costTable},
        {"nearest", nearestOpen},
        {"inspect-cell", [](Twins& t) { return inspecting(t, Rect::of(t.trip(0).start)); }},
        {"inspect-all", [](Twins& t) { return inspecting(t, t.world.grid.bounds()); }},
        {"range", range},
        {"view", view},
        {"crowd", crowdTick},
        {"field", [](Twins& t) { return filling(t, kUnreachable); }},
        {"field-near", [](Twins& t) { return filling(t, 20); }},
        {"field-flee", [](Twins& t) { return filling(t, kUnreachable, Flow::Flee); }},
        {"field-next", fieldStep},
        {"field-copy", fieldCopy},
    };
}

} // namespace bench
