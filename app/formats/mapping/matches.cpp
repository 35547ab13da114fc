#include "formats/mapping/matches.h"

#include "formats/io/files.h"
#include "formats/mapping/choices.h"

#include <QObject>

namespace waypaint {
namespace {

bool overrules(const RuleMatch& winner, const RuleMatch& loser) {
    // A link's cost is not that of the cells under it.
    if (winner.rule->role == Role::Link && loser.rule->role == Role::CellCost)
        return winner.layer->cells.empty();
    if (winner.selection->isWholeLayer() && !loser.selection->isWholeLayer())
        return false;
    const Role role = winner.rule->role;
    if (role == Role::Ignore)
        return loser.rule->role != Role::Ignore;
    if (loser.rule->role == Role::Marker && loser.selection->isWholeLayer())
        return role > Role::Marker && role != Role::Patrol && !winner.selection->isWholeLayer();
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
    const LayerStack stack =
        match.selection->isEmptyCells() ? match.selection->stackOf(*match.layer) : LayerStack();
    for (int y = 0; y < grid.height && !stack.empty(); ++y) {
        for (int x = 0; x < grid.width; ++x)
            count += isEmptyAt(stack, grid.centreOf({x, y})) ? 1 : 0;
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

QString purposeOf(const MappingRule& rule) {
    const QString name = rule.name.empty() ? "" : " '" + QString::fromStdString(rule.name) + "'";
    switch (rule.role) {
    case Role::Ignore:
        return QObject::tr("Ignored");
    case Role::Wall:
        return QObject::tr("Walls");
    case Role::Open:
        return QObject::tr("Open");
    case Role::Terrain:
        return QObject::tr("Terrain") + name +
               (rule.amount == navlib::kImpassable ? QObject::tr(" (impassable)") : "");
    case Role::Cost:
        return QObject::tr("Cost layer") + name;
    case Role::CellCost:
        return QObject::tr("Cell costs");
    case Role::Door:
        return QObject::tr("Doors");
    case Role::Zone:
        return QObject::tr("Zones") + name;
    case Role::OneWay:
        return QObject::tr("One-way cells") + name;
    case Role::Link:
        return QObject::tr("Links");
    case Role::Patrol:
        return QObject::tr("Patrols");
    case Role::Marker:
        break;
    }
    return QObject::tr("Markers") + name;
}

QString describeRule(const SourceMap& map, const MappingRule& rule, const std::vector<RuleMatch>& matches) {
    std::vector<std::pair<const SourceLayer*, std::size_t>> counts; // For each key.
    for (const RuleMatch& match : matches) {
        if (match.rule != &rule)
            continue;
        const auto known = std::ranges::find_if(counts, [&](const auto& entry) {
            return entry.first->key == match.layer->key && entry.first->kind == match.layer->kind;
        });
        (known != counts.end() ? *known : counts.emplace_back(match.layer, 0)).second +=
            match.items.empty() ? 0 : sizeOf(match);
    }
    QStringList parts;
    for (const auto& [layer, count] : counts) {
        if (count > 0)
            parts << (counts.size() > 1 ? QObject::tr("%1 of '%2'").arg(countedIn(*layer, count), layer->key)
                                        : countedIn(*layer, count));
    }
    if (parts.isEmpty() && rule.role != Role::Wall && std::ranges::count(map.plainRules, rule) > 0)
        return {};
    return purposeOf(rule) + ": " + QString::fromStdString(rule.selection) + " (" +
           (parts.isEmpty() ? QObject::tr("matches nothing") : parts.join(", ")) + ").";
}

/// By item. Nothing if a rule is about the layer's empty cells, and so about all of it.
std::optional<std::vector<bool>> takenItems(const SourceLayer& layer, const std::vector<RuleMatch>& matches) {
    std::vector<bool> taken(itemCount(layer));
    for (const RuleMatch& match : std::ranges::equal_range(matches, &layer, {}, &RuleMatch::layer)) {
        if (match.selection->isEmptyCells())
            return std::nullopt;
        for (const std::size_t index : match.items)
            taken[index] = true;
    }
    return taken;
}

QString describeLeftOut(const std::vector<const SourceLayer*>& namesakes,
                        const std::vector<RuleMatch>& matches) {
    constexpr qsizetype kMostLabels = 6;
    const SourceLayer& first = *namesakes.front();
    const QString key = namesakes.size() > 1 ? first.key : first.scope + first.key;
    if (first.kind == SourceLayer::Kind::Picture)
        return QObject::tr("Left out: the image layer '%1'.").arg(key);
    bool used = false;
    std::size_t count = 0;
    QStringList labels;
    for (const SourceLayer* layer : namesakes) {
        const std::vector<bool> taken = takenItems(*layer, matches).value_or(std::vector<bool>());
        for (std::size_t i = 0; i < taken.size(); ++i) {
            const SourceItem item = sourceItem(*layer, i);
            used = used || taken[i];
            if (taken[i] || item.blank || item.count == 0)
                continue;
            count += item.count;
            if (labels.size() <= kMostLabels && !labels.contains(item.label()))
                labels << (labels.size() == kMostLabels ? "..." : item.label());
        }
    }
    if (count == 0)
        return {};
    const QString amount = countedIn(first, count);
    return used ? QObject::tr("Left out: %1 of '%2' (%3).").arg(amount, key, labels.join(", "))
                : QObject::tr("Left out: the layer '%1' (%2).").arg(key, amount);
}

} // namespace

double RuleMatch::amountOf(std::size_t index, const QString& path) const {
    const double amount = rule->amount ? *rule->amount : selection->numberOf(*layer, item(index));
    if (std::isnan(amount))
        failIn(
            path,
            QObject::tr("'%1' in '%2' has no number to take as a cost").arg(item(index).label(), layer->key));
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
                   QObject::tr("the rule for walls '%1' matches nothing. Change the mapping or, if there are "
                               "to be no such walls, use --allow-unmatched. The choices:%2")
                       .arg(QString::fromStdString(rule.selection), describeChoices(listChoices(map))));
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
    for (const auto& namesakes : layersByKey(map)) {
        if (!map.layersAreViews)
            lines << describeLeftOut(namesakes, matches);
    }
    lines.removeAll(QString());
    return lines;
}

} // namespace waypaint
