#pragma once

#include "cli/run.h"
#include "support/scratch.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#include <sstream>

namespace testing {

struct CommandResult {
    int status = 0;
    QString out;
    QString err;

    /// The first line of the output.
    QJsonObject json() const { return QJsonDocument::fromJson(out.section('\n', 0, 0).toUtf8()).object(); }
};

/// A scratch folder in which to run the command line.
class Shell : public Scratch {
public:
    /// Double quotes keep a word with spaces together.
    CommandResult run(const QString& command) const {
        std::vector<std::string> arguments;
        for (const QString& word : QProcess::splitCommand(command))
            arguments.push_back(word.toStdString());
        std::ostringstream out;
        std::ostringstream err;
        const QString before = QDir::currentPath();
        QDir::setCurrent(path("."));
        const int status = waypaint::cli::run(std::move(arguments), out, err);
        QDir::setCurrent(before);
        return {status, QString::fromStdString(out.str()), QString::fromStdString(err.str())};
    }
};

} // namespace testing
