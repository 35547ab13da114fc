#include "ui/look/text.h"

#include <QObject>

#include <cmath>

namespace waypaint {

QLocale ungroupedLocale() {
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator | QLocale::RejectGroupSeparator);
    return locale;
}

QString localNumber(double value) {
    return std::abs(value) >= 1e5 ? ungroupedLocale().toString(value, 'f', 0)
                                  : ungroupedLocale().toString(value, 'g', 6);
}

std::optional<double> parseNumber(const QString& text) {
    bool valid = false;
    const double value =
        ungroupedLocale().toDouble(QString(text).replace('.', QLocale().decimalPoint()), &valid);
    return valid && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

QString plainTip(const QString& text) { return "<qt>" + text.toHtmlEscaped() + "</qt>"; }

QString withoutMnemonic(QString text) { return text.replace('&', "&&"); }

QString shortened(const QString& name) {
    constexpr qsizetype kEachEnd = 6;
    return name.size() <= 2 * kEachEnd + 1 ? name : name.left(kEachEnd) + "…" + name.right(kEachEnd);
}

QString sentence(QString text) { return text.isEmpty() ? text : text.replace(0, 1, text.front().toUpper()); }

QStringList directionNames() {
    return {QObject::tr("East"), QObject::tr("South-east"), QObject::tr("South"), QObject::tr("South-west"),
            QObject::tr("West"), QObject::tr("North-west"), QObject::tr("North"), QObject::tr("North-east")};
}

QStringList shapeNames() {
    return {QObject::tr("Squares"), QObject::tr("Pointy hexagons, odd rows shifted"),
            QObject::tr("Pointy hexagons, even rows shifted"),
            QObject::tr("Flat hexagons, odd columns shifted"),
            QObject::tr("Flat hexagons, even columns shifted")};
}

QStringList heuristicNames() {
    return {QObject::tr("Default"),   QObject::tr("Octile"),    QObject::tr("Manhattan"),
            QObject::tr("Euclidean"), QObject::tr("Chebyshev"), QObject::tr("Zero")};
}

} // namespace waypaint
