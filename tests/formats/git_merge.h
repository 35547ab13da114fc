#pragma once

#include "formats/level_file.h"
#include "support/scratch.h"

#include <QProcess>
#include <QStandardPaths>

namespace testing {

inline bool hasGit() { return !QStandardPaths::findExecutable("git").isEmpty(); }

/// Nothing for a conflict. Throws a `UserError` for a file that merges but is refused.
inline std::optional<waypaint::Level> mergedByGit(const waypaint::Level& base, const waypaint::Level& ours,
                                                  const waypaint::Level& theirs) {
    const Scratch scratch;
    QStringList arguments{"merge-file"};
    for (const auto& [name, level] : {std::pair("ours", &ours), {"base", &base}, {"theirs", &theirs}})
        arguments << scratch.write(name, encodeLevel(*level, scratch.path(name)));
    QProcess git;
    git.start("git", arguments);
    if (!git.waitForFinished() || git.exitCode() > 127)
        qFatal("git merge-file did not run");
    return git.exitCode() == 0 ? std::optional(waypaint::loadLevel(scratch.path("ours"))) : std::nullopt;
}

} // namespace testing
