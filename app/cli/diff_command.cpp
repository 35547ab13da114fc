#include "analysis/route_diff.h"
#include "cli/command.h"
#include "formats/io/json_out.h"
#include "formats/level_file.h"

namespace waypaint::cli {
namespace {

constexpr EnumNames<RouteChange::Kind, 7> kChangeNames{
    {"same", "added", "removed", "lost", "gained", "status", "cost"}};

struct DiffOptions {
    std::string before;
    std::string after;
    std::string tolerance = "0";
    bool json = false;
    bool all = false;
    bool exitCode = false;
};

JsonOut sideJson(const std::optional<RouteResult>& side) {
    if (!side)
        return {};
    if (!side->problem.empty())
        return JsonOut::object({{"status", "invalid"}, {"cost", {}}, {"problem", side->problem}});
    return JsonOut::object({{"status", navlib::nameOf(side->path.status)},
                            {"cost", side->path.hasPoints() ? JsonOut(side->path.cost) : JsonOut()}});
}

JsonOut changeJson(const RouteChange& change) {
    const auto cause = [](const CostShare& share) {
        return JsonOut::object({{"source", share.name.toStdString()}, {"change", share.cost}});
    };
    return JsonOut::object(
        {{"route", change.name},
         {"change", kChangeNames[change.kind]},
         {"old", sideJson(change.before)},
         {"new", sideJson(change.after)},
         {"branch", change.branch.isEmpty() ? JsonOut() : JsonOut(change.branch.toStdString())},
         {"edited", change.redefined},
         {"causes", JsonOut::arrayOf(change.causes, cause)}});
}

void runDiff(const DiffOptions& options, Console& console) {
    const double tolerance = parseNumber(qt(options.tolerance), "--tolerance");
    if (tolerance < 0)
        throw UserError("--tolerance: it must be 0 or more");
    const Level oldLevel = loadLevel(qt(options.before));
    const Level newLevel = loadLevel(qt(options.after));
    AnalysisContext before(oldLevel);
    AnalysisContext after(newLevel);
    const std::vector<RouteChange> changes = diffRoutes(before, after, tolerance);
    int changed = 0;
    for (const RouteChange& change : changes) {
        const bool isSame = change.kind == RouteChange::Kind::Same;
        changed += isSame ? 0 : 1;
        if (isSame && !options.all)
            continue;
        if (options.json)
            console.out << changeJson(change).toText();
        else
            console.out << printable(qt(change.name) + ": " + change.text()) << '\n';
    }
    if (!options.json)
        console.out << changed << " of " << changes.size() << " routes changed.\n";
    if (options.exitCode && changed > 0)
        console.status = 1;
}

} // namespace

void addDiff(CLI::App& app, Console& console) {
    const auto options = std::make_shared<DiffOptions>();
    CLI::App& command =
        *app.add_subcommand("diff", "Say which routes changed between two revisions of a level");
    command.add_option("OLD", options->before, "The earlier level")->required();
    command.add_option("NEW", options->after, "The later one")->required();
    command.add_option("--tolerance", options->tolerance, "Ignore smaller changes of cost [0]")
        ->type_name("PERCENT");
    command.add_flag("--all", options->all, "List the routes that did not change too");
    command.add_flag("--json", options->json, "Print a line of JSON for each route");
    command.add_flag("--exit-code", options->exitCode, "Exit with status 1 if a route changed");
    command.callback([options, &console] { runDiff(*options, console); });
}

} // namespace waypaint::cli
