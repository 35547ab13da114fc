#include "cli/command.h"

#include "formats/io/files.h"
#include "formats/source_map.h"

#include <QDir>
#include <QRegularExpression>

namespace waypaint::cli {

CLI::Option* addRepeated(CLI::App& app, const std::string& flag, std::vector<std::string>& values,
                         const std::string& valueName, const std::string& help) {
    return app.add_option(flag, values, help)->type_name(valueName)->allow_extra_args(false);
}

void addLevels(CLI::App& app, std::vector<std::string>& levels) {
    const auto store = [&levels](const std::vector<std::string>& given) {
        for (const std::string& text : given) {
            const QFileInfo pattern(qt(text));
            const QString name = pattern.fileName();
            const bool isPattern = (name.contains('*') || name.contains('?')) && !pattern.exists();
            const QStringList matches =
                isPattern ? pattern.dir().entryList({name}, QDir::Files) : QStringList();
            for (const QString& match : matches)
                levels.push_back((qt(text).chopped(name.size()) + match).toStdString());
            if (matches.isEmpty())
                levels.push_back(text);
        }
    };
    app.add_option_function<std::vector<std::string>>("LEVEL", store, "One level or many")->required();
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

void checkOutput(const QString& output, const std::vector<std::string>& inputs, const QStringList& suffixes) {
    for (const std::string& input : inputs)
        refuseToReplace(output, {qt(input)});
    const QStringList known = importSuffixes() << "waylevel" << "nav" << "scen" << "tsx" << "tsj" << "tx"
                                               << "tj" << "tiled-project" << "ldtkl";
    if (!suffixes.contains(suffixOf(output)) && known.contains(suffixOf(output)))
        failIn(output,
               "is the name of another kind of file; the output's should end in ." + suffixes.join(" or ."));
}

} // namespace waypaint::cli
