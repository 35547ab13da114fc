#include "ui/files/foreign_files.h"

#include "formats/import.h"
#include "pipeline/export_nav.h"
#include "ui/dialogs/prompts.h"
#include "ui/editor.h"

#include <QFileInfo>

namespace waypaint {

QString importPatterns() { return "*." + importSuffixes().join(" *."); }

bool importFile(Editor& editor, const QString& path) {
    const QFileInfo file(path);
    auto imported = computeWithProgress(&editor, QObject::tr("Importing %1…").arg(file.fileName()),
                                        [path] { return importLevel(path); });
    if (!imported)
        return false;
    editor.workspace().add(std::move(imported->level), {}, file.completeBaseName());
    editor.notify(imported->notes.join('\n'));
    return true;
}

QStringList exportFilters() { return {QObject::tr("Navigation files (*.nav)")}; }

void exportFile(const Level& level, const QString& path) { exportNav(level, path); }

} // namespace waypaint
