#pragma once

#include "formats/art.h"
#include "formats/mapping/choices.h"

#include <QTreeWidget>

#include <deque>

namespace waypaint {

/// A map's layers and their parts, with controls that say what each becomes.
class RuleTree : public QTreeWidget {
    Q_OBJECT

public:
    RuleTree();

    /// A rule that is about no listed part gets a row of its own.
    void setChoices(const std::vector<Choice>& choices, const std::vector<MappingRule>& rules);
    std::vector<MappingRule> rules() const;

signals:
    void rulesChanged();

private:
    struct Row {
        MappingRule rule;
        bool isSet = false;
        bool hasNumbers = false;
        bool isPart = false;
    };

    QTreeWidgetItem* addRow(QTreeWidgetItem* parent, const Choice& choice,
                            std::vector<MappingRule>& unplaced);
    void addControlsBelow(QTreeWidgetItem* parent);
    void addControls(QTreeWidgetItem* item, Row& row);

    std::deque<Row> rows_; ///< Controls refer to them.
    SpriteSheets sheets_;
};

} // namespace waypaint
