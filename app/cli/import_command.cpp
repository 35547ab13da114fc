#include "cli/command.h"
#include "cli/mapping_options.h"
#include "formats/import.h"
#include "formats/level_file.h"

namespace waypaint::cli {
namespace {

struct ImportOptions {
    std::string source;
    std::string output;
    MappingOptions mapping;
};

void runImport(const ImportOptions& options, Console& console) {
    refuseToOverwrite(options.source, options.output);
    const Imported imported = importLevel(qt(options.source), options.mapping.resolve(options.source));
    saveLevel(imported.level, qt(options.output));
    for (const QString& note : imported.notes)
        console.out << note << '\n';
}

} // namespace

void addImport(CLI::App& app, Console& console) {
    const auto options = std::make_shared<ImportOptions>();
    CLI::App& command = *app.add_subcommand(
        "import", "Make a level from a Tiled, LDtk or Moving AI map, a table or an image");
    command.add_option("SOURCE", options->source, "The file to import")->required();
    command.add_option("-o,--output", options->output, "The level to write")->required()->type_name("LEVEL");
    options->mapping.addTo(command);
    command.callback([options, &console] { runImport(*options, console); });
}

} // namespace waypaint::cli
