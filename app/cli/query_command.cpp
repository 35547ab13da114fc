#include "cli/nav_input.h"
#include "cli/query/session.h"
#include "level/user_error.h"

namespace waypaint::cli {
namespace {

constexpr EnumNames<navlib::Engine, 2> kEngineNames{{"auto", "astar"}};
constexpr EnumNames<navlib::Strategy::Kind, 5> kStrategyNames{
    {"astar", "dijkstra", "greedy", "weighted", "random"}};

const std::string kPathGroup = "Paths";
const std::string kQuestionGroup = "Other questions";
const std::string kWorldGroup = "The world, for this query";

void addPathOptions(CLI::App& command, QueryOptions& options) {
    navlib::PathRequest& request = options.request;
    command.option_defaults()->group(kPathGroup);
    command.add_option("--radius", request.radius, "Any cell this near a goal will do")->type_name("CELLS");
    command.add_option("--min-radius", request.minRadius, "But none nearer than this")->type_name("CELLS");
    command.add_flag("--in-sight", request.inSight, "And only one that can see the goal")->needs("--radius");
    command.add_option("--max-cost", request.maxCost, "Give up on anything dearer")->type_name("COST");
    addRepeated(command, "--via", options.via, "PLACE", "A waypoint; each leg is the cheapest")
        ->needs("--from");
    addRepeated(command, "--goal-cost", options.goalCosts, "COST",
                "One for each --to, added to choose among them")
        ->needs("--to");
    command.add_flag("--any-start", options.anyStart, "One path, from the best --from")->needs("--from");
    command.add_flag("--way-out", request.allowBlockedStart,
                     "From a blocked start, leave by the nearest open cell");
    addChoice(command, "--heading", request.startHeading, kDirectionNames, "The way the agent faces at first")
        ->type_name("DIRECTION");
    addChoice(command, "--goal-heading", request.goalHeading, kDirectionNames,
              "And at last: east, south-east, ...")
        ->type_name("DIRECTION");
    command.add_flag("--partial", request.allowPartial, "If no goal can be reached, get as near as possible");
    command.add_flag("--smooth", request.smooth, "Shorten the path into lines at any angle");
    addRepeated(command, "--blocked", options.blocked, "PLACE", "A cell that another unit stands on");
    command.add_flag("--cut-past", request.cutsPastBlocked, "Such a cell bars no diagonal move beside it");
    command.add_flag("--cells", options.everyCell, "Print every cell, not only the turns");
    command.add_flag("--explain", options.explain, "Split the cost by its sources");
    addChoice(command, "--strategy", request.strategy.kind, kStrategyNames,
              "The order of the search [astar]");
    command.add_option("--strategy-weight", request.strategy.weight, "For 'weighted': 1 or more")
        ->type_name("W");
    command.add_option("--seed", request.strategy.seed, "For 'random'")->type_name("N");
    addChoice(command, "--heuristic", request.heuristic, kHeuristicNames, "[the best that is safe]");
}

void addQuestionOptions(CLI::App& command, QueryOptions& options) {
    command.option_defaults()->group(kQuestionGroup);
    command.add_option("--scen", options.scenario, "A path for each row of a Moving AI scenario")
        ->type_name("FILE");
    command.add_option("--patrol", options.patrol, "The path of a patrol in the file")->type_name("NAME");
    command.add_option("--range", options.budget, "Every cell that this budget reaches from --from")
        ->type_name("COST");
    command.add_flag("--field")->description(
        "Each cell's cost and step towards --to, or its cost from --from");
    command.add_flag("--table")->description("The cost from each --from to each --to");
    command.add_flag("--nearest")->description("The open cell nearest to --from, within --radius if given");
    command.add_flag("--reachable")->description("Whether there is any path");
    command.add_flag("--sight")->description("Whether the straight line is clear");
    command
        .add_option("--view", options.viewRadius, "The cells in sight of --from, and the walls round them")
        ->type_name("RADIUS");
    command.add_flag("--ray")->description("Where the line between two centres first meets a wall");
    command
        .add_option("--flee", options.fleeWeight, "A field that leads away from each --from; 1.2 is usual")
        ->type_name("WEIGHT");
    command.add_flag("--must-pass")->description("The cells where one wall would cut a start off");
    addRepeated(command, "--cut-by", options.newWalls, "PLACE", "Whether walls here would cut a start off");
    addRepeated(command, "--ally", options.allies, "PLACE", "For --range: a cell to pass but not stop on")
        ->needs("--range");
}

void addWorldOptions(CLI::App& command, QueryOptions& options) {
    command.option_defaults()->group(kWorldGroup);
    addRepeated(command, "--open", options.openDoors, "DOOR", "Open this door");
    addRepeated(command, "--shut", options.shutDoors, "DOOR", "Shut this door");
    addRepeated(command, "--key", options.keys, "KEY", "Open the doors that have this key");
    addRepeated(command, "--weight", options.layerWeights, "LAYER=W", "Weigh a cost layer differently");
    addRepeated(command, "--terrain-cost", options.terrainCosts, "NAME=COST", "COST may be 'impassable'");
    addChoice(command, "--engine", options.request.engine, kEngineNames,
              "'auto' uses the baked index [auto]");
    addMemoryBudget(command, options.bake);
    command.get_option("--memory-budget")->each([&options](const std::string&) { options.hasBudget = true; });
    command.add_option("--threads", options.bake.threads, "Threads that bake the index [one a processor]")
        ->check(CLI::Range(0, 1024))
        ->option_text("N");
}

enum class Places : std::uint8_t { None, From, Both, Either };

struct QuestionKind {
    Question question;
    const char* flag;
    void (*answer)(QuerySession&);
    Places places;
    const char* pathOptions; ///< Those that it heeds, or null for all.
};

constexpr std::array kQuestionKinds{
    QuestionKind{Question::Scenario, "--scen", answerScenario, Places::None, nullptr},
    QuestionKind{Question::Patrol, "--patrol", answerPatrol, Places::None, nullptr},
    QuestionKind{Question::Range, "--range", answerRange, Places::From, "--heading --blocked --cut-past"},
    QuestionKind{Question::Field, "--field", answerField, Places::Either,
                 "--blocked --cut-past --max-cost --goal-cost"},
    QuestionKind{Question::Table, "--table", answerTable, Places::Both, ""},
    QuestionKind{Question::Nearest, "--nearest", answerNearest, Places::From, "--radius"},
    QuestionKind{Question::Reachable, "--reachable", answerReachable, Places::Both, ""},
    QuestionKind{Question::Sight, "--sight", answerSight, Places::Both, ""},
    QuestionKind{Question::View, "--view", answerView, Places::From, ""},
    QuestionKind{Question::Ray, "--ray", answerRay, Places::Both, ""},
    QuestionKind{Question::Flee, "--flee", answerField, Places::From, "--blocked --cut-past --max-cost"},
    QuestionKind{Question::MustPass, "--must-pass", answerMustPass, Places::Both, ""},
    QuestionKind{Question::Cut, "--cut-by", answerCut, Places::Both, ""},
};

/// Refuses any flag that would have no effect, since the answer would seem to account for it.
QuestionKind chooseQuestion(const CLI::App& command, const QueryOptions& options) {
    QuestionKind kind{Question::Path, "a path", answerPath, Places::Both, nullptr};
    for (const QuestionKind& other : kQuestionKinds) {
        if (command.count(other.flag) > 0 && kind.question != Question::Path)
            throw UserError(std::string(kind.flag) + " and " + other.flag +
                            " are different questions; ask one");
        if (command.count(other.flag) > 0)
            kind = other;
    }
    for (const CLI::Option* option : command.get_options()) {
        if (option->count() > 0 && option->get_group() == kPathGroup && kind.pathOptions != nullptr &&
            !QString(kind.pathOptions).split(' ').contains(qt(option->get_name())))
            throw UserError(option->get_name() + " does not apply to " + kind.flag);
    }
    const auto requireStrategy = [&](const std::string& flag, navlib::Strategy::Kind user) {
        if (command.count(flag) > 0 && options.request.strategy.kind != user)
            throw UserError(flag + " needs --strategy " + std::string(kStrategyNames[user]));
    };
    requireStrategy("--strategy-weight", navlib::Strategy::Kind::Weighted);
    requireStrategy("--seed", navlib::Strategy::Kind::Random);
    const bool from = !options.from.empty();
    const bool to = !options.to.empty() || !options.tag.empty() || !options.zone.empty();
    const std::array<std::pair<bool, const char*>, 4> needs{
        {{!from && !to, "takes no --from, --to or --tag"},
         {from && !to, "needs --from, and no --to or --tag"},
         {from && to, "needs --from, and --to or --tag"},
         {from != to, "needs either --from, or --to or --tag"}}};
    if (const auto& [met, need] = needs.at(static_cast<std::size_t>(kind.places)); !met)
        throw UserError(std::string(kind.flag) + ' ' + need);
    return kind;
}

} // namespace

void addQuery(CLI::App& app, Console& console) {
    const auto options = std::make_shared<QueryOptions>();
    CLI::App& command = *app.add_subcommand("query", "Find paths, ranges, fields and more, as a game would");
    command.add_option("FILE", options->file, "A .nav file, or a level")->required();
    addRepeated(command, "--from", options->from, "PLACE", "The start: X,Y, X,Y,FLOOR or a marker's name");
    auto* to =
        addRepeated(command, "--to", options->to, "PLACE", "A goal; of several, the cheapest to reach");
    command.add_option("--tag", options->tag, "The goals are the markers with this tag")
        ->type_name("TAG")
        ->excludes(to);
    command.add_option("--zone", options->zone, "The goals are the cells of the zones with this name or tag")
        ->type_name("NAME")
        ->excludes(to)
        ->excludes("--tag");
    command.add_option("--profile", options->profile, "The kind of agent [the first]")->type_name("NAME");
    command.add_flag("--world", options->world, "Positions are in the game's units, in and out");
    command.add_flag("--json", options->json, "Print a line of JSON for each answer");
    addPathOptions(command, *options);
    addQuestionOptions(command, *options);
    addWorldOptions(command, *options);
    command.callback([options, &command, &console] {
        const QuestionKind kind = chooseQuestion(command, *options);
        options->question = kind.question;
        QuerySession session(*options, console.out);
        kind.answer(session);
    });
}

} // namespace waypaint::cli
