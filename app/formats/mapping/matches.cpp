#include "formats/mapping/matches.h"

#include "formats/io/files.h"
#include "formats/mapping/choices.h"

namespace waypaint {
namespace {

bool overrules(const RuleMatch& winner, const RuleMatch& loser) {
    if (winner.selection->isWholeLayer() && !loser.selection->isWholeLayer())
        return false;
    const Role role = winner.rule->role;
    if (role == Role::Ignore)
        return loser.rule->role != Role::Ignore;
    // A collider that says which of its sides collide is no solid wall.
    if (role == Role::Wall && winner.selection->usesSides())
        return loser.rule->role == Role::Wall &&
               (loser.selection->isWholeLayer() || loser.selection->isClass());
    return role != Role::Wall && loser.rule->role == Role::Wall && !winner.selection->isWholeLayer() &&
           loser.selection->isWholeLayer();
}

/// Of cells or objects.
std::size_t sizeOf(const RuleMatch& match) {
    std::size_t count = 0;
    for (const std::size_t index : match.items)
        count += match.item(index).count;
    const navlib::Grid& grid = match.layer->grid;
    for (int y = 0; y < grid.height && match.selection->isEmptyCells(); ++y) {
        for (int x = 0; x < grid.width; ++x)
            count += match.selection->isEmptyAt(grid.centreOf({x, y}), match.layer->floor) ? 1 : 0;
    }
    return count;
}

void collectItems(RuleMatch& match) {
    if (match.selection->isEmptyCells() && sizeOf(match) > 0)
        match.items = {0};
    const bool takesBlanks = !match.selection->isWholeLayer() || match.rule->role == Role::CellCost;
    for (std::size_t i = 0; i < itemCount(*match.layer); ++i) {
        const SourceItem item = match.item(i);
        // A cost of 0 is a wall, though as a mere property 0 means "no".
        const bool zeroCost = match.rule->role == Role::CellCost && match.selection->isAnyValueOfProperty() &&
                              item.count > 0 && match.selection->numberOf(*match.layer, item) == 0;
        if (zeroCost || (match.selection->matches(*match.layer, item) && (takesBlanks || !item.blank)))
            match.items.push_back(i);
    }
    match.selectsAnything = !match.items.empty();
}

bool isUnmatchedWall(const SourceMap& map, const MappingRule& rule, const std::vector<RuleMatch>& matches) {
    // What the format itself calls a wall is no slip, and a layer may well be empty.
    return rule.role == Role::Wall && !rule.optional && std::ranges::count(map.plainRules, rule) == 0 &&
           std::ranges::none_of(matches, [&](const RuleMatch& match) {
               return match.rule == &rule && (match.selectsAnything || match.selection->isWholeLayer());
           });
}

const char* unitOf(const SourceLayer& layer) { return layer.cells.empty() ? "object" : "cell"; }

QString purposeOf(const MappingRule& rule) {
    const QString name = rule.name.empty() ? "" : " '" + QString::fromStdString(rule.name) + "'";
    switch (rule.role) {
    case Role::Ignore:
        return "Ignored";
    case Role::Wall:
        return "Walls";
    case Role::Open:
        return "Open";
    case Role::Terrain:
        return "Terrain" + name + (rule.amount == navlib::kImpassable ? " (impassable)" : "");
    case Role::Cost:
        return "Cost layer" + name;
    case Role::CellCost:
        return "Cell costs";
    case Role::Marker:
        break;
    }
    return "Markers" + name;
}

QString describeRule(const SourceMap& map, const MappingRule& rule, const std::vector<RuleMatch>& matches) {
    QStringList parts;
    const auto layers = std::ranges::count(matches, &rule, &RuleMatch::rule);
    for (const RuleMatch& match : matches) {
        if (match.rule != &rule || match.items.empty())
            continue;
        parts << counted(sizeOf(match), unitOf(*match.layer)) +
                     (layers > 1 ? " of '" + match.layer->scope + match.layer->key + "'" : "");
    }
    if (parts.isEmpty() && rule.role != Role::Wall && std::ranges::count(map.plainRules, rule) > 0)
        return {};
    return purposeOf(rule) + ": " + QString::fromStdString(rule.selection) + " (" +
           (parts.isEmpty() ? "matches nothing" : parts.join(", ")) + ").";
}

QString describeLeftOut(const SourceLayer& layer, const std::vector<RuleMatch>& matches) {
    constexpr qsizetype kMostLabels = 6;
    const QString key = layer.scope + layer.key;
    if (layer.kind == SourceLayer::Kind::Picture)
        return "Left out: the image layer '" + key + "'.";
    std::vector<bool> taken(itemCount(layer));
    bool used = false;
    for (const RuleMatch& match : matches) {
        if (match.layer != &layer)
            continue;
        if (match.selection->isEmptyCells())
            return {};
        used = used || !match.items.empty();
        for (const std::size_t index : match.items)
            taken[index] = true;
    }
    std::size_t count = 0;
    QStringList labels;
    for (std::size_t i = 0; i < taken.size(); ++i) {
        const SourceItem item = sourceItem(layer, i);
        if (taken[i] || item.blank || item.count == 0)
            continue;
        count += item.count;
        if (labels.size() <= kMostLabels && !labels.contains(item.label()))
            labels << (labels.size() == kMostLabels ? "..." : item.label());
    }
    if (count == 0)
        return {};
    const QString amount = counted(count, unitOf(layer));
    return used ? "Left out: " + amount + " of '" + key + "' (" + labels.join(", ") + ")."
                : "Left out: the layer '" + key + "' (" + amount + ").";
}

} // namespace

double RuleMatch::amountOf(std::size_t index, const QString& path) const {
    const double amount = rule->amount ? *rule->amount : selection->numberOf(*layer, item(index));
    if (std::isnan(amount))
        failIn(path, "'" + item(index).label() + "' in '" + layer->key + "' has no number to take as a cost");
    return amount;
}

std::vector<RuleMatch> matchRules(const SourceMap& map, const std::vector<MappingRule>& rules) {
    std::vector<RuleMatch> matches;
    for (const MappingRule& rule : rules) {
        const auto selection = std::make_shared<const Selection>(map, QString::fromStdString(rule.selection),
                                                                 rule.role == Role::Wall);
        for (const SourceLayer& layer : map.layers) {
            if (selection->covers(layer))
                collectItems(matches.emplace_back(RuleMatch{&rule, selection, &layer}));
        }
    }
    for (RuleMatch& loser : matches) {
        for (const RuleMatch& winner : matches) {
            if (winner.layer == loser.layer && overrules(winner, loser))
                std::erase_if(loser.items,
                              [&](std::size_t i) { return std::ranges::binary_search(winner.items, i); });
        }
    }
    std::ranges::sort(matches, {}, [](const RuleMatch& match) {
        return std::tuple(match.layer, !match.selection->isWholeLayer(), match.rule->role, match.rule);
    });
    return matches;
}

void refuseUnmatchedWalls(const SourceMap& map, const std::vector<MappingRule>& rules,
                          const std::vector<RuleMatch>& matches) {
    for (const MappingRule& rule : rules) {
        if (isUnmatchedWall(map, rule, matches)) {
            failIn(map.path,
                   "the rule for walls '" + QString::fromStdString(rule.selection) +
                       "' matches nothing. Change the mapping or, if there are to be no such walls, "
                       "use --allow-unmatched. The choices:" +
                       describeChoices(listChoices(map)));
        }
    }
}

void allowUnmatchedWalls(const SourceMap& map, std::vector<MappingRule>& rules) {
    const std::vector<RuleMatch> matches = matchRules(map, rules);
    for (MappingRule& rule : rules)
        rule.optional = rule.optional || isUnmatchedWall(map, rule, matches);
}

QStringList describeMatches(const SourceMap& map, const std::vector<MappingRule>& rules,
                            const std::vector<RuleMatch>& matches) {
    QStringList lines;
    for (const MappingRule& rule : rules)
        lines << describeRule(map, rule, matches);
    for (const SourceLayer& layer : map.layers) {
        if (!map.layersAreViews)
            lines << describeLeftOut(layer, matches);
    }
    lines.removeAll(QString());
    return lines;
}

} // namespace waypaint
