#include "cli/command.h"
#include "cli/nav_input.h"
#include "formats/io/json_in.h"
#include "formats/io/json_out.h"

#include <navlib/crowd.h>

#include <chrono>

namespace waypaint::cli {
namespace {

struct CrowdCommandOptions {
    std::string file;
    std::string agents;
    int ticks = 0;
    bool json = false;
    navlib::BakeOptions bake;
    navlib::CrowdOptions crowd;
};

/// A cell, or the markers with a tag.
using ListedGoal = std::vector<navlib::Cell>;

/// An entry of the agents' file, and how far it has got.
struct ListedAgent {
    JsonIn json;
    navlib::Cell start;
    navlib::AgentOptions options;
    std::vector<ListedGoal> goals;
    navlib::AgentId id{};
    std::size_t reached = 0;
};

/// [x, y] or [x, y, floor].
navlib::Cell readAgentCell(const JsonIn& json) {
    const std::vector<JsonIn> parts = json.items();
    return parts.size() == 3 ? navlib::Cell{parts[0].integer(), parts[1].integer(), parts[2].integer()}
                             : json.cell();
}

ListedGoal readListedGoal(const JsonIn& json, const navlib::World& world) {
    if (!json.raw().isString()) {
        if (!world.grid.contains(readAgentCell(json)))
            json.fail("lies outside the grid");
        return {readAgentCell(json)};
    }
    ListedGoal goal;
    for (const navlib::Marker& marker : world.markers) {
        if (marker.tag == json.text())
            goal.push_back(marker.cell);
    }
    if (goal.empty())
        json.fail("no marker has the tag '" + json.string() + "'");
    return goal;
}

ListedAgent readListedAgent(const JsonIn& json, const navlib::World& world, const std::string& file) {
    json.allowOnly({"start", "goals", "profile", "speed", "priority", "pinned"});
    return {json,
            readAgentCell(json["start"]),
            {json["profile"] ? requireName(world.profiles, json["profile"].text(), "profile", file) : 0,
             json["speed"].number(1), json["priority"].integer(0), json["pinned"].flag(false)},
            json["goals"].list([&](const JsonIn& goal) { return readListedGoal(goal, world); })};
}

void giveNextGoal(navlib::Crowd& crowd, const ListedAgent& agent) {
    if (agent.reached == agent.goals.size())
        return;
    const std::span<const navlib::Cell> cells = agent.goals[agent.reached];
    const bool isLast = agent.reached + 1 == agent.goals.size();
    crowd
        .setGoal(agent.id, cells.size() == 1 ? navlib::CrowdGoal(cells[0]) : cells,
                 isLast ? navlib::Arrival::Near : navlib::Arrival::Exact)
        .orThrow();
}

void addListedAgents(navlib::Crowd& crowd, std::vector<ListedAgent>& agents) {
    for (ListedAgent& agent : agents) {
        const navlib::Result<navlib::AgentId> id = crowd.add(agent.start, agent.options);
        if (!id.ok())
            agent.json.fail(qt(id.error().message));
        agent.id = *id;
        giveNextGoal(crowd, agent);
    }
}

constexpr std::array kAgentStatuses{navlib::AgentStatus::Moving, navlib::AgentStatus::Waiting,
                                    navlib::AgentStatus::Arrived, navlib::AgentStatus::Stuck};

JsonOut tickJson(const std::vector<navlib::AgentState>& states, std::size_t reached, double micros) {
    JsonOut json =
        JsonOut::object({{"cells", JsonOut::arrayOf(states, std::mem_fn(&navlib::AgentState::cell))},
                         {"micros", micros},
                         {"reached", reached}});
    for (const navlib::AgentStatus status : kAgentStatuses)
        json.add(nameOf(status), std::ranges::count(states, status, &navlib::AgentState::status));
    json.add("optimal", std::ranges::all_of(states, &navlib::AgentState::optimal));
    return json;
}

void runCrowd(const CrowdCommandOptions& options, Console& console) {
    navlib::World world = readWorld(options.file);
    std::vector<ListedAgent> agents = JsonIn::load(qt(options.agents)).list([&](const JsonIn& json) {
        return readListedAgent(json, world, options.file);
    });
    const navlib::NavMap map =
        orFailIn(qt(options.file), navlib::NavMap::bake(std::move(world), options.bake));
    navlib::Crowd crowd = orFailIn("--effort", navlib::Crowd::create(map, options.crowd));
    std::vector<navlib::AgentState> states;
    std::size_t reached = 0;
    for (int tick = 0; tick < options.ticks && console.out; ++tick) {
        const auto start = std::chrono::steady_clock::now();
        if (tick == 0)
            addListedAgents(crowd, agents);
        crowd.step();
        crowd.states(states);
        for (std::size_t i = 0; i < agents.size(); ++i) {
            ListedAgent& agent = agents[i];
            if (states[i].status == navlib::AgentStatus::Arrived && agent.reached < agent.goals.size()) {
                ++agent.reached;
                ++reached;
                giveNextGoal(crowd, agent);
            }
        }
        const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
        if (options.json)
            console.out << tickJson(states, reached, took.count()).toText();
    }
    if (options.json)
        return;
    console.out << "Goals reached in " << options.ticks << " ticks: " << reached << ". Agents";
    for (const navlib::AgentStatus status : kAgentStatuses)
        console.out << ' ' << nameOf(status) << ": "
                    << std::ranges::count(states, status, &navlib::AgentState::status)
                    << (status == kAgentStatuses.back() ? ".\n" : ",");
}

} // namespace

void addCrowd(CLI::App& app, Console& console) {
    const auto options = std::make_shared<CrowdCommandOptions>();
    CLI::App& command =
        *app.add_subcommand("crowd", "Walk many agents to their goals, out of each other's way");
    command.add_option("FILE", options->file, "A .nav file or a level")->required();
    command
        .add_option("--agents", options->agents, R"(A list such as [{"start": [0, 0], "goals": [[5, 2]]}])")
        ->type_name("FILE.json")
        ->required();
    command.add_option("--ticks", options->ticks, "How many ticks to run")
        ->check(CLI::Range(1, 1'000'000'000))
        ->required();
    command.add_option("--effort", options->crowd.effort, "Scales each tick's work on routes [1]");
    command.add_flag("--even-pace", options->crowd.evenPace,
                     "Diagonal moves take as much longer as they are");
    command.add_option("--threads", options->bake.threads, "Threads for the bake [one for each processor]")
        ->check(CLI::Range(0, 1024));
    addMemoryBudget(command, options->bake);
    command.add_flag("--json", options->json, "Print a line of JSON for each tick");
    command.callback([options, &console] { runCrowd(*options, console); });
}

} // namespace waypaint::cli
