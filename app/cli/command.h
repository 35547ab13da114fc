#pragma once

#include "formats/io/files.h"
#include "formats/names.h"
#include "formats/outputs.h"

#include <CLI/CLI.hpp>
#include <QStringList>

#include <ostream>

namespace waypaint::cli {

inline constexpr int kBadInput = 2; ///< The exit status for bad usage or input.

/// What commands write to. A command reports bad input by throwing a `UserError`.
struct Console {
    std::ostream& out;
    std::ostream& err;
    int status = 0; ///< The exit status, unless the command throws.

    void print(const QStringList& notes) const {
        for (const QString& note : notes)
            out << note.toStdString() << '\n';
    }

    void reportBadInput(std::string_view message) {
        err << "waypaint-cli: " << message << '\n';
        status = kBadInput;
    }
};

void addImport(CLI::App& app, Console& console);
void addBake(CLI::App& app, Console& console);
void addQuery(CLI::App& app, Console& console);
void addCrowd(CLI::App& app, Console& console);
void addInfo(CLI::App& app, Console& console);
void addExport(CLI::App& app, Console& console);
void addRender(CLI::App& app, Console& console);
void addCheck(CLI::App& app, Console& console);
void addDiff(CLI::App& app, Console& console);

inline QString qt(const std::string& text) { return QString::fromStdString(text); }

inline std::ostream& operator<<(std::ostream& out, const QString& text) { return out << text.toStdString(); }
inline std::ostream& operator<<(std::ostream& out, const QByteArray& text) {
    return out.write(text.constData(), text.size());
}

/// An option that takes one of an enum's names. `target` is the enum, or an optional one.
template <class Target, class Enum, std::size_t Count>
CLI::Option* addChoice(CLI::App& app, const std::string& flag, Target& target, EnumNames<Enum, Count> names,
                       const std::string& help) {
    const auto store = [&target, flag, names](const std::string& name) {
        const auto value = names.find(name);
        if (!value)
            throw CLI::ValidationError(flag, "'" + name + "' is not one of " + names.joined());
        const Enum chosen = *value;
        target = chosen;
    };
    return app.add_option_function<std::string>(flag, store, help)->type_name(names.joined());
}

/// An option that may be given several times, with one value each.
CLI::Option* addRepeated(CLI::App& app, const std::string& flag, std::vector<std::string>& values,
                         const std::string& valueName, const std::string& help);

/// The argument LEVEL..., with * and ? expanded in the files' names, since Windows' shells leave that to
/// programs.
void addLevels(CLI::App& app, std::vector<std::string>& levels);

/// Names are the user's. A control character in one would break a line of a log, and XML cannot hold it.
QString printable(QString text);

/// A finite number. `flag` is for the error.
double parseNumber(const QString& text, const std::string& flag);

/// The index of the item with this name. Throws an error that lists the names in `file`.
template <class Named>
int requireName(const std::vector<Named>& items, const std::string& name, const char* kind,
                const std::string& file) {
    constexpr qsizetype kMostNames = 20;
    if (const int index = navlib::indexOfName(items, name); index >= 0)
        return index;
    QStringList names;
    for (const Named& item : items)
        names << "'" + qt(item.name) + "'";
    if (names.size() > kMostNames)
        names = names.first(kMostNames) << "...";
    failIn(qt(file), QString("there is no %1 named '%2'; it has %3")
                         .arg(kind, qt(name), names.isEmpty() ? "none" : names.join(", ")));
}

/// Runs the job on every file. One that is refused is reported, and does not stop the others.
void forEachFile(const std::vector<std::string>& files, Console& console,
                 const std::function<void(const std::string&)>& job);

/// Throws if `output` is one of `inputs`, or is named like a level or a map and not with one of `suffixes`.
/// A slip must not overwrite one: "--junit *.waylevel" takes the first level for the report's name.
void checkOutput(const QString& output, const std::vector<std::string>& inputs, const QStringList& suffixes);

} // namespace waypaint::cli
