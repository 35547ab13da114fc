#include "formats/mapping/sides.h"

#include "formats/mapping/name_hints.h"

#include <QRegularExpression>

namespace waypaint {
namespace {

using navlib::DirectionMask;

/// From words such as "up" or "north east". 0 if they name no direction.
DirectionMask sideCalled(const QString& words) {
    static const QMap<QString, navlib::Cell> steps{
        {"up", {0, -1}},   {"top", {0, -1}},  {"north", {0, -1}}, {"down", {0, 1}},  {"bottom", {0, 1}},
        {"south", {0, 1}}, {"left", {-1, 0}}, {"west", {-1, 0}},  {"right", {1, 0}}, {"east", {1, 0}}};
    navlib::Cell sum;
    for (const QString& word : words.split(' ')) {
        if (!steps.contains(word))
            return 0;
        sum = sum + steps[word];
    }
    return sum == navlib::Cell{} ? 0 : maskOf(directionOf(sum));
}

/// The side on which a property of this name collides, or 0.
DirectionMask collidingSide(const QString& words) {
    static const QRegularExpression colliding("^(?:ge )?(?:collides?|collision|blocks?|blocked|solid) (.+)$");
    return sideCalled(colliding.match(words).captured(1));
}

} // namespace

DirectionMask directionsCalled(const QStringList& names) {
    DirectionMask directions = 0;
    for (const QString& name : names)
        directions |= sideCalled(wordsOf(name));
    return directions;
}

std::optional<Sides> sidesOf(const Traits& traits) {
    Sides sides;
    DirectionMask entries = 0;
    DirectionMask exits = 0;
    for (const auto& [name, property] : traits.properties.asKeyValueRange()) {
        const QString words = wordsOf(name);
        if (words == "enter from" || words == "exit from") {
            (words == "enter from" ? entries : exits) = directionsCalled(property.items);
            // A list that names something else, such as a map, is not about sides.
            sides.listsWays =
                sides.listsWays || property.items.isEmpty() || directionsCalled(property.items) != 0;
        } else if (property.isTrue) {
            sides.walled |= collidingSide(words);
        }
    }
    // As in Tuxemon: with no exit listed any will do, and with only exits the other sides are the entries.
    if (sides.listsWays) {
        sides.noEntry = entries == 0 && exits != 0 ? exits : static_cast<DirectionMask>(~entries);
        sides.noExit = exits == 0 ? 0 : static_cast<DirectionMask>(~exits);
    }
    return sides.listsWays || sides.walled != 0 ? std::optional(sides) : std::nullopt;
}

bool isSideProperty(const QString& name) {
    const QString words = wordsOf(name);
    return words == "enter from" || words == "exit from" || collidingSide(words) != 0;
}

} // namespace waypaint
