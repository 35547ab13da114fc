#include "formats/mapping/name_hints.h"

#include <QRegularExpression>

#include <array>

namespace waypaint {
namespace {

struct NameHint {
    const char* words;
    Role role;
    const char* name = "";
    std::optional<double> amount = {};
};

/// The first that fits wins, so "wall shadows" is no wall.
constexpr std::array kNameHints{
    NameHint{"shadows?|deco\\w*|background|bg|tops?|no|non|not|sight|vision", Role::Ignore},
    NameHint{"walls?|collisions?|collid\\w+|solids?|block(s|ed|ing|ers?)?|obstacles?|impassable|unwalkable|"
             "barriers?|cliffs?|fences?",
             Role::Wall},
    NameHint{"bridges?", Role::Open},
    NameHint{"water|river|lake|sea|ocean", Role::Terrain, "Water", navlib::kImpassable},
    NameHint{"lava", Role::Terrain, "Lava", navlib::kImpassable},
    NameHint{"swamp|marsh|bog", Role::Terrain, "Swamp", 3},
    NameHint{"mud", Role::Terrain, "Mud", 3},
    NameHint{"forest|woods", Role::Terrain, "Forest", 2},
    NameHint{"sand", Role::Terrain, "Sand", 1.5},
    NameHint{"roads?", Role::Terrain, "Road", 0.5},
    NameHint{"danger\\w*|hazards?|spikes?|traps?", Role::Cost, "Danger", 8},
    NameHint{"sun|sunlight", Role::Cost, "Sunlight", 8},
};

QRegularExpression anyWordOf(const char* words) {
    return QRegularExpression(QString(R"(\b(%1)\b)").arg(words));
}

} // namespace

QString wordsOf(QString name) {
    static const QRegularExpression wordBreak(R"((?<=[a-z])(?=[A-Z])|[-_\d])");
    return name.replace(wordBreak, " ").toLower().simplified();
}

std::optional<MappingRule> guessFromName(const QString& name) {
    static const auto patterns = [] {
        std::vector<QRegularExpression> all;
        all.reserve(kNameHints.size());
        for (const NameHint& hint : kNameHints)
            all.push_back(anyWordOf(hint.words));
        return all;
    }();
    const QString words = wordsOf(name);
    for (std::size_t i = 0; i < patterns.size(); ++i) {
        if (patterns[i].match(words).hasMatch())
            return MappingRule{{}, kNameHints[i].role, kNameHints[i].name, kNameHints[i].amount};
    }
    return std::nullopt;
}

bool namesAKind(const QString& property) {
    static const QRegularExpression kinds(
        R"(^(tile|terrain|ground|surface|material|collision)? ?(type|kind|class)?$)");
    return kinds.match(wordsOf(property)).hasMatch();
}

bool namesAFloor(const QString& name) {
    static const QRegularExpression floors(
        R"(^((floor|store?y)[ _]?-?\d+|(ground|first|second|third|top|upper|lower|\d+(st|nd|rd|th))[ _]?floor|)"
        R"(upstairs|downstairs|basement|cellar|attic)$)",
        QRegularExpression::CaseInsensitiveOption);
    return floors.match(name.trimmed()).hasMatch();
}

bool namesCollision(const QString& name) {
    static const QRegularExpression collision = anyWordOf("collisions?|colliders?");
    return collision.match(wordsOf(name)).hasMatch();
}

bool namesAnEvent(const QString& name) {
    static const QRegularExpression events = anyWordOf("events?|triggers?|scripts?");
    return events.match(wordsOf(name)).hasMatch();
}

bool namesAnEnd(const QString& name) {
    static const QRegularExpression ends = anyWordOf("player|start|spawn|entrance|exit|goal");
    return ends.match(wordsOf(name)).hasMatch();
}

bool namesNoPlace(const QString& name) {
    static const QRegularExpression others =
        anyWordOf("deco\\w*|shadows?|background|particles?|effects?|lights?|sounds?|music|cameras?|"
                  "text|labels?|notes?|comments?|zones?|areas?|regions?|bounds");
    return namesAnEvent(name) || others.match(wordsOf(name)).hasMatch();
}

} // namespace waypaint
