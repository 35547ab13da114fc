#include "analysis/wording.h"

#include <QObject>

#include <QLocale>

namespace waypaint {

QString amountText(double value, int decimals) {
    const double scale = std::pow(10, decimals);
    // The system's own locale is asked anew for each symbol, and the canvas writes hundreds of numbers a
    // frame.
    static const QLocale locale = [] {
        QLocale plain(QLocale().name());
        plain.setNumberOptions(QLocale::OmitGroupSeparator);
        return plain;
    }();
    return locale.toString(std::round(value * scale) / scale + 0.0, 'f', QLocale::FloatingPointShortest);
}

QString signedText(double value) {
    const QString size = amountText(std::abs(value));
    return size == amountText(0) ? size : (value > 0 ? "+" : "-") + size;
}

QString cellText(Cell cell) {
    const QString text = QString("%1,%2").arg(cell.x).arg(cell.y);
    return cell.floor == 0 ? text : text + ',' + QString::number(cell.floor);
}

QString quotedName(const std::string& name) { return '\'' + QString::fromStdString(name) + '\''; }

QString branchText(const Level& level, const Route& route, const RouteResult& answer) {
    QStringList words;
    const auto add = [&](Endpoint Route::* end, const QString& text) {
        const Cell* cell =
            answer.branch && isEvery(route.*end) ? std::get_if<Cell>(&(*answer.branch.*end)) : nullptr;
        if (cell == nullptr)
            return;
        const auto marker = std::ranges::find_if(level.markers, [&](const Marker& each) {
            return each.cell == *cell && each.tag == std::get<TagRef>(route.*end).tag && !each.name.empty();
        });
        words << text.arg(marker != level.markers.end() ? quotedName(marker->name) : cellText(*cell));
    };
    add(&Route::from, QObject::tr("from %1"));
    add(&Route::to, QObject::tr("to %1"));
    return words.join(' ');
}

QString outcomeText(const RouteResult& result) {
    if (!result.problem.empty())
        return QString::fromStdString(result.problem);
    if (result.brokenLeg && !result.path.hasPoints() &&
        result.path.status != navlib::PathStatus::StartBlocked) {
        return (result.path.status == navlib::PathStatus::GoalBlocked ? QObject::tr("stop %1 is blocked")
                                                                      : QObject::tr("no path to stop %1"))
            .arg(result.missedStop + 1);
    }
    switch (result.path.status) {
    case navlib::PathStatus::Found:
        return amountText(result.path.cost);
    case navlib::PathStatus::Partial:
        return QObject::tr("%1, partial").arg(amountText(result.path.cost));
    case navlib::PathStatus::StartBlocked:
        return QObject::tr("start is blocked");
    case navlib::PathStatus::GoalBlocked:
        return QObject::tr("goal is blocked");
    case navlib::PathStatus::OutOfBounds:
        return QObject::tr("outside the level");
    default:
        return QObject::tr("no path");
    }
}

} // namespace waypaint
