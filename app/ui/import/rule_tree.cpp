#include "ui/import/rule_tree.h"

#include "ui/look/controls.h"
#include "ui/look/icons.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLineEdit>

namespace waypaint {
namespace {

enum RuleColumn : std::uint8_t { PartColumn, CountColumn, UseColumn, NameColumn, AmountColumn };

/// One entry of a row's list of uses.
struct RuleUse {
    QString text;
    std::optional<Role> role; ///< None: the row has no rule.
    bool impassable = false;
};

std::vector<RuleUse> usesFor(bool isPart, bool hasNumbers) {
    std::vector<RuleUse> uses{{isPart ? RuleTree::tr("As its layer") : RuleTree::tr("Nothing"), {}},
                              {RuleTree::tr("Walls"), Role::Wall},
                              {RuleTree::tr("Open (a bridge)"), Role::Open},
                              {RuleTree::tr("Terrain"), Role::Terrain},
                              {RuleTree::tr("Barred terrain"), Role::Terrain, true},
                              {RuleTree::tr("Cost layer"), Role::Cost},
                              {RuleTree::tr("Markers"), Role::Marker}};
    if (hasNumbers)
        uses.push_back({RuleTree::tr("Costs by number"), Role::CellCost});
    if (isPart)
        uses.push_back({RuleTree::tr("Nothing"), Role::Ignore});
    return uses;
}

/// What an empty name stands for; null where the role takes no name.
QString namePlaceholder(Role role) {
    if (role == Role::Terrain)
        return RuleTree::tr("One for each kind");
    if (role == Role::Marker)
        return RuleTree::tr("Tag by class");
    return role == Role::Cost ? QString("Cost") : QString();
}

} // namespace

RuleTree::RuleTree() {
    described(this, tr("Mapping"), tr("What each layer of the map, or each part of one, becomes."));
    setHeaderLabels({tr("Part"), tr("Count"), tr("Becomes"), tr("Name"), tr("Cost")});
    setSelectionMode(NoSelection);
    setUniformRowHeights(true);
    setIconSize({20, 20});
    setTextElideMode(Qt::ElideMiddle);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(PartColumn, QHeaderView::Stretch);
    const int digit = fontMetrics().horizontalAdvance('0');
    for (int column = CountColumn; const int digits : {9, 19, 17, 10})
        setColumnWidth(column++, digits * digit);
    setMinimumWidth(82 * digit);
    connect(this, &QTreeWidget::itemExpanded, this, &RuleTree::addControlsBelow);
}

void RuleTree::setChoices(const std::vector<Choice>& choices, const std::vector<MappingRule>& rules) {
    constexpr std::size_t kFewParts = 8;
    clear();
    rows_.clear();
    std::vector<MappingRule> unplaced = rules;
    for (const Choice& layer : choices) {
        QTreeWidgetItem* item = addRow(invisibleRootItem(), layer, unplaced);
        const std::size_t before = unplaced.size();
        for (const Choice& part : layer.parts)
            addRow(item, part, unplaced);
        item->setExpanded(unplaced.size() < before ||
                          (choices.size() <= 2 && layer.parts.size() <= kFewParts));
    }
    while (!unplaced.empty()) {
        const QString selection = QString::fromStdString(unplaced.front().selection);
        addRow(invisibleRootItem(), {selection, selection}, unplaced)->setText(CountColumn, {});
    }
    addControlsBelow(invisibleRootItem());
}

QTreeWidgetItem* RuleTree::addRow(QTreeWidgetItem* parent, const Choice& choice,
                                  std::vector<MappingRule>& unplaced) {
    auto* item =
        new QTreeWidgetItem(parent, {choice.label, locale().toString(static_cast<qulonglong>(choice.count))});
    item->setToolTip(PartColumn, plainTip(choice.selection));
    item->setTextAlignment(CountColumn, Qt::AlignRight | Qt::AlignVCenter);
    item->setSizeHint(PartColumn, {0, fontMetrics().height() * 2});
    item->setData(PartColumn, Qt::UserRole, static_cast<qulonglong>(rows_.size()));
    if (choice.example != nullptr && choice.example->colour)
        item->setIcon(PartColumn, swatchIcon(*choice.example->colour));
    else if (choice.example != nullptr && choice.example->sprite)
        item->setIcon(PartColumn, QPixmap::fromImage(sheets_.pieceOf(*choice.example->sprite)));

    Row& row = rows_.emplace_back(
        Row{{choice.selection.toStdString()}, false, choice.hasNumbers, parent != invisibleRootItem()});
    if (const auto rule = std::ranges::find(unplaced, row.rule.selection, &MappingRule::selection);
        rule != unplaced.end()) {
        row = {*rule, true, row.hasNumbers || rule->role == Role::CellCost,
               row.isPart || rule->role == Role::Ignore};
        unplaced.erase(rule);
    }
    return item;
}

// A map may have thousands of parts, so a row gets its controls only once it shows.
void RuleTree::addControlsBelow(QTreeWidgetItem* parent) {
    for (int index = 0; index < parent->childCount(); ++index) {
        QTreeWidgetItem* item = parent->child(index);
        if (itemWidget(item, UseColumn) == nullptr)
            addControls(item, rows_[item->data(PartColumn, Qt::UserRole).toULongLong()]);
    }
}

void RuleTree::addControls(QTreeWidgetItem* item, Row& row) {
    const QString part = item->text(PartColumn);
    auto* use =
        described(new QComboBox, tr("%1 becomes").arg(part), tr("What this part of the map becomes."));
    auto* name = described(new QLineEdit(QString::fromStdString(row.rule.name)), tr("Name for %1").arg(part),
                           tr("The terrain, the cost layer or the markers' tag."));
    auto* amount =
        described(new NumberBox(-navlib::kMaxCost, navlib::kMaxCost, 0.5), tr("Cost of %1").arg(part),
                  tr("What the terrain costs, or what the layer adds."));
    const std::vector<RuleUse> uses = usesFor(row.isPart, row.hasNumbers);
    const bool impassable = row.rule.amount == navlib::kImpassable;
    for (const RuleUse& entry : uses) {
        use->addItem(entry.text);
        if (row.isSet && entry.role == row.rule.role && entry.impassable == impassable)
            use->setCurrentIndex(use->count() - 1);
    }
    amount->setValue(impassable ? 1 : row.rule.amount.value_or(1));

    // The view shows whatever it holds, so the controls that come and go sit in holders.
    for (int column = UseColumn; QWidget * control : std::array<QWidget*, 3>{use, name, amount}) {
        auto* holder = new QWidget;
        auto* layout = new QHBoxLayout(holder);
        layout->setContentsMargins(2, 1, 2, 1);
        layout->addWidget(control);
        setItemWidget(item, column++, holder);
    }
    const auto showControls = [=] {
        const RuleUse& chosen = uses[static_cast<std::size_t>(use->currentIndex())];
        name->setPlaceholderText(namePlaceholder(chosen.role.value_or(Role::Ignore)));
        name->setVisible(!name->placeholderText().isEmpty());
        amount->setVisible(chosen.role == Role::Cost || (chosen.role == Role::Terrain && !chosen.impassable));
    };
    const auto store = [=, this, &row] {
        const RuleUse& chosen = uses[static_cast<std::size_t>(use->currentIndex())];
        showControls();
        row.isSet = chosen.role.has_value();
        row.rule.role = chosen.role.value_or(Role::Ignore);
        row.rule.name = name->isHidden() ? "" : name->text().trimmed().toStdString();
        row.rule.amount = amount->isHidden() ? std::nullopt : std::optional(amount->value());
        if (chosen.impassable)
            row.rule.amount = navlib::kImpassable;
        emit rulesChanged();
    };
    showControls();
    connect(use, &QComboBox::currentIndexChanged, this, store);
    connect(name, &QLineEdit::textEdited, this, store);
    connect(amount, &NumberBox::valueChanged, this, store);
}

std::vector<MappingRule> RuleTree::rules() const {
    std::vector<MappingRule> rules;
    for (const Row& row : rows_) {
        if (row.isSet)
            rules.push_back(row.rule);
    }
    return rules;
}

} // namespace waypaint
