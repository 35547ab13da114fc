#include "formats/number_text.h"
#include "formats/readers/table_text.h"

#include <QObject>
#include <QRegularExpression>

#include <cmath>

namespace waypaint {
namespace {

/// A text's number under each convention, or NaN.
struct Readings {
    double point = NAN; ///< 1,234.5
    double comma = NAN; ///< 1.234,5

    bool differ() const { return !std::isnan(point) && !std::isnan(comma) && point != comma; }
};

/// `text` as a number whose thousands, if marked at all, are marked by `group`.
double numberWithMarks(QString text, QChar decimal, QChar group) {
    static const QRegularExpression grouped(R"(^[-+]?[1-9]\d{0,2}(_\d{3})+(\.\d*)?$)");
    text.replace(group, '_').replace(' ', '_').replace('\'', '_').replace(decimal, '.');
    if (text.contains('_') && !grouped.match(text).hasMatch())
        return NAN;
    return numberOrNan(text.remove('_'));
}

Readings readingsOf(QStringView text) {
    bool plain = false;
    const double number = text.toDouble(&plain);
    const qsizetype point = text.indexOf('.');
    if (plain && (point < 0 || point != text.size() - 4))
        return {number, point < 0 ? number : NAN};
    // This form has plain digits and spaces for full-width and no-break ones.
    const QString tidy = text.toString().normalized(QString::NormalizationForm_KC).replace(u'\u2212', '-');
    return {numberWithMarks(tidy, '.', ','), numberWithMarks(tidy, ',', '.')};
}

} // namespace

bool looksLikeNumber(QStringView text) {
    const Readings readings = readingsOf(text);
    return !std::isnan(readings.point) || !std::isnan(readings.comma);
}

std::vector<double> tableNumbers(const TableText& table) {
    std::vector<double> numbers;
    std::vector<std::size_t> doubtful;
    bool usesPoint = false;
    bool usesComma = false;
    for (std::size_t index = 0; index < table.tokens.size(); ++index) {
        const Readings readings = table.tokens[index].count > 0 ? readingsOf(table.text(index)) : Readings{};
        usesPoint = usesPoint || (std::isnan(readings.comma) && !std::isnan(readings.point));
        usesComma = usesComma || (std::isnan(readings.point) && !std::isnan(readings.comma));
        if (readings.differ())
            doubtful.push_back(index);
        numbers.push_back(std::isnan(readings.point) ? readings.comma : readings.point);
    }
    for (const std::size_t index : doubtful) {
        const QStringView text = table.text(index);
        const Readings readings = readingsOf(text);
        // With no other sign, a mark is a decimal one if that is the custom for this separator.
        const bool comma = usesPoint == usesComma ? table.separator == ';' : usesComma;
        if (usesPoint == usesComma && (usesPoint || comma != text.contains(','))) {
            table.fail(
                table.tokens[index].line,
                QObject::tr(
                    "'%1' could be %2 or %3; write it without a mark for thousands, or with a fourth decimal")
                    .arg(text, QString::number(readings.point), QString::number(readings.comma)));
        }
        numbers[index] = comma ? readings.comma : readings.point;
    }
    return numbers;
}

} // namespace waypaint
