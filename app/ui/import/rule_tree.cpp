#include "ui/import/rule_tree.h"

#include "ui/look/controls.h"
#include "ui/look/icons.h"

#include <QHeaderView>

namespace waypaint {
namespace {

constexpr int kRulePart = 0;
constexpr int kRuleCount = 1;
constexpr int kRuleUse = 2;

} // namespace

RuleTree::RuleTree() {
    described(this, tr("Mapping"), tr("The map's layers and their parts. Ctrl and Shift select several."));
    setHeaderLabels({tr("Part"), tr("Count"), tr("Becomes")});
    headerItem()->setTextAlignment(kRuleCount, Qt::AlignRight | Qt::AlignVCenter);
    setSelectionMode(ExtendedSelection);
    setUniformRowHeights(true);
    setIconSize({20, 20});
    setIndentation(14);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::Fixed);
    header()->setSectionResizeMode(kRulePart, QHeaderView::Stretch);
    setColumnWidth(kRuleCount, 9 * fontMetrics().horizontalAdvance('0'));
}

/// In a narrow list, the parts' names get the room first.
void RuleTree::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    const int shared = viewport()->width() - columnWidth(kRuleCount);
    const int forNames = 22 * fontMetrics().horizontalAdvance('0');
    setColumnWidth(kRuleUse, std::max(shared / 3, std::min(shared / 2, shared - forNames)));
}

void RuleTree::setChoices(const std::vector<Choice>& choices, const std::vector<MappingRule>& rules) {
    constexpr std::size_t kFewParts = 8;
    rows_.clear();
    clear();
    std::vector<MappingRule> unplaced = rules;
    for (const Choice& layer : choices) {
        QTreeWidgetItem* item = addRow(invisibleRootItem(), layer, unplaced);
        const std::size_t before = unplaced.size();
        for (const Choice& part : layer.parts)
            addRow(item, part, unplaced);
        const bool hasFew = layer.parts.size() <= kFewParts;
        item->setExpanded((unplaced.size() < before && (hasFew || layer.objects)) ||
                          (choices.size() <= 2 && hasFew));
    }
    while (!unplaced.empty()) {
        const QString selection = QString::fromStdString(unplaced.front().selection);
        addRow(invisibleRootItem(), {selection, selection}, unplaced)->setText(kRuleCount, {});
    }
    showUses();
    emit itemSelectionChanged();
}

QTreeWidgetItem* RuleTree::addRow(QTreeWidgetItem* parent, const Choice& choice,
                                  std::vector<MappingRule>& unplaced) {
    auto* item =
        new QTreeWidgetItem(parent, {choice.label, locale().toString(static_cast<qulonglong>(choice.count))});
    item->setToolTip(kRulePart, plainTip(choice.selection));
    item->setTextAlignment(kRuleCount, Qt::AlignRight | Qt::AlignVCenter);
    item->setSizeHint(kRulePart, {0, iconSize().height() + 4});
    if (choice.example != nullptr && choice.example->colour)
        item->setIcon(kRulePart, swatchIcon(*choice.example->colour));
    else if (choice.example != nullptr && choice.example->sprite)
        item->setIcon(kRulePart, QPixmap::fromImage(sheets_.pieceOf(*choice.example->sprite)));

    Row& row = rows_.emplace_back(Row{item,
                                      choice.selection.toStdString(),
                                      {},
                                      choice.hasNumbers,
                                      choice.objects,
                                      choice.kind == Choice::Kind::Value && choice.name.isEmpty()});
    if (const auto rule = std::ranges::find(unplaced, row.selection, &MappingRule::selection);
        rule != unplaced.end()) {
        row.use = *rule;
        row.use->selection.clear();
        unplaced.erase(rule);
    }
    return item;
}

void RuleTree::showUses() {
    std::map<const QTreeWidgetItem*, QStringList> usesBelow;
    for (const Row& row : rows_) {
        if (row.use)
            usesBelow[row.item->parent()] << useText(row.use);
    }
    for (const Row& row : rows_) {
        QStringList& below = usesBelow[row.item];
        below.removeDuplicates();
        const QString parts = below.isEmpty() ? QString() : tr("In part: %1").arg(below.join("; "));
        row.item->setText(kRuleUse, row.use ? useText(row.use) : parts);
        row.item->setToolTip(kRuleUse, plainTip(row.item->text(kRuleUse)));
        row.item->setForeground(kRuleUse, row.use ? QBrush() : palette().placeholderText());
    }
}

std::vector<MappingRule> RuleTree::rules() const {
    std::vector<MappingRule> rules;
    for (const Row& row : rows_) {
        if (row.use)
            rules.emplace_back(*row.use).selection = row.selection;
    }
    return rules;
}

void RuleTree::select(const Choice& choice, QItemSelectionModel::SelectionFlags how) {
    const auto itemOf = [&](const QString& selection) {
        const auto row = std::ranges::find(rows_, selection.toStdString(), &Row::selection);
        return row != rows_.end() ? row->item : nullptr;
    };
    QTreeWidgetItem* item = itemOf(choice.selection);
    if (item == nullptr) {
        std::vector<MappingRule> none;
        QTreeWidgetItem* layer = itemOf(choice.layers.front()->key);
        item = addRow(layer != nullptr ? layer : invisibleRootItem(), choice, none);
        item->setText(kRuleCount, {});
    }
    setCurrentItem(item, kRulePart, how | QItemSelectionModel::Rows);
    scrollToItem(item);
}

std::vector<MappingRule> RuleTree::selections() const {
    std::vector<MappingRule> rules;
    for (const Row& row : rows_) {
        if (row.item->isSelected())
            rules.push_back({row.selection});
    }
    return rules;
}

SelectedParts RuleTree::selectedParts() const {
    SelectedParts parts;
    for (const Row& row : rows_) {
        if (!row.item->isSelected())
            continue;
        if (parts.count++ == 0)
            parts.use.emplace(row.use);
        else if (parts.use && *parts.use != row.use)
            parts.use.reset();
        parts.hasWholeLayers = parts.hasWholeLayers || row.item->parent() == nullptr;
        parts.hasNumbers = parts.hasNumbers && row.hasNumbers;
        parts.areObjects = parts.areObjects && row.areObjects;
        parts.areUnnamed = parts.areUnnamed && row.isUnnamed;
    }
    return parts;
}

void RuleTree::setUseOfSelected(const PartUse& use) {
    for (Row& row : rows_) {
        if (row.item->isSelected())
            row.use = use;
    }
    showUses();
    emit rulesChanged();
}

} // namespace waypaint
