#include "cli/command.h"

#include "formats/io/files.h"
#include "formats/source_map.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace waypaint::cli {

CLI::Option* addRepeated(CLI::App& app, const std::string& flag, std::vector<std::string>& values,
                         const std::string& valueName, const std::string& help) {
    return app.add_option(flag, values, help)->type_name(valueName)->allow_extra_args(false);
}

QString printable(QString text) {
    static const QRegularExpression controls(R"([\p{Cc}\x{FFFE}\x{FFFF}])");
    return text.replace(controls, " ");
}

double parseNumber(const QString& text, const std::string& flag) {
    const double number = numberOrNan(text);
    if (!std::isfinite(number))
        throw UserError(flag + ": '" + text.toStdString() + "' is not a number");
    return number;
}

void forEachFile(const std::vector<std::string>& files, Console& console,
                 const std::function<void(const std::string&)>& job) {
    for (const std::string& file : files) {
        try {
            job(file);
        } catch (const UserError& error) {
            console.reportBadInput(error.what());
        }
    }
}

void refuseToOverwrite(const std::string& input, const std::string& output) {
    if (QFileInfo::exists(qt(output)) && QFileInfo(qt(input)) == QFileInfo(qt(output)))
        failIn(qt(output), "is an input too; name another file for the output");
}

void refuseAsReport(const std::string& report, const std::vector<std::string>& levels) {
    for (const std::string& level : levels)
        refuseToOverwrite(level, report);
    if (suffixOf(qt(report)) == "waylevel")
        failIn(qt(report), "is a level's name; name another file for the report");
}

void refuseOtherKinds(const QString& output, const QString& suffix) {
    const QStringList known = importSuffixes() << "waylevel" << "nav" << "scen" << "tsx" << "tsj" << "ldtkl";
    if (suffixOf(output) != suffix && known.contains(suffixOf(output)))
        failIn(output, "is the name of another kind of file; the output's should end in ." + suffix);
}

} // namespace waypaint::cli
