#pragma once

#include "formats/io/files.h"
#include "level/level.h"

#include <QStringList>

#include <functional>

namespace waypaint {

struct ExportOptions {
    int profile = 0;        ///< Whose costs a table or an image holds.
    bool wallsOnly = false; ///< A table of 1 and 0, or an image in black and white.
    int floor = 0;          ///< The one that a table or an image holds.
    /// Runs once the long work is done, before any file is replaced. It may throw to stop the export.
    std::function<void()> beforeWriting = [] {};
    /// Asked now and then. Once it is true, the export throws a `UserError`.
    std::function<bool()> abandoned = {};

    void poll() const;
    WriteHooks hooks() const {
        return {[this] { poll(); }, beforeWriting};
    }
};

/// Writes the level in the format that the path's suffix names: nav, json, tmx, csv, tsv, png or pgm.
/// Gives sentences on what the reader of the file needs to know. Throws a `UserError`, and then
/// leaves the file as it was.
QStringList exportLevel(const Level& level, const QString& path, const ExportOptions& options = {});

/// Whether a file of that name gets only the costs of `ExportOptions::profile` and `floor`.
bool holdsOneProfileAndFloor(const QString& path);

} // namespace waypaint
