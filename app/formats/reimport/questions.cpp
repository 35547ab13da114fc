#include "formats/reimport/questions.h"

#include <QObject>

namespace waypaint {
namespace {

QString shiftQuestion(const QString& path, const std::vector<Cell>& choices, const std::string& map) {
    QStringList texts;
    for (const Cell choice : choices)
        texts << shiftText(choice);
    const QString name = QString::fromStdString(map);
    return QObject::tr(
               "%1: %2 may have moved, and the level's own work would have to move with it. Say by how "
               "many cells to the right and down, with waypaint-cli reimport --shift %3. The "
               "likeliest: %4")
        .arg(path, name.isEmpty() ? QObject::tr("its content") : QObject::tr("the content of '%1'").arg(name),
             name.isEmpty() ? QString("X,Y") : QString(name + "=X,Y"), texts.join(" or "));
}

QString strandedQuestion(const QString& path, const Stranded& work) {
    QStringList lines{
        QObject::tr("%1: some of the level's own work has no place in it as it is now.").arg(path)};
    for (const QString& cause : work.causes)
        lines << "  " + cause;
    if (!work.goneMaps.isEmpty() && !work.newMaps.isEmpty()) {
        lines << QObject::tr("If a map was renamed, say so with waypaint-cli reimport --renamed OLD=NEW. The "
                             "new maps: %1")
                     .arg(work.newMaps.join(", "));
    }
    lines << QObject::tr("Move the work or change the source, or let the work go with waypaint-cli reimport "
                         "--discard-stranded.");
    return lines.join('\n');
}

} // namespace

QString shiftText(Cell shift) { return QString("%1,%2").arg(shift.x).arg(shift.y); }

QStringList confirmDiscarding(const Stranded& work, const ReimportAnswers& answers, const QString& path) {
    if (!work.causes.isEmpty() && !answers.discardStranded)
        throw WorkStranded(path, work);
    QStringList notes;
    for (const QString& cause : work.causes)
        notes << QObject::tr("Discarded work. %1").arg(cause);
    return notes;
}

ShiftNeeded::ShiftNeeded(const QString& path, std::vector<Cell> likely, std::string mapName)
    : UserError(shiftQuestion(path, likely, mapName).toStdString()),
      choices(std::move(likely)),
      map(std::move(mapName)) {}

WorkStranded::WorkStranded(const QString& path, Stranded work)
    : UserError(strandedQuestion(path, work).toStdString()), stranded(std::move(work)) {}

} // namespace waypaint
