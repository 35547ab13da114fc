#include "cli/nav_input.h"

#include "formats/io/files.h"
#include "formats/level_file.h"
#include "formats/source_map.h"
#include "pipeline/to_world.h"

#include <navlib/nav_file.h>

namespace waypaint::cli {

bool isLevelPath(const std::string& path) { return suffixOf(qt(path)) == "waylevel"; }

navlib::World readWorld(const std::string& path) {
    if (isLevelPath(path))
        return toWorld(loadLevel(qt(path)));
    if (importSuffixes().contains(suffixOf(qt(path))))
        failIn(qt(path), "is neither a level nor a nav file; other maps must be imported first");
    const QByteArray bytes = readFile(qt(path));
    return orFailIn(qt(path), navlib::decodeNav(std::as_bytes(std::span(bytes))));
}

void addMemoryBudget(CLI::App& command, navlib::BakeOptions& options) {
    const auto store = [&options](const std::string& text) {
        const double mebibytes = parseNumber(qt(text), "--memory-budget");
        if (mebibytes < 0 || mebibytes > 1e9)
            throw UserError("--memory-budget: it must be from 0 to a billion MiB");
        options.memoryBudget = static_cast<std::size_t>(mebibytes * (1 << 20));
    };
    command
        .add_option_function<std::string>("--memory-budget", store,
                                          "Memory for the index; 0 bakes none [" +
                                              std::to_string(navlib::kDefaultMemoryBudget >> 20) + "]")
        ->type_name("MIB");
}

} // namespace waypaint::cli
