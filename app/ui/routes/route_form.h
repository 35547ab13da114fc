#pragma once

#include "analysis/findings.h"

#include <QIcon>

namespace waypaint {

class Editor;
class PropertyForm;

/// A route's ends, checks and options.
void buildRouteForm(Editor& editor, PropertyForm& form);
void addAssertionRows(Editor& editor, PropertyForm& form);

QIcon outcomeIcon(Finding::Outcome outcome);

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
