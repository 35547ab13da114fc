#pragma once

#include "fuzz/require.h"
#include "fuzz/wild_random.h"
#include "support/reference.h"

#include <navlib/navlib.h>

namespace testing {

using namespace navlib;

/// Changes and asks one map at random. Its answers must be those of a fresh bake that has no index.
class MapExerciser {
public:
    MapExerciser(NavMap map, WildRandom& rng)
        : map_(std::move(map)),
          profile_(rng.between(0, static_cast<int>(world().profiles.size()) - 1)),
          query_(*Query::forProfile(map_, profile_)),
          crowd_(map_) {}

    static BakeOptions anyOptions(WildRandom& rng) {
        return {.memoryBudget = rng.pick<std::size_t>({kDefaultMemoryBudget, kDefaultMemoryBudget, 150000}),
                .threads = 1,
                .expectUpdates = rng.oneIn(2),
                .updateWork = rng.pick({0, 5, 60, kDefaultUpdateWork})};
    }

    void step(WildRandom& rng) {
        using Self = MapExerciser;
        (this->*rng.pick({&Self::applyChanges, &Self::applyChanges, &Self::applyChanges,
                          &Self::prepareOrPublish, &Self::tendIndex, &Self::askPath, &Self::askPath,
                          &Self::askPath, &Self::askCosts, &Self::askRange, &Self::askField, &Self::askCuts,
                          &Self::askSight, &Self::follow, &Self::moveCrowd}))(rng);
    }

    void checkSaving() const {
        const std::vector<std::byte> bytes = *encodeNav(world());
        REQUIRE(*encodeNav(*decodeNav(bytes)) == bytes);
    }

private:
    const World& world() const { return map_.world(); }
    const Grid& grid() const { return world().grid; }

    Query& fresh() {
        if (!fresh_)
            fresh_ = *Query::forProfile(*NavMap::bake(world(), {.memoryBudget = 0, .threads = 1}), profile_);
        return *fresh_;
    }

    /// Mostly one where the agent fits, or else most questions would end at once.
    Cell startOf(WildRandom& rng) {
        const Cell cell = rng.place(grid());
        const Result<std::optional<Cell>> open = query_.nearestOpen(cell, rng.orWild(kUnreachable));
        return open.ok() && !rng.oneIn(8) ? open->value_or(cell) : cell;
    }
    std::vector<Cell> startsOf(WildRandom& rng) {
        return rng.listOf(3, [&] { return startOf(rng); });
    }
    std::vector<Cell> unitsOf(WildRandom& rng) const { return rng.places(grid(), rng.pick({0, 0, 6})); }

    std::vector<Change> changesOf(WildRandom& rng) const {
        return rng.listOf(3, [&] { return rng.oneIn(2) ? rng.change(world()) : rng.anyChange(world()); });
    }

    void applyChanges(WildRandom& rng) {
        const World before = world();
        if (map_.apply(changesOf(rng)))
            fresh_.reset();
        else
            REQUIRE(world() == before);
    }

    void prepareOrPublish(WildRandom& rng) {
        if (prepared_) {
            // It is refused if it names an object that has been removed meanwhile.
            static_cast<void>(map_.publish(*std::exchange(prepared_, std::nullopt)));
            fresh_.reset();
        } else if (Result<PreparedChange> prepared = map_.prepare(changesOf(rng))) {
            prepared_ = *std::move(prepared);
            prepared_->advance(rng.orWild(rng.pick({10, 500})));
        }
    }

    void tendIndex(WildRandom& rng) {
        if (rng.oneIn(8))
            REQUIRE(map_.rebuildIndex(anyOptions(rng)));
        else
            static_cast<void>(map_.catchUp(rng.orWild(rng.pick({20, 300, 100000}))));
    }

    /// The request points into the lists below, until the next one is made.
    PathRequest requestOf(WildRandom& rng) {
        goals_ = startsOf(rng);
        starts_ = rng.oneIn(6) ? startsOf(rng) : std::vector<Cell>();
        units_ = unitsOf(rng);
        doors_ = rng.doorStates(world());
        name_ = rng.name();
        const Cell goal = startOf(rng);
        return {.start = startOf(rng),
                .goal =
                    rng.pick<Goal>({goal, goal, goal, std::span<const Cell>(goals_), Tag{name_},
                                    InZone{name_}, CellPredicate([=](Cell at) { return at.x == goal.x; })}),
                .radius = rng.oneIn(3) ? rng.length() : 0,
                .startHeading = rng.anyHeading(),
                .goalHeading = rng.anyHeading(),
                .allowPartial = rng.oneIn(3),
                .blocked = units_,
                .cutsPastBlocked = rng.oneIn(2),
                .doors = doors_,
                .maxCost = rng.oneIn(6) ? rng.length() * std::numbers::pi : kUnreachable,
                .minRadius = rng.oneIn(12) ? rng.length() : 0,
                .inSight = rng.oneIn(8),
                .starts = starts_,
                .allowBlockedStart = rng.oneIn(4)};
    }

    void askPath(WildRandom& rng) {
        PathRequest request = requestOf(rng);
        Path path;
        Path expected;
        const bool isSound = fresh().findPath(request, expected).ok();
        REQUIRE(query_.findPath(request, path).ok() == isSound);
        if (!isSound)
            return;
        // A search that gives up at `maxCost` cannot tell whether there is a path at all.
        if (path.status != PathStatus::TooFar && expected.status != PathStatus::TooFar)
            REQUIRE(path.status == expected.status);
        REQUIRE((path.status == PathStatus::Found) == (expected.status == PathStatus::Found));
        CostBreakdown breakdown;
        if (path.status == PathStatus::Found) {
            REQUIRE(sameCost(path.cost, expected.cost));
            REQUIRE(fresh().explain(path, breakdown, doors_) && sameCost(breakdown.total, path.cost));
        }
        const std::vector<double> goalCosts(rng.oneIn(2) ? goals_.size() : 0, rng.length());
        request.goalCosts = goalCosts;
        request.smooth = rng.oneIn(2);
        request.strategy = {rng.oneIn(2) ? rng.enumUpTo(Strategy::Kind::Random) : Strategy::Kind::AStar,
                            rng.orWild(1.5)};
        if (!query_.beginPath(request))
            return;
        static_cast<void>(*query_.resumePath(rng.byte(), path));
        if (path.status == PathStatus::InProgress) {
            applyChanges(rng);
            REQUIRE(*query_.resumePath(std::numeric_limits<std::uint64_t>::max(), path) !=
                    PathStatus::InProgress);
        }
        static_cast<void>(query_.explain(path, breakdown));
    }

    void askCosts(WildRandom& rng) {
        const std::vector<Cell> starts = startsOf(rng);
        const std::vector<Cell> goals = startsOf(rng);
        std::vector<double> table(starts.size() * goals.size());
        REQUIRE(query_.findCosts(starts, goals, table));
        for (auto cost = table.begin(); const Cell start : starts) {
            for (const Cell goal : goals) {
                const double expected = fresh().findCost(start, goal);
                REQUIRE(sameCost(*cost++, expected) && sameCost(query_.findCost(start, goal), expected));
                REQUIRE(query_.isReachable(start, goal) == (expected != kUnreachable));
            }
            const auto some = query_.randomReachable(start, rng.byte(), rng.length());
            REQUIRE(!some.ok() || !*some || fresh().isReachable(start, **some));
        }
    }

    void askRange(WildRandom& rng) {
        const std::vector<Cell> units = unitsOf(rng);
        const std::vector<Cell> allies = unitsOf(rng);
        const std::vector<DoorState> doors = rng.doorStates(world());
        const RangeRequest request{startOf(rng), rng.length(), rng.anyHeading(), units, rng.oneIn(2),
                                   doors,        allies};
        std::vector<ReachedCell> cells;
        std::vector<ReachedCell> expected;
        REQUIRE(query_.findRange(request, cells).ok() == fresh().findRange(request, expected).ok());
        REQUIRE(std::ranges::equal(cells, expected, sameCost, &ReachedCell::cost, &ReachedCell::cost));
        Path path;
        if (!cells.empty())
            REQUIRE(query_.pathInRange(cells.back().cell, path) == PathStatus::Found);
        query_.pathInRange(rng.place(grid()), path);
    }

    /// The sources seldom change, so that the field is mostly repaired.
    void askField(WildRandom& rng) {
        if (sources_.empty() || rng.oneIn(6)) {
            sources_ = startsOf(rng);
            sourceCosts_.assign(rng.oneIn(3) ? sources_.size() : 0, -rng.length());
            fieldRequest_ = {.sources = sources_,
                             .flow = rng.enumUpTo(Flow::Flee),
                             .maxCost = rng.oneIn(4) ? rng.length() * std::numbers::pi : kUnreachable,
                             .cutsPastBlocked = rng.oneIn(2),
                             .sourceCosts = sourceCosts_,
                             .fleeWeight = rng.orWild(1.2),
                             .repair = true};
        }
        const std::vector<Cell> units = unitsOf(rng);
        const std::vector<DoorState> doors = rng.doorStates(world());
        FieldRequest request = fieldRequest_;
        request.blocked = units;
        request.doors = doors;
        if (!query_.findField(request, field_))
            return;
        request.repair = false;
        Field expected;
        REQUIRE(fresh().findField(request, expected));
        REQUIRE(std::ranges::equal(field_.costs, expected.costs, [](float a, float b) {
            return a == b || std::abs(a - b) <= 1e-4F * std::max(1.0F, std::abs(b));
        }));
        static_cast<void>(field_.next(rng.place(grid())));
    }

    void askCuts(WildRandom& rng) {
        const std::vector<Cell> starts = startsOf(rng);
        const std::vector<Cell> goals = startsOf(rng);
        const std::vector<Cell> walls = rng.places(grid(), 9);
        REQUIRE(query_.wouldCutOff(starts, goals, walls) == fresh().wouldCutOff(starts, goals, walls));
        std::vector<Cell> cells;
        std::vector<Cell> expected;
        query_.findMustPass(starts, goals, cells);
        fresh().findMustPass(starts, goals, expected);
        REQUIRE(cells == expected);
        REQUIRE(cells.empty() || query_.wouldCutOff(starts, goals, std::span(cells).first(1)));
    }

    void askSight(WildRandom& rng) {
        const Cell from = startOf(rng);
        const Cell to = startOf(rng);
        REQUIRE(query_.canSee(from, to) == fresh().canSee(to, from));
        REQUIRE(query_.hasLineOfSight(from, to) == fresh().hasLineOfSight(from, to));
        REQUIRE(query_.inspect(to).moves == fresh().inspect(to).moves);
        const double radius = rng.length();
        std::vector<Cell> cells;
        std::vector<Cell> expected;
        REQUIRE(query_.findView(from, radius, cells).ok() == fresh().findView(from, radius, expected).ok());
        REQUIRE(cells == expected);
        const SlideRequest move{rng.position(grid()), rng.position(grid()), rng.length(), from.floor};
        if (const auto hit = query_.castRay(move.from, move.to, move.floor); hit.ok() && *hit)
            REQUIRE((*hit)->fraction >= 0 && (*hit)->fraction <= 1);
        if (const Result<Point> end = query_.slide(move))
            REQUIRE(std::isfinite(end->x) && std::isfinite(end->y) && fresh().slide(move) == *end);
    }

    void follow(WildRandom& rng) {
        if (!follower_.next() || rng.oneIn(6))
            static_cast<void>(follower_.follow(query_, requestOf(rng)));
        follower_.moveTo(follower_.next() && !rng.oneIn(6) ? follower_.next()->cell : rng.place(grid()));
        const std::vector<Cell> units = unitsOf(rng);
        if (follower_.repair(query_, units) == PathStatus::Found)
            REQUIRE(follower_.isClear(query_, units));
    }

    void moveCrowd(WildRandom& rng) {
        for (const Cell cell : startsOf(rng)) {
            static_cast<void>(
                crowd_.add(cell, {rng.indexIn(world().profiles), rng.orWild(rng.pick({1.0, 0.4})),
                                  rng.orWild(0), rng.oneIn(6)}));
        }
        std::vector<AgentState> agents;
        crowd_.states(agents, rng.orWild(0.5));
        for (const AgentState& agent : agents) {
            const std::vector<Cell> cells = startsOf(rng);
            const std::string name = rng.name();
            const auto goal =
                rng.pick<CrowdGoal>({startOf(rng), std::span<const Cell>(cells), Tag{name},
                                     Waypoints{cells, rng.oneIn(2)}, InZone{name}, OnPatrol{name}});
            if (rng.oneIn(12))
                REQUIRE(crowd_.remove(agent.id));
            else if (agent.status != AgentStatus::Moving)
                static_cast<void>(crowd_.setGoal(agent.id, goal, rng.enumUpTo(Arrival::Exact)));
        }
        for (int ticks = rng.between(1, 6); ticks > 0; --ticks)
            crowd_.step();
        crowd_.states(agents);
        for (const AgentState& agent : agents)
            REQUIRE(crowd_.agentAt(agent.cell) == agent.id);
    }

    NavMap map_;
    int profile_;
    Query query_;
    std::optional<Query> fresh_; ///< Of the present revision, once it is needed.
    std::optional<PreparedChange> prepared_;
    Crowd crowd_;
    PathFollower follower_;

    std::vector<Cell> goals_;
    std::vector<Cell> starts_;
    std::vector<Cell> units_;
    std::vector<DoorState> doors_;
    std::string name_;

    std::vector<Cell> sources_;
    std::vector<double> sourceCosts_;
    FieldRequest fieldRequest_;
    Field field_;
};

} // namespace testing
