#pragma once

#include "formats/art.h"
#include "formats/mapping/choices.h"
#include "ui/import/rule_bar.h"

#include <QTreeWidget>

namespace waypaint {

/// A map's layers and their parts, and what each becomes.
class RuleTree : public QTreeWidget {
    Q_OBJECT

public:
    RuleTree();

    /// A rule that is about no listed part gets a row of its own.
    void setChoices(const std::vector<Choice>& choices, const std::vector<MappingRule>& rules);
    std::vector<MappingRule> rules() const;

    /// One from `choicesAt`. It gets a row if the layer has too many parts for all to be listed.
    void select(const Choice& choice, QItemSelectionModel::SelectionFlags how);
    /// A rule for each selected row, whatever its use.
    std::vector<MappingRule> selections() const;
    SelectedParts selectedParts() const;
    void setUseOfSelected(const PartUse& use);

signals:
    void rulesChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Row {
        QTreeWidgetItem* item;
        std::string selection;
        PartUse use = {};
        bool hasNumbers = false;
        bool areObjects = false;
        bool isUnnamed = false;
    };

    QTreeWidgetItem* addRow(QTreeWidgetItem* parent, const Choice& choice,
                            std::vector<MappingRule>& unplaced);
    void showUses();

    std::vector<Row> rows_;
    SpriteSheets sheets_;
};

} // namespace waypaint
