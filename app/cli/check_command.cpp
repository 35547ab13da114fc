#include "analysis/level_checks.h"
#include "analysis/no_path.h"
#include "cli/check_report.h"
#include "cli/command.h"
#include "formats/level_file.h"

namespace waypaint::cli {
namespace {

constexpr int kCheckFailed = 1; ///< The exit status.

struct CheckOptions {
    std::vector<std::string> levels;
    std::string junit;
    bool json = false;
    bool strict = false;
    bool verbose = false;
};

/// Nobody can click on a line of a log, so it names the cause of a missing path at once.
void addCauses(AnalysisContext& context, std::vector<Finding>& findings) {
    // Each takes a search of the whole level, and one wall often breaks many routes.
    const std::size_t most =
        std::max<std::size_t>(5, (std::size_t{1} << 24) / context.level().grid.cellCount());
    std::map<int, std::vector<Blocker>> known;
    for (Finding& finding : findings) {
        if (!finding.lacksPath || (known.size() == most && !known.contains(finding.part.index)))
            continue;
        const auto [entry, isNew] = known.try_emplace(finding.part.index);
        if (isNew)
            entry->second = findBlockers(context, itemAt(context.level().routes, finding.part.index), 1);
        if (!entry->second.empty()) {
            finding.message += ": " + entry->second.front().text;
            finding.cell = entry->second.front().cells.front();
        }
    }
}

std::vector<Finding> findingsOf(const Level& level, bool strict) {
    AnalysisContext context(level);
    std::vector<Finding> findings = checkLevel(context);
    addCauses(context, findings);
    for (Finding& finding : findings) {
        if (strict && finding.outcome == Finding::Outcome::Warning)
            finding.outcome = Finding::Outcome::Failed;
    }
    return findings;
}

void runCheck(const CheckOptions& options, Console& console) {
    const QString junit = qt(options.junit);
    checkOutput(junit, options.levels, {"xml", "txt"});
    std::vector<CheckReport> reports;
    for (const std::string& file : options.levels) {
        CheckReport& report = reports.emplace_back(CheckReport{file});
        std::optional<Level> level;
        try {
            report.findings = findingsOf(level.emplace(loadLevel(qt(file))), options.strict);
        } catch (const UserError& error) {
            report.error = error.what();
            console.reportBadInput(report.error);
        }
        if (level)
            refuseToReplace(junit, *level);
        if (report.count(Finding::Outcome::Failed) > 0)
            console.status = std::max(console.status, kCheckFailed);
        if (options.json)
            console.out << reportJson(report);
        else if (report.error.empty())
            console.out << reportText(report, options.verbose);
    }
    if (!options.junit.empty())
        writeFile(junit, junitXml(reports));
}

} // namespace

void addCheck(CLI::App& app, Console& console) {
    const auto options = std::make_shared<CheckOptions>();
    CLI::App& command = *app.add_subcommand("check", "Run the routes' checks and the built-in ones");
    addLevels(command, options->levels);
    command.add_flag("--json", options->json, "Print a line of JSON for each level");
    command.add_option("--junit", options->junit, "Also write a JUnit report")->type_name("FILE.xml");
    command.add_flag("--strict", options->strict, "Count warnings as failures");
    command.add_flag("-v,--verbose", options->verbose,
                     "List the checks that pass, and the accepted problems, too");
    command.footer("The exit status is 1 if a check fails, and 2 if a level cannot be read.");
    command.callback([options, &console] { runCheck(*options, console); });
}

} // namespace waypaint::cli
