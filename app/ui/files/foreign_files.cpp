#include "ui/files/foreign_files.h"

#include "ui/editor.h"

#include <QFileInfo>

namespace waypaint {

QString importPatterns() { return "*." + importSuffixes().join(" *."); }

bool importFile(Editor& editor, const QString& path, AskMapping ask) {
    std::optional<Imported> imported = importWithDialog(&editor, path, ask);
    if (!imported)
        return false;
    const QString level = QString::fromStdString(imported->level.source->mapping.level).replace('/', ' ');
    editor.workspace().add(std::move(imported->level), {},
                           level.isEmpty() ? QFileInfo(path).completeBaseName() : level);
    if (!imported->notes.isEmpty())
        editor.notify(imported->notes.join('\n'));
    return true;
}

QStringList exportFilters() {
    return {QObject::tr("Navigation files for navlib (*.nav)"), QObject::tr("JSON for any engine (*.json)"),
            QObject::tr("Tiled maps (*.tmx)"), QObject::tr("Tables of this profile's costs (*.csv)"),
            QObject::tr("Images of this profile's costs (*.png)")};
}

} // namespace waypaint
