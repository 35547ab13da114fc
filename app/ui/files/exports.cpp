#include "ui/files/exports.h"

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

QString failuresNote(const Document& document) {
    constexpr qsizetype kMostListed = 3;
    QStringList lines;
    for (int route = 0; route < countOf(document.level().routes); ++route) {
        for (const Finding& failure : failedChecks(document, route))
            lines << sentence(failure.text());
    }
    if (lines.empty())
        return {};
    return "\n\n" + QObject::tr("Failing checks: %1. F8 lists them.").arg(lines.size()) + '\n' +
           lines.mid(0, kMostListed).join('\n');
}

/// Shows the notes at once, and again with the routes' failing checks as soon as those are known.
void reportExport(Editor& editor, OpenLevel& open, const QString& notes) {
    Document& document = open.document;
    const bool known = canJudgeRoutes(document);
    editor.notify(open, known ? notes + failuresNote(document) : notes);
    if (known)
        return;
    auto* waiter = new QObject(&document);
    const auto stop = [&document, waiter] {
        document.baker().disconnect(waiter);
        waiter->deleteLater();
    };
    QObject::connect(&document, &Document::changed, waiter, stop);
    QObject::connect(&document.baker(), &Baker::resultsChanged, waiter, [&editor, &open, notes, stop] {
        if (!canJudgeRoutes(open.document))
            return;
        if (const QString failures = failuresNote(open.document); !failures.isEmpty())
            editor.notify(open, notes + failures);
        stop();
    });
}

} // namespace

QString lastExportOf(const QString& levelPath) { return QSettings().value(exportKey(levelPath)).toString(); }

void rememberExport(const QString& levelPath, const QString& exportPath) {
    if (!levelPath.isEmpty())
        QSettings().setValue(exportKey(levelPath), exportPath);
}

bool exportAgain(Editor& editor, OpenLevel& open) {
    return open.exportPath.isEmpty() ? exportAs(editor, open) : exportTo(editor, open, open.exportPath);
}

bool exportAs(Editor& editor, OpenLevel& open) {
    const QString start = open.exportPath.isEmpty() ? suggestedPath(editor, open, ".nav") : open.exportPath;
    const QString path = askSavePath(editor, QObject::tr("Export As"), start, exportFilters());
    return !path.isEmpty() && exportTo(editor, open, path);
}

bool exportTo(Editor& editor, OpenLevel& open, const QString& path) {
    const Level level = finishedLevel(editor, open);
    std::optional<QStringList> notes;
    if (!editor.attempt([&] {
            notes = exportWithProgress(editor, level, path, open.document.profile(), open.document.floor());
        }))
        return false;
    if (!notes) {
        editor.notify(open, QObject::tr("The export was cancelled. No file has changed."));
        return false;
    }
    open.exportPath = path;
    rememberExport(open.document.path(), path);
    notes->prepend(QObject::tr("Exported %1").arg(QDir::toNativeSeparators(path)));
    reportExport(editor, open, notes->join('\n'));
    return true;
}

} // namespace waypaint
