#pragma once

#include <QLocale>
#include <QStringList>

#include <optional>
#include <vector>

// Numbers, names and choices as controls show them.
namespace waypaint {

/// The user's, but digits are never grouped.
QLocale ungroupedLocale();
/// With up to six significant digits and no trailing zeros.
QString localNumber(double value);

/// Reads a number with the user's decimal sign, or with a point. Digits are never grouped, so "1,500"
/// is not fifteen hundred.
std::optional<double> parseNumber(const QString& text);

/// A tooltip that shows the text as it is, even if it looks like markup.
QString plainTip(const QString& text);

/// A menu's or a tab's text that shows any ampersand.
QString withoutMnemonic(QString text);
/// A long name with its middle left out, since names often differ only at their ends.
QString shortened(const QString& name);
/// With a capital first letter.
QString sentence(QString text);

/// In the order of `navlib::Direction`.
QStringList directionNames();
/// In the order of `navlib::Shape`.
QStringList shapeNames();
/// The default, and then each `navlib::Heuristic`.
QStringList heuristicNames();

/// For a list of choices that has "none" first, and then an enum's values.
template <class Enum> int choiceOf(std::optional<Enum> value) {
    return value ? static_cast<int>(*value) + 1 : 0;
}
template <class Enum> std::optional<Enum> chosenValue(int choice) {
    return choice > 0 ? std::optional(static_cast<Enum>(choice - 1)) : std::nullopt;
}

template <class Named> QStringList namesIn(const std::vector<Named>& items) {
    QStringList names;
    for (const Named& item : items)
        names.append(QString::fromStdString(item.name));
    return names;
}

} // namespace waypaint
