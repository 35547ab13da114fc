#include "ui/import/rule_bar.h"

#include "formats/names.h"
#include "level/parts.h"
#include "ui/look/controls.h"

#include <QHBoxLayout>
#include <QLineEdit>

namespace waypaint {
namespace {

struct RoleEntry {
    QString text;
    Role role;
    QString unnamed = {}; ///< What an empty name stands for; empty where the role takes none.
    bool impassable = false;

    bool hasAmount() const { return role == Role::Cost || (role == Role::Terrain && !impassable); }
    bool describes(const MappingRule& rule) const {
        return role == rule.role && impassable == (rule.amount == navlib::kImpassable);
    }
};

std::vector<RoleEntry> roleEntries() {
    const QString byKind = RuleBar::tr("One for each kind");
    const QString byClass = RuleBar::tr("Tag by class");
    return {{RuleBar::tr("Walls"), Role::Wall},
            {RuleBar::tr("Open (a bridge)"), Role::Open},
            {RuleBar::tr("Terrain"), Role::Terrain, byKind},
            {RuleBar::tr("Barred terrain"), Role::Terrain, byKind, true},
            {RuleBar::tr("Cost layer"), Role::Cost, "Cost"},
            {RuleBar::tr("Costs by number"), Role::CellCost},
            {RuleBar::tr("One-way cells"), Role::OneWay},
            {RuleBar::tr("Markers"), Role::Marker, byClass},
            {RuleBar::tr("Doors"), Role::Door},
            {RuleBar::tr("Zones"), Role::Zone, byClass},
            {RuleBar::tr("Links"), Role::Link},
            {RuleBar::tr("Patrols"), Role::Patrol},
            {RuleBar::tr("Nothing"), Role::Ignore}};
}

/// The list's items hold indexes into `roleEntries`, and -1 for no rule.
std::optional<RoleEntry> chosenEntry(const QComboBox& list) {
    const int index = list.currentIndex() < 0 ? -1 : list.currentData().toInt();
    return index < 0 ? std::nullopt : std::optional(roleEntries()[static_cast<std::size_t>(index)]);
}

bool suits(Role role, const SelectedParts& parts) {
    if (role == Role::Link || role == Role::Patrol)
        return parts.areObjects;
    return role == Role::CellCost ? parts.hasNumbers : role != Role::Ignore || !parts.hasWholeLayers;
}

} // namespace

QString useText(const PartUse& use) {
    for (const RoleEntry& entry : roleEntries()) {
        if (!use || !entry.describes(*use))
            continue;
        const QString text = use->name.empty()
                                 ? entry.text
                                 : RuleBar::tr("%1: %2").arg(entry.text, QString::fromStdString(use->name));
        return entry.hasAmount() && use->amount
                   ? RuleBar::tr("%1, cost %2").arg(text, localNumber(*use->amount))
                   : text;
    }
    return {};
}

RuleBar::RuleBar()
    : subject_(new QLabel),
      use_(described(narrowed(new QComboBox, 14), tr("Becomes"),
                     tr("What the selected parts of the map become."))),
      name_(described(new QLineEdit, tr("Name"), tr("The terrain, the cost layer, or the objects' tag."))),
      direction_(described(new QComboBox, tr("Direction"), tr("The way in which the cells may be left."))),
      amount_(described(new NumberBox(-navlib::kMaxCost, navlib::kMaxCost, 0.5), tr("Cost"),
                        tr("What the terrain costs, or what the layer adds."))) {
    use_->setMaxVisibleItems(countOf(roleEntries()) + 1);
    direction_->addItems(QStringList{tr("As the source says")} + directionNames());
    amount_->setPrefix(tr("Cost "));
    amount_->setMinimumWidth(amount_->minimumSizeHint().width() +
                             fontMetrics().horizontalAdvance(amount_->prefix()));
    subject_->setBuddy(use_);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(subject_);
    row->addWidget(use_);
    row->addWidget(name_, 1);
    row->addWidget(direction_);
    row->addWidget(amount_);
    row->addStretch();

    const auto report = [this] { emit edited(use()); };
    connect(use_, &QComboBox::currentIndexChanged, this, [this, report] {
        const std::optional<RoleEntry> entry = chosenEntry(*use_);
        const PartUse before = parts_.use.value_or(PartUse());
        if (!entry || !before || before->role != entry->role)
            name_->setText(entry && entry->role == Role::Terrain && parts_.areUnnamed ? entry->text
                                                                                      : QString());
        parts_.use.emplace(use());
        showFields();
        report();
    });
    connect(name_, &QLineEdit::textEdited, this, report);
    connect(direction_, &QComboBox::currentIndexChanged, this, report);
    connect(amount_, &NumberBox::valueChanged, this, report);
    setParts({});
}

void RuleBar::setParts(const SelectedParts& parts) {
    const QSignalBlocker quietUse(use_);
    const QSignalBlocker quietDirection(direction_);
    const QSignalBlocker quietAmount(amount_);
    parts_ = parts;
    setEnabled(parts.count > 0);
    subject_->setText(parts.count > 1 ? tr("All %1 &become").arg(parts.count) : tr("It &becomes"));
    const PartUse use = parts.use.value_or(PartUse());
    use_->clear();
    use_->setPlaceholderText(parts.count == 0 ? tr("Select a part") : tr("Various"));
    use_->addItem(parts.hasWholeLayers ? tr("Nothing") : tr("As its layer"), -1);
    use_->setCurrentIndex(parts.use ? 0 : -1);
    for (int index = 0; const RoleEntry& entry : roleEntries()) {
        const bool isPresent = use && entry.describes(*use);
        if (isPresent || suits(entry.role, parts))
            use_->addItem(entry.text, index);
        if (isPresent)
            use_->setCurrentIndex(use_->count() - 1);
        ++index;
    }
    const MappingRule rule = use.value_or(MappingRule());
    name_->setText(QString::fromStdString(rule.name));
    direction_->setCurrentIndex(choiceOf(kDirectionNames.find(rule.name)));
    amount_->setValue(rule.amount == navlib::kImpassable ? 1 : rule.amount.value_or(1));
    showFields();
}

void RuleBar::showFields() {
    const RoleEntry entry = chosenEntry(*use_).value_or(RoleEntry{{}, Role::Ignore});
    name_->setPlaceholderText(entry.unnamed);
    name_->setVisible(!entry.unnamed.isEmpty());
    direction_->setVisible(entry.role == Role::OneWay);
    amount_->setVisible(entry.hasAmount());
}

PartUse RuleBar::use() const {
    const std::optional<RoleEntry> entry = chosenEntry(*use_);
    if (!entry)
        return std::nullopt;
    MappingRule rule{{}, entry->role, entry->unnamed.isEmpty() ? "" : name_->text().trimmed().toStdString()};
    if (const auto way = chosenValue<navlib::Direction>(direction_->currentIndex());
        way && rule.role == Role::OneWay)
        rule.name = kDirectionNames[*way];
    if (entry->impassable || entry->hasAmount())
        rule.amount = entry->impassable ? navlib::kImpassable : amount_->value();
    return rule;
}

} // namespace waypaint
