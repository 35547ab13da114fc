#include "game.h"

#include <stdexcept>

namespace chase {
namespace {

using navlib::Cell;

template <class Item> int require(const std::vector<Item>& items, const std::string& name) {
    const int index = navlib::indexOfName(items, name);
    if (index < 0)
        throw std::runtime_error("the level has no '" + name + "'");
    return index;
}

Cell markerCell(const navlib::World& world, const std::string& name) {
    return world.markers[require(world.markers, name)].cell;
}

} // namespace

Game::Game(navlib::NavMap map)
    : map_(std::move(map)),
      walker_(*navlib::Query::forProfile(map_, "Human")),
      sunlight_(require(map_.world().layers, "Sunlight")),
      gate_(require(map_.world().doors, "Gate")),
      player_(markerCell(map_.world(), "Player")),
      exit_(markerCell(map_.world(), "Exit")) {
    // A hunter's marker is named after its profile, as "Vampire" or "Vampire 2".
    for (const navlib::Marker& marker : map_.world().markers) {
        const std::string profile = marker.name.substr(0, marker.name.find(' '));
        if (marker.tag == "hunter")
            hunters_.push_back({profile[0], marker.cell, *navlib::Query::forProfile(map_, profile)});
    }
    moveSun();
}

void Game::play(Cell step) {
    if (step != Cell{} && (walker_.inspect(player_).moves & maskOf(directionOf(step))) != 0)
        player_ = player_ + step;
    if (++turn_ == kGateTurn)
        map_.apply(navlib::change::DoorState{gate_, true}).orThrow();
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
                shaded |= world.grid.valueAt(world.walls, {x + reach * toSun.x, y + reach * toSun.y}) != 0;
            light.values.push_back(shaded ? 0 : 255);
        }
    }
    map_.apply(navlib::change::LayerValues{sunlight_, std::move(light)}).orThrow();
}

/// A step takes as long as it costs, so sunlight slows a vampire as much as its profile says.
void Game::hunt(Hunter& hunter) {
    constexpr double kEffortPerTurn = 0.75;
    std::vector<Cell> pack(hunters_.size()); // Its own cell does not block it.
    std::ranges::transform(hunters_, pack.begin(), &Hunter::cell);
    const navlib::PathRequest request{
        .start = hunter.cell, .goal = player_, .allowPartial = true, .blocked = pack};
    if (*hunter.query.findPath(request, hunter.path) == navlib::PathStatus::StartBlocked)
        return;
    navlib::CostBreakdown costs;
    hunter.query.explain(hunter.path, costs).orThrow();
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
            const bool lit = world.grid.valueAt(world.layers[sunlight_].values, {x, y}) != 0;
            const char ground = world.grid.valueAt(world.terrain, {x, y}) != 0 ? '~' : lit ? '.' : ' ';
            rows[y] += world.grid.valueAt(world.walls, {x, y}) != 0 ? '#' : ground;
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
