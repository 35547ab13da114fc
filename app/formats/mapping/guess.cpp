#include "formats/mapping/guess.h"

#include <QRegularExpression>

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
    NameHint{"shadows?|deco\\w*|background|bg|tops?|no|non|not", Role::Ignore},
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

} // namespace

MappingRule guessFromName(const QString& name) {
    static const QRegularExpression wordBreak("(?<=[a-z])(?=[A-Z])|[_\\d]");
    static const auto patterns = [] {
        std::vector<QRegularExpression> all;
        all.reserve(kNameHints.size());
        for (const NameHint& hint : kNameHints)
            all.emplace_back(QString("\\b(%1)\\b").arg(hint.words));
        return all;
    }();
    const QString words = QString(name).replace(wordBreak, " ").toLower();
    for (std::size_t i = 0; i < patterns.size(); ++i) {
        if (patterns[i].match(words).hasMatch())
            return {{}, kNameHints[i].role, kNameHints[i].name, kNameHints[i].amount};
    }
    return {{}, Role::Ignore};
}

} // namespace waypaint
