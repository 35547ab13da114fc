#include "ui/import/import_file.h"

#include "formats/io/files.h"
#include "formats/mapping/guess.h"
#include "ui/dialogs/prompts.h"
#include "ui/editor.h"
#include "ui/import/level_preview.h"
#include "ui/import/mapping_dialog.h"

#include <QFileInfo>

namespace waypaint {
namespace {

struct OpenedSource {
    std::shared_ptr<const SourceMap> map = {};
    Mapping mapping = {};
    QStringList levels = {};
    std::optional<Imported> plain = {};
};

OpenedSource openSource(const QString& path, AskMapping ask, const std::optional<Mapping>& remembered) {
    OpenedSource source{.mapping = remembered.value_or(Mapping{})};
    source.levels = listSourceLevels(path);
    if (!remembered)
        source.mapping.level = source.levels.value(0).toStdString();
    source.map = std::make_shared<const SourceMap>(readSourceMap(path, source.mapping));
    if (!remembered && source.map->suggestsFloors) {
        source.mapping.floors = true;
        source.map = std::make_shared<const SourceMap>(readSourceMap(path, source.mapping));
    }
    source.mapping.level = source.map->level.toStdString();
    if (remembered) // A level's work can go on into its whole world, but not onto another level.
        source.levels.removeIf(
            [&](const QString& level) { return level != source.map->level && !level.endsWith('*'); });
    else
        source.mapping.rules = guessRules(*source.map);
    if (ask == AskMapping::IfNeeded && !source.map->plainRules.empty())
        source.plain = importLevel(*source.map, source.mapping);
    return source;
}

std::optional<Imported> readAndAsk(QWidget* parent, const QString& path, AskMapping ask,
                                   const std::optional<Mapping>& remembered, bool& wasAsked) {
    auto source = computeWithProgress(parent, QObject::tr("Reading %1…").arg(QFileInfo(path).fileName()),
                                      [=] { return openSource(absolutePath(path), ask, remembered); });
    if (!source)
        return std::nullopt;
    if (source->plain)
        return std::move(source->plain);
    wasAsked = true;
    MappingDialog dialog(parent, source->map, source->mapping, source->levels);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.takeImport()) : std::nullopt;
}

} // namespace

std::optional<Imported> importWithDialog(QWidget* parent, const QString& path, AskMapping ask,
                                         const std::optional<Mapping>& remembered) {
    bool wasAsked = false;
    return readAndAsk(parent, path, ask, remembered, wasAsked);
}

void importFile(Editor& editor, const QString& path, AskMapping ask) {
    bool wasAsked = false;
    std::optional<Imported> imported = readAndAsk(&editor, path, ask, {}, wasAsked);
    if (!imported)
        return;
    const QString level =
        QString::fromStdString(imported->level.source->mapping.level).replace('/', ' ').remove('*').trimmed();
    OpenLevel& open = editor.workspace().add(std::move(imported->level), {},
                                             level.isEmpty() ? QFileInfo(path).completeBaseName() : level);
    if (!open.document.level().source->maps.empty())
        open.document.setFloor(roomiestFloor(open.document.level()));
    // A mapping that was chosen is work, though nothing has been painted yet.
    if (wasAsked)
        open.document.setSaved(std::nullopt, {});
    if (!imported->notes.isEmpty())
        editor.notify(imported->notes.join('\n'));
}

QString importPatterns() { return "*." + importSuffixes().join(" *."); }

} // namespace waypaint
