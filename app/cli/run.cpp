#include "cli/run.h"

#include "cli/command.h"
#include "level/user_error.h"

namespace waypaint::cli {
namespace {

/// The files that the command was given.
std::string inputOf(const CLI::App& app) {
    QStringList files;
    for (const CLI::App* command : app.get_subcommands()) {
        for (const CLI::Option* option : command->get_options(&CLI::Option::get_positional)) {
            for (const std::string& file : option->results())
                files << qt(file);
        }
    }
    return files.join(", ").toStdString();
}

} // namespace

int run(std::vector<std::string> arguments, std::ostream& out, std::ostream& err) {
    Console console{out, err};
    CLI::App app("Imports, bakes, queries and exports Waypaint levels.", "waypaint-cli");
    app.set_version_flag("--version", WAYPAINT_VERSION);
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false); // On Windows too, "/levels" is a path.
    app.get_formatter()->column_width(38);
    app.footer("Each command has a --help of its own.");
    addImport(app, console);
    addBake(app, console);
    addQuery(app, console);
    addCrowd(app, console);
    addInfo(app, console);
    addExport(app, console);
    addCheck(app, console);
    addDiff(app, console);
    addRender(app, console);
    if (arguments.empty()) {
        err << app.help();
        return kBadInput;
    }
    try {
        std::ranges::reverse(arguments); // CLI11 takes them from the back.
        app.parse(arguments);
        if (!out.flush())
            throw UserError("the output cannot be written");
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0)
            return app.exit(error, out, err);
        console.reportBadInput(std::string(error.what()) + " (see --help)");
    } catch (const UserError& error) {
        console.reportBadInput(error.what());
    } catch (const std::bad_alloc&) {
        console.reportBadInput(inputOf(app) + ": there is not enough memory for it");
    }
    return console.status;
}

} // namespace waypaint::cli
