#include "ui/import/mapping_dialog.h"

#include "ui/import/level_preview.h"
#include "ui/import/rule_tree.h"
#include "ui/look/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>

namespace waypaint {
namespace {

constexpr std::string_view kDarkPixels = "Brightness:below=";

std::vector<MappingRule> withThreshold(std::vector<MappingRule> rules, int threshold) {
    if (const auto dark =
            std::ranges::find_if(rules, [](auto& r) { return r.selection.starts_with(kDarkPixels); });
        dark != rules.end())
        dark->selection = std::string(kDarkPixels) + std::to_string(threshold);
    return rules;
}

bool hasShapes(const SourceLayer& layer) {
    return !layer.objects.empty() || std::ranges::any_of(layer.values, [](const SourceValue& v) {
        return v.traits && !v.traits->collision.empty();
    });
}

} // namespace

MappingDialog::MappingDialog(QWidget* parent, std::shared_ptr<const SourceMap> map, Mapping mapping,
                             const QStringList& levels)
    : QDialog(parent),
      mapping_(std::move(mapping)),
      attempt_{std::move(map), mapping_},
      tree_(new RuleTree),
      preview_(described(new LevelPreview, tr("Preview"), tr("The level that this mapping makes."))),
      showArt_(described(new QCheckBox(tr("Show the map's &art")), tr("Show art"),
                         tr("Draws the map's own art under the level."))),
      notes_(described(new QPlainTextEdit, tr("Notes"),
                       tr("What this mapping takes, and what it leaves out."))) {
    setWindowTitle(tr("Import %1").arg(QFileInfo(attempt_.map->path).fileName()));
    auto* form = new QFormLayout;
    form->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
    if (levels.size() > 1)
        addLevelChoice(*form, levels);
    if (attempt_.map->layersAreViews)
        addImageControls(*form);
    if (std::ranges::any_of(attempt_.map->layers, hasShapes))
        addCoverControl(*form);
    notes_->setReadOnly(true);
    notes_->setFixedHeight(fontMetrics().lineSpacing() * 10);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    accept_ = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
    accept_->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* left = new QVBoxLayout;
    left->addLayout(form);
    left->addWidget(tree_, 1);
    left->addWidget(notes_);
    auto* right = new QVBoxLayout;
    right->addWidget(preview_, 1);
    right->addWidget(showArt_);
    auto* layout = new QGridLayout(this);
    layout->addLayout(left, 0, 0);
    layout->addLayout(right, 0, 1);
    layout->addWidget(buttons, 1, 0, 1, 2);
    layout->setColumnStretch(1, 1);
    resize(QSize(1240, 700).boundedTo(screen()->availableSize()));
    showArt_->setChecked(true);
    showArt_->hide();
    connect(showArt_, &QCheckBox::toggled, this, &MappingDialog::showPreview);

    connect(tree_, &RuleTree::rulesChanged, this, &MappingDialog::takeRules);
    refresh();
}

void MappingDialog::addLevelChoice(QFormLayout& form, const QStringList& levels) {
    auto* box = described(new QComboBox, tr("Level"), tr("Which of the project's levels to import."));
    box->addItems(levels);
    box->setCurrentText(attempt_.map->level);
    form.addRow(tr("&Level"), box);
    connect(box, &QComboBox::currentTextChanged, this, [this](const QString& level) {
        mapping_.level = level.toStdString();
        refresh();
    });
}

void MappingDialog::addCoverControl(QFormLayout& form) {
    auto* box = described(new NumberBox(0, 100, 5, 0), tr("Cover"),
                          tr("A shape claims each cell of which it covers so many percent."));
    box->setValue(mapping_.cover);
    form.addRow(tr("&Percent of a cell that a shape must cover"), box);
    connect(box, &NumberBox::valueChanged, this, [this](double percent) {
        mapping_.cover = percent;
        refresh();
    });
}

void MappingDialog::addImageControls(QFormLayout& form) {
    for (const MappingRule& rule : mapping_.rules) {
        if (rule.selection.starts_with(kDarkPixels))
            threshold_ = QString::fromStdString(rule.selection.substr(kDarkPixels.size())).toInt();
    }
    auto* threshold = described(new NumberBox(0, 256, 8, 0), tr("Threshold"),
                                tr("Pixels below this grey, of 255, are dark."));
    threshold->setValue(threshold_);
    form.addRow(tr("&Dark is below"), threshold);
    connect(threshold, &NumberBox::valueChanged, this, [this](double grey) {
        threshold_ = static_cast<int>(grey);
        takeRules();
    });

    const CostImage costs = mapping_.costImage.value_or(CostImage{attempt_.map->path.toStdString()});
    auto* wanted = described(new QCheckBox(tr("&Brightness is cost, from")), tr("Brightness is cost"),
                             tr("Adds a cost layer that follows the image's brightness."));
    auto* low = described(new NumberBox(0, navlib::kMaxCost, 1), tr("Cost of black"),
                          tr("What a black pixel's cell costs."));
    auto* high = described(new NumberBox(0, navlib::kMaxCost, 1), tr("Cost of white"),
                           tr("What a white pixel's cell costs."));
    wanted->setChecked(mapping_.costImage.has_value());
    low->setValue(costs.low);
    high->setValue(costs.high);
    auto* range = new QHBoxLayout;
    range->addWidget(low);
    range->addWidget(new QLabel(tr("for black to")));
    range->addWidget(high);
    range->addWidget(new QLabel(tr("for white")));
    form.addRow(wanted, range);
    const auto store = [=, this] {
        mapping_.costImage = wanted->isChecked()
                                 ? std::optional(CostImage{costs.path, low->value(), high->value()})
                                 : std::nullopt;
        refresh();
    };
    connect(wanted, &QCheckBox::toggled, this, store);
    connect(low, &NumberBox::valueChanged, this, store);
    connect(high, &NumberBox::valueChanged, this, store);
}

void MappingDialog::takeRules() {
    mapping_.rules = withThreshold(tree_->rules(), threshold_);
    refresh();
}

MappingDialog::Attempt MappingDialog::attempt(Attempt last, const Mapping& mapping, bool first) {
    constexpr int kArtSide = 1024;
    Attempt next{last.map, mapping};
    try {
        const bool otherLevel = mapping.level != last.map->level.toStdString();
        if (otherLevel || (last.map->dependsOnRules && mapping.rules != last.mapping.rules))
            next.map = std::make_shared<const SourceMap>(readSourceMap(last.map->path, mapping));
        if (otherLevel || first)
            next.choices = listChoices(*next.map);
        next.imported = importLevel(*next.map, mapping);
        next.artGrid = next.imported->level.grid;
        next.art = !otherLevel && next.artGrid == last.artGrid
                       ? std::move(last.art)
                       : renderSourceArt(*next.map, next.artGrid, kArtSide);
    } catch (const UserError& error) {
        next.error = QString::fromUtf8(error.what());
    }
    return next;
}

/// One attempt runs at a time, and the last change is tried when it ends.
void MappingDialog::refresh() {
    accept_->setEnabled(false);
    if (running_.isPending())
        return;
    running_.start([last = attempt_, mapping = mapping_, first = tree_->topLevelItemCount() == 0](
                       const std::stop_token&) { return attempt(last, mapping, first); },
                   [this](Attempt latest) { showAttempt(std::move(latest)); });
}

void MappingDialog::showPreview() {
    showArt_->setVisible(!attempt_.art.isNull());
    if (attempt_.imported)
        preview_->setLevel(attempt_.imported->level, showArt_->isChecked() ? attempt_.art : QImage());
}

void MappingDialog::showAttempt(Attempt latest) {
    attempt_ = std::move(latest);
    if (attempt_.choices)
        tree_->setChoices(*attempt_.choices, withThreshold(mapping_.rules, kMiddleGrey));

    if (attempt_.imported) {
        const Level& level = attempt_.imported->level;
        showPreview();
        notes_->setPlainText(tr("%1 × %2 cells.").arg(level.grid.width).arg(level.grid.height) + '\n' +
                             attempt_.imported->notes.join('\n'));
    } else {
        notes_->setPlainText(attempt_.error);
    }

    accept_->setEnabled(attempt_.imported.has_value());
    if (attempt_.mapping != mapping_)
        refresh();
}

} // namespace waypaint
