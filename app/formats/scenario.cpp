#include "formats/scenario.h"

#include "formats/io/files.h"

#include <QObject>
#include <QRegularExpression>

namespace waypaint {
namespace {

/// The fields are bucket, map, [width, height,] start x, y, goal x, y and length. They are counted
/// from the end, since a map's name may hold spaces.
std::optional<ScenarioRow> parseScenarioRow(const QStringList& fields, bool hasSizes,
                                            const navlib::Grid& grid) {
    const qsizetype count = hasSizes ? 6 : 4;
    if (fields.size() < count + 3)
        return std::nullopt;
    std::vector<int> numbers;
    bool valid = false;
    for (const QString& field : fields.sliced(fields.size() - 1 - count, count)) {
        numbers.push_back(field.toInt(&valid));
        if (!valid)
            return std::nullopt;
    }
    const navlib::Cell size = hasSizes ? navlib::Cell{numbers[0], numbers[1]} : navlib::Cell{};
    const auto scaled = [](int value, int from, int to) {
        return from <= 0 || value < 0 ? value
                                      : static_cast<int>(std::min<qint64>(qint64{value} * to / from, to));
    };
    const auto cellAt = [&](std::size_t fromEnd) {
        const std::size_t i = numbers.size() - fromEnd;
        return navlib::Cell{scaled(numbers[i], size.x, grid.width),
                            scaled(numbers[i + 1], size.y, grid.height)};
    };
    return ScenarioRow{cellAt(4), cellAt(2)};
}

} // namespace

std::vector<ScenarioRow> readScenario(const QString& path, const navlib::Grid& grid) {
    const QStringList lines = readText(path).split(QRegularExpression("\r\n|\r|\n"));
    std::vector<ScenarioRow> rows;
    bool hasHeader = false;
    for (qsizetype i = 0; i < lines.size(); ++i) {
        const QStringList fields = lines[i].simplified().split(' ', Qt::SkipEmptyParts);

        if (fields.isEmpty())
            continue;
        if (fields[0].toLower() == "version") {
            if (fields.value(1).toDouble() != 1)
                failIn(path, QObject::tr("line %1: only scenarios of version 1 can be read").arg(i + 1));
            hasHeader = true;
        } else if (const auto row = parseScenarioRow(fields, hasHeader || fields.size() >= 9, grid)) {
            rows.push_back(*row);
        } else {
            failIn(path,
                   QObject::tr("line %1: a row must hold bucket, map, width, height, start x, start y, goal "
                               "x, goal y and length")
                       .arg(i + 1));
        }
    }
    if (rows.empty() && !hasHeader)
        failIn(path, QObject::tr("is empty"));
    return rows;
}

} // namespace waypaint
