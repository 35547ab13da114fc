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

template <class Meaning>
std::optional<Meaning> firstFitting(const std::vector<std::pair<QRegularExpression, Meaning>>& table,
                                    const QString& name) {
    const QString words = wordsOf(name);
    for (const auto& [pattern, meaning] : table) {
        if (pattern.match(words).hasMatch())
            return meaning;
    }
    return std::nullopt;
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

std::optional<Role> objectRoleFromName(const QString& name) {
    // By the last word, since a "door key" is no door.
    static const std::vector<std::pair<QRegularExpression, Role>> roles{
        {QRegularExpression(R"(\b(doors?|gates?)$)"), Role::Door},
        {QRegularExpression(R"(\b(zones?|rooms?)$)"), Role::Zone},
        {QRegularExpression(R"(\b(one ?way|conveyors?)$)"), Role::OneWay},
        {QRegularExpression(R"(\b(links?|teleport\w*|portals?|warps?|ladders?|stairs)$)"), Role::Link},
        {QRegularExpression(R"(\b(patrols?( paths?| routes?)?|waypoints)$)"), Role::Patrol}};
    return firstFitting(roles, name);
}

std::optional<Colour> colourFromName(const QString& name) {
    static const std::vector<std::pair<QRegularExpression, Colour>> colours{
        {anyWordOf("waters?|seas?|oceans?|rivers?|lakes?|ponds?|streams?|shallows?|moats?|bays?"), 0x5B9BD5},
        {anyWordOf("swamps?|marsh|bog"), 0x6F8451},
        {anyWordOf("forests?|woods|trees?"), 0x4E7D4A},
        {anyWordOf("grass|meadows?"), 0x8DB86B},
        {anyWordOf("sand|beach|shore|desert"), 0xE2CF95},
        {anyWordOf("mud|dirt"), 0x8A6A4A},
        {anyWordOf("lava"), 0xD9572B},
        {anyWordOf("ice|snow"), 0xCDE8F0},
        {anyWordOf("roads?|paths?"), 0xD8D2C4}};
    return firstFitting(colours, name);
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

bool namesACellar(const QString& name) {
    static const QRegularExpression cellars(R"(basement|cellar|underground|[ _]-\d)",
                                            QRegularExpression::CaseInsensitiveOption);
    return name.contains(cellars);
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
