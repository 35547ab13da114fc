#include "game.h"

#include <stdexcept>

namespace chase {
namespace {

using navlib::Cell;

void orThrow(const auto& result) {
    if (!result)
        throw std::runtime_error(result.error().message);
}

navlib::Query queryFor(const navlib::NavMap& map, std::string_view profile) {
    auto query = navlib::Query::forProfile(map, profile);
    orThrow(query);
    return *std::move(query);
}

template <class Item> int require(const std::vector<Item>& items, const std::string& name) {
    const int index = navlib::indexOfName(items, name);
    if (index < 0)
        throw std::runtime_error("the level has no '" + name + "'");
    return index;
}

Cell markerCell(const navlib::World& world, const std::string& name) {
    return world.markers[require(world.markers, name)].cell;
}

std::uint8_t valueAt(const navlib::World& world, const navlib::BytePlane& plane, Cell cell) {
    return plane.empty() || !world.grid.contains(cell) ? 0 : plane[world.grid.indexOf(cell)];
}

} // namespace

Game::Game(navlib::NavMap map)
    : map_(std::move(map)),
      walker_(queryFor(map_, "Human")),
      sunlight_(require(map_.world().layers, "Sunlight")),
      gate_(require(map_.world().doors, "Gate")),
      player_(markerCell(map_.world(), "Player")),
      exit_(markerCell(map_.world(), "Exit")) {
    // A hunter's marker is named after its profile.
    for (const navlib::Marker& marker : map_.world().markers) {
        if (marker.tag == "hunter")
            hunters_.push_back({marker.name[0], marker.cell, queryFor(map_, marker.name)});
    }
    moveSun();
}

void Game::play(Cell step) {
    if (step != Cell{} && (walker_.inspect(player_).moves & maskOf(directionOf(step))) != 0)
        player_ = player_ + step;
    if (++turn_ == kGateTurn)
        orThrow(map_.apply(navlib::change::DoorState{gate_, true}));
    moveSun();
    for (Hunter& hunter : hunters_)
        hunt(hunter);
    if (player_ == exit_)
        outcome_ = Outcome::Escaped;
    else if (std::ranges::find(hunters_, player_, &Hunter::cell) != hunters_.end())
        outcome_ = Outcome::Caught;
}

/// Every ten turns the shadows swing round by 45 degrees.
void Game::moveSun() {
    if (turn_ % 10 != 0)
        return;
    const navlib::World& world = map_.world();
    const Cell toSun = navlib::kSteps[turn_ / 10 % navlib::kDirectionCount];
    navlib::change::Patch light{world.grid.bounds(), {}};
    for (int y = 0; y < world.grid.height; ++y) {
        for (int x = 0; x < world.grid.width; ++x) {
            bool shaded = false;
            for (int reach = 1; reach <= 3; ++reach)
                shaded |= valueAt(world, world.walls, {x + reach * toSun.x, y + reach * toSun.y}) != 0;
            light.values.push_back(shaded ? 0 : 255);
        }
    }
    orThrow(map_.apply(navlib::change::LayerValues{sunlight_, std::move(light)}));
}

/// A step takes as long as it costs, so sunlight slows a vampire as much as its profile says.
void Game::hunt(Hunter& hunter) {
    constexpr double kEffortPerTurn = 0.75;
    std::vector<Cell> others;
    for (const Hunter& other : hunters_) {
        if (&other != &hunter)
            others.push_back(other.cell);
    }
    orThrow(hunter.query.findPath(
        {.start = hunter.cell, .goal = player_, .allowPartial = true, .blocked = others}, hunter.path));
    navlib::CostBreakdown costs;
    orThrow(hunter.query.explain(hunter.path, costs));
    if (costs.steps.empty())
        return;
    hunter.effort += kEffortPerTurn;
    if (const navlib::StepCost next = costs.steps.front(); hunter.effort >= next.cost) {
        hunter.effort = std::min(hunter.effort - next.cost, kEffortPerTurn);
        hunter.cell = next.to.cell;
    }
}

std::string Game::status() const {
    if (outcome_ != Outcome::Playing)
        return (outcome_ == Outcome::Escaped ? "Escaped on turn " : "Caught on turn ") +
               std::to_string(turn_) + ".";
    if (turn_ < kGateTurn)
        return "Turns until the gate (+) opens: " + std::to_string(kGateTurn - turn_) + ".";
    return "The gate is open. Run for the exit (>).";
}

std::vector<std::string> Game::picture() const {
    const navlib::World& world = map_.world();
    std::vector<std::string> rows(world.grid.height);
    for (int y = 0; y < world.grid.height; ++y) {
        for (int x = 0; x < world.grid.width; ++x) {
            const bool lit = valueAt(world, world.layers[sunlight_].values, {x, y}) != 0;
            const char ground = valueAt(world, world.terrain, {x, y}) != 0 ? '~' : lit ? '.' : ' ';
            rows[y] += valueAt(world, world.walls, {x, y}) != 0 ? '#' : ground;
        }
    }
    const auto draw = [&](Cell cell, char symbol) { rows[cell.y][cell.x] = symbol; };
    for (const navlib::Link& link : world.links)
        draw(link.from, 'o');
    std::vector<navlib::Waypoint> plan;
    for (const Hunter& hunter : hunters_) {
        hunter.path.expand(plan);
        for (const navlib::Waypoint point : plan)
            draw(point.cell, '*');
    }
    for (const Cell cell : world.doors[gate_].cells)
        draw(cell, world.doors[gate_].open ? '/' : '+');
    draw(exit_, '>');
    draw(player_, '@');
    for (const Hunter& hunter : hunters_)
        draw(hunter.cell, hunter.symbol);
    return rows;
}

} // namespace chase
