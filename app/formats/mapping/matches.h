#pragma once

#include "formats/mapping/selection.h"

namespace waypaint {

/// The items of one layer that one rule takes.
struct RuleMatch {
    const MappingRule* rule;
    std::shared_ptr<const Selection> selection;
    const SourceLayer* layer;
    std::vector<std::size_t> items = {};
    bool selectsAnything = false; ///< Before other rules take items away.

    SourceItem item(std::size_t index) const { return sourceItem(*layer, index); }
    /// The rule's amount, or else the item's number. Throws a `UserError` if there is neither.
    double amountOf(std::size_t index, const QString& path) const;
};

/// In the order in which they take effect: from the lowest layer up and, within a layer, a rule for
/// all of it before those for a part. What such a part is said to be, it is instead of a wall or a marker,
/// though a guard that has a patrol stays a marker too.
std::vector<RuleMatch> matchRules(const SourceMap& map, const std::vector<MappingRule>& rules);

/// Throws a `UserError` if the filter of a rule for walls matches nothing and the rule is not optional. A
/// slip, or a class that was renamed, would otherwise give a level without walls.
void refuseUnmatchedWalls(const SourceMap& map, const std::vector<MappingRule>& rules,
                          const std::vector<RuleMatch>& matches);

/// Makes optional the rules that `refuseUnmatchedWalls` would refuse, and no others.
void allowUnmatchedWalls(const SourceMap& map, std::vector<MappingRule>& rules);

/// A line for what each rule takes, and one for each layer with something that no rule does.
QStringList describeMatches(const SourceMap& map, const std::vector<MappingRule>& rules,
                            const std::vector<RuleMatch>& matches);

} // namespace waypaint
