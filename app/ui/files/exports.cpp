#include "ui/files/exports.h"

#include "level/floors.h"
#include "level/user_error.h"
#include "pipeline/export_level.h"
#include "ui/dialogs/prompts.h"
#include "ui/editor.h"
#include "ui/files/file_dialogs.h"
#include "ui/files/level_files.h"
#include "ui/look/text.h"
#include "ui/routes/route_answers.h"

#include <QDir>
#include <QSettings>
#include <QUrl>

#include <future>

namespace waypaint {
namespace {

QString exportKey(const QString& levelPath) { return "exports/" + QUrl::toPercentEncoding(levelPath); }

/// With one suffix each. The first is the default.
QStringList exportFilters() {
    return {QObject::tr("Navigation files for navlib (*.nav)"), QObject::tr("JSON for any engine (*.json)"),
            QObject::tr("Tiled maps (*.tmx)"), QObject::tr("Tables of this profile's costs (*.csv)"),
            QObject::tr("Images of this profile's costs (*.png)")};
}

/// Gives the exporter's notes or, if the user cancelled, nothing. No file changes then.
std::optional<QStringList> exportWithProgress(Editor& editor, const Level& level, const QString& path,
                                              int profile, int floor) {
    // Whoever leaves `Working` first decides: the user by cancelling, or the export by starting to write.
    enum class Stage : std::uint8_t { Working, Writing, Cancelled };
    const auto stage = std::make_shared<std::atomic<Stage>>(Stage::Working);
    const auto moveOnTo = [stage](Stage next) {
        Stage now = Stage::Working;
        return stage->compare_exchange_strong(now, next) || now == next;
    };
    const ExportOptions options{.profile = profile,
                                .floor = floor,
                                .beforeWriting =
                                    [moveOnTo] {
                                        if (!moveOnTo(Stage::Writing))
                                            throw UserError(
                                                QObject::tr("The export was cancelled.").toStdString());
                                    },
                                .abandoned = [stage] { return *stage == Stage::Cancelled; }};
    const auto job = std::make_shared<std::packaged_task<QStringList()>>(
        [=] { return exportLevel(level, path, options); });
    const std::shared_future<QStringList> notes = job->get_future();
    const QString label = QObject::tr("Exporting %1…").arg(fileNameOf(path));
    if (!runWithProgress(&editor, label, [job] { (*job)(); }, Cancel::Allowed)) {
        if (moveOnTo(Stage::Cancelled))
            return std::nullopt;
        runWithProgress(&editor, label, [notes] { notes.wait(); }, Cancel::NotAllowed);
    }
    return notes.get();
}

QString failuresNote(const OpenLevel& open) {
    constexpr qsizetype kMostListed = 3;
    QStringList lines;
    for (int route = 0; route < countOf(open.document.level().routes); ++route) {
        for (const Finding& failure : failedChecks(open, route))
            lines << sentence(failure.text());
    }
    if (lines.empty())
        return {};
    return "\n\n" + QObject::tr("Failing checks: %1. F8 lists them.").arg(lines.size()) + '\n' +
           lines.mid(0, kMostListed).join('\n');
}

/// Shows the notes at once, and again with the routes' failing checks as soon as those are known.
void reportExport(Editor& editor, OpenLevel& open, const QString& notes) {
    const bool known = areRouteFailuresKnown(open);
    editor.notify(open, known ? notes + failuresNote(open) : notes);
    if (known)
        return;
    auto* waiter = new QObject(&open.document);
    const auto look = [&editor, &open, notes, waiter, revision = open.document.revision()] {
        const bool isEdited = open.document.revision() != revision;
        if (!isEdited && !areRouteFailuresKnown(open))
            return;
        if (const QString failures = isEdited ? QString() : failuresNote(open); !failures.isEmpty())
            editor.notify(open, notes + failures);
        open.document.baker().disconnect(waiter);
        editor.workspace().disconnect(waiter);
        waiter->deleteLater();
    };
    QObject::connect(&open.document.baker(), &Baker::resultsChanged, waiter, look);
    QObject::connect(&editor.workspace(), &Workspace::resultsChanged, waiter, look);
}

bool exportChosen(Editor& editor, OpenLevel& open, const QString& path, int profile, int floor) {
    const Level level = open.document.committed().level;
    std::optional<QStringList> notes;
    if (!editor.attempt([&] { notes = exportWithProgress(editor, level, path, profile, floor); }))
        return false;
    if (!notes) {
        editor.notify(open, QObject::tr("The export was cancelled. No file has changed."));
        return false;
    }
    open.lastExport = holdsOneProfileAndFloor(path)
                          ? ExportTarget{path, idOf(itemAt(level.profiles, profile)), floorId(level, floor)}
                          : ExportTarget{path};
    rememberExport(open.document.path(), open.lastExport);
    notes->prepend(QObject::tr("Exported %1").arg(QDir::toNativeSeparators(path)));
    reportExport(editor, open, notes->join('\n'));
    return true;
}

} // namespace

ExportTarget lastExportOf(const QString& levelPath) {
    const QStringList saved = QSettings().value(exportKey(levelPath)).toStringList();
    return {saved.value(0), saved.value(1).toStdString(), saved.value(2).toStdString()};
}

void rememberExport(const QString& levelPath, const ExportTarget& target) {
    if (!levelPath.isEmpty())
        QSettings().setValue(exportKey(levelPath),
                             QStringList{target.path, QString::fromStdString(target.profile),
                                         QString::fromStdString(target.floor)});
}

bool exportAgain(Editor& editor, OpenLevel& open) {
    const ExportTarget last = open.lastExport;
    if (last.path.isEmpty())
        return exportAs(editor, open);
    if (last.profile.empty())
        return exportTo(editor, open, last.path);
    const Level& level = finishedLevel(editor, open);
    const int profile = indexOfId(level.profiles, last.profile);
    const int floor = floorWithId(level, last.floor);
    return profile < 0 || floor < 0 ? exportAs(editor, open)
                                    : exportChosen(editor, open, last.path, profile, floor);
}

bool exportAs(Editor& editor, OpenLevel& open) {
    const QString start =
        open.lastExport.path.isEmpty() ? suggestedPath(editor, open, ".nav") : open.lastExport.path;
    const QString path = askSavePath(editor, QObject::tr("Export As"), start, exportFilters());
    return !path.isEmpty() && exportTo(editor, open, path);
}

bool exportTo(Editor& editor, OpenLevel& open, const QString& path) {
    finishedLevel(editor, open);
    return exportChosen(editor, open, path, open.document.profile(), open.document.floor());
}

} // namespace waypaint
