#include "ui/routes/route_form.h"

#include "level/keys.h"
#include "level/objects.h"
#include "render/projection.h"
#include "ui/inspect/endpoint_box.h"
#include "ui/look/controls.h"
#include "ui/panels/property_form.h"
#include "ui/stealth/vision_rows.h"

namespace waypaint {
namespace {

/// Finds the form's route in a level.
auto routeOfForm(const PropertyForm& form) {
    return [index = form.part().index](auto& level) -> auto& { return itemAt(level.routes, index); };
}

void addEndRow(PropertyForm& form, const QString& label, const QString& tip, Endpoint Route::* end) {
    const auto route = routeOfForm(form);
    auto* box = described(new EndpointBox, label, tip);
    QObject::connect(box, &QComboBox::activated, &form, [=, &form] {
        form.edit(label, [&](Level& level) { route(level).*end = box->endpoint(); });
    });
    form.addRow(label, box, [=](Level& level) {
        const Endpoint& place = route(level).*end;
        box->list(level);
        // The cell on offer is where the end is now.
        if (const std::optional<Cell> cell = cellOfEndpoint(level, place))
            box->choose(*cell);
        box->choose(place);
    });
}

/// Offers the directions that the cells have.
void addHeadingRow(PropertyForm& form, const QString& label, const QString& tip,
                   std::optional<navlib::Direction> RouteOptions::* option) {
    const auto route = routeOfForm(form);
    QList<std::optional<navlib::Direction>> headings{std::nullopt};
    QStringList names{QObject::tr("Any")};
    for (const navlib::Direction heading : directionsIn(form.level().lattice().directions())) {
        headings.append(heading);
        names.append(directionNames().at(static_cast<int>(heading)));
    }
    form.addChoice(
        label, tip, names,
        [=](const Level& level) { return static_cast<int>(headings.indexOf(route(level).options.*option)); },
        [=](Level& level, int choice) { route(level).options.*option = headings[choice]; });
}

void addDoorRows(PropertyForm& form) {
    const auto route = routeOfForm(form);
    const auto setNames = [=](const Level& level) {
        QStringList names;
        for (const auto& [name, open] : route(level).options.doors)
            names << QString::fromStdString(name);
        return names;
    };
    form.rebuildWhen([=](const Level& level) {
        return setNames(level).join('\n') + '\t' + namesIn(level.doors).join('\n');
    });
    for (const QString& label : setNames(form.level())) {
        const std::string name = label.toStdString();
        form.addChoice(
            QObject::tr("Door %1").arg(shortened(label)),
            QObject::tr("The state of the door %1, for this route alone").arg(label),
            {QObject::tr("As in the level"), QObject::tr("Shut"), QObject::tr("Open")},
            [=](const Level& level) { return route(level).options.doors.at(name) ? 2 : 1; },
            [=](Level& level, int choice) {
                route(level).options.doors[name] = choice == 2;
                if (choice == 0)
                    route(level).options.doors.erase(name);
            });
    }
    if (form.level().doors.empty())
        return;
    form.addChoice(
        QObject::tr("Doors"), QObject::tr("Choose a door to try this route with it the other way"),
        QStringList{QObject::tr("Open or shut a door…")} + namesIn(form.level().doors),
        [](const Level&) { return 0; },
        [=](Level& level, int choice) {
            if (choice > 0)
                route(level).options.doors[itemAt(level.doors, choice - 1).name] =
                    !itemAt(level.doors, choice - 1).open;
        });
}

void addKeyRows(PropertyForm& form) {
    const auto route = routeOfForm(form);
    const auto keysFor = [=](const Level& level) {
        std::set<std::string> keys = keysIn(level);
        keys.insert(route(level).options.keys.begin(), route(level).options.keys.end());
        QStringList names;
        for (const std::string& key : keys)
            names << QString::fromStdString(key);
        return names;
    };
    form.rebuildWhen([=](const Level& level) { return keysFor(level).join('\n'); });
    for (const QString& name : keysFor(form.level())) {
        const std::string key = name.toStdString();
        form.addSwitch(
            QObject::tr("Has key %1").arg(name.left(24)),
            QObject::tr("The doors with this key are open for this route"),
            [=](const Level& level) { return route(level).options.keys.contains(key); },
            [=](Level& level, bool has) {
                if (has)
                    route(level).options.keys.insert(key);
                else
                    route(level).options.keys.erase(key);
            });
    }
}

void addPatrolRows(PropertyForm& form) {
    form.addHeading(QObject::tr("Patrol"));
    form.addSwitch(QObject::tr("Looped"), QObject::tr("A last leg leads back to the start"),
                   memberOf(form, &Level::routes, &Route::looped));
    form.addSwitch(QObject::tr("Export"), QObject::tr("The game gets its stops, under its name"),
                   memberOf(form, &Level::routes, &Route::exported));
    form.pairSwitches();
    addVisionRows(form);
}

void addOptionRows(PropertyForm& form) {
    const auto route = routeOfForm(form);
    form.addHeading(QObject::tr("Query"));
    form.addNumber(
        QObject::tr("Close enough"), QObject::tr("Any cell within this many cells of the goal will do"),
        {0, 2 * navlib::kMaxSide}, [=](Level& level) -> auto& { return route(level).options.radius; });
    addHeadingRow(form, QObject::tr("Starts facing"),
                  QObject::tr("The agent's first heading. It counts if its profile has a turn cost."),
                  &RouteOptions::startHeading);
    addHeadingRow(form, QObject::tr("Ends facing"),
                  QObject::tr("The agent's last heading. It counts if its profile has a turn cost."),
                  &RouteOptions::goalHeading);
    form.addChoice(
        QObject::tr("Heuristic"),
        QObject::tr("How the search estimates what is left. The default always finds the cheapest path."),
        heuristicNames(), [=](const Level& level) { return choiceOf(route(level).options.heuristic); },
        [=](Level& level, int choice) {
            route(level).options.heuristic = chosenValue<navlib::Heuristic>(choice);
        });
    addDoorRows(form);
    const auto addSwitch = [&](const QString& label, const QString& tip, bool RouteOptions::* option) {
        form.addSwitch(label, tip, [=](Level& level) -> auto& { return route(level).options.*option; });
    };
    addSwitch(QObject::tr("Smooth"),
              QObject::tr("Straightens the path at any angle, where that costs no more"),
              &RouteOptions::smooth);
    addSwitch(QObject::tr("Partial if need be"),
              QObject::tr("Without a path, goes as near to the goal as it can"), &RouteOptions::partial);
    form.pairSwitches();
}

} // namespace

void buildRouteForm(Editor& editor, PropertyForm& form) {
    const auto route = routeOfForm(form);
    form.rebuildWhen([](const Level& level) { return namesIn(level.profiles).join('\n'); });
    form.addHeading(QObject::tr("Route"));
    form.addName([=](Level& level) -> auto& { return route(level).name; });
    form.addColour(QObject::tr("Colour"), QObject::tr("How it is drawn"),
                   [=](Level& level) -> auto& { return route(level).colour; });
    form.addChoice(QObject::tr("Profile"), QObject::tr("The agent that takes the route"),
                   namesIn(form.level().profiles),
                   [=](Level& level) -> auto& { return route(level).profile; });
    addEndRow(form, QObject::tr("From"),
              QObject::tr("A cell, a marker, a zone, or any or every marker with a tag"), &Route::from);
    addEndRow(form, QObject::tr("To"),
              QObject::tr("A cell, a marker, a zone, or any or every marker with a tag"), &Route::to);
    addKeyRows(form);
    addAssertionRows(editor, form);
    addPatrolRows(form);
    addOptionRows(form);
}

} // namespace waypaint
