#include "ui/import/mapping_dialog.h"

#include "formats/mapping/pointing.h"
#include "level/floors.h"
#include "level/parts.h"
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
#include <QSplitter>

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
      bar_(new RuleBar),
      preview_(
          described(new LevelPreview, tr("Preview"),
                    tr("The level that this mapping makes. The wheel zooms, and the right button pans."))),
      hint_(plainLabel(tr("Hint"), true)),
      showArt_(described(new QCheckBox(tr("Show the map's &art")), tr("Show art"),
                         tr("Draws the map's own art under the level."))),
      shownFloor_(described(new QComboBox, tr("Floor shown"), tr("Which floor the preview shows."))),
      notes_(described(new QPlainTextEdit, tr("Notes"),
                       tr("What this mapping takes, and what it leaves out."))) {
    setWindowTitle(tr("Import %1").arg(QFileInfo(attempt_.map->path).fileName()));
    auto* form = new QFormLayout;
    form->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
    form->setRowWrapPolicy(QFormLayout::WrapLongRows);
    if (levels.size() > 1)
        addLevelChoice(*form, levels);
    if (attempt_.map->layersAreViews)
        addImageControls(*form);
    if (std::ranges::any_of(attempt_.map->layers, hasShapes))
        addCoverControl(*form);
    addGridControls(*form);
    layOut(form);
    showArt_->setChecked(true);
    showArt_->hide();
    shownFloor_->hide();

    connect(showArt_, &QCheckBox::toggled, this, &MappingDialog::showPreview);
    connect(shownFloor_, &QComboBox::currentIndexChanged, this, &MappingDialog::showPreview);
    connect(tree_, &RuleTree::rulesChanged, this, &MappingDialog::takeRules);
    connect(tree_, &RuleTree::itemSelectionChanged, this, [this] {
        pointedAt_.reset();
        hint_->setText(
            tr("Click a tile or an object to select its kind. Drag, or hold Ctrl, to select more."));
        bar_->setParts(tree_->selectedParts());
        highlightSelected();
    });
    connect(bar_, &RuleBar::edited, tree_, &RuleTree::setUseOfSelected);
    connect(preview_, &LevelPreview::pressed, this, &MappingDialog::pointAt);
    connect(preview_, &LevelPreview::dragged, this, [this](Cell cell) { pointAt(cell, Qt::ShiftModifier); });
    refresh();
}

void MappingDialog::layOut(QFormLayout* form) {
    notes_->setReadOnly(true);
    notes_->setMinimumHeight(fontMetrics().lineSpacing() * 3);
    notes_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    hint_->setObjectName("note");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    accept_ = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
    accept_->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    const auto addHalf = [&] {
        auto* half = new QWidget(halves);
        auto* column = new QVBoxLayout(half);
        column->setContentsMargins(3, 0, 3, 0);
        return column;
    };
    QVBoxLayout* left = addHalf();
    left->addLayout(form);
    left->addWidget(tree_, 3);
    left->addWidget(bar_);
    left->addWidget(notes_, 1);
    QVBoxLayout* right = addHalf();
    right->addWidget(preview_, 1);
    right->addWidget(hint_);
    auto* viewing = new QHBoxLayout;
    viewing->addWidget(showArt_);
    viewing->addStretch();
    viewing->addWidget(shownFloor_);
    right->addLayout(viewing);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(halves, 1);
    layout->addWidget(buttons);
    resize(QSize(1240, 700).boundedTo(screen()->availableSize() * 0.92));
    halves->setSizes({width() * 2 / 5, width() * 3 / 5});
}

void MappingDialog::addLevelChoice(QFormLayout& form, const QStringList& levels) {
    auto* box = described(new QComboBox, tr("Level"), tr("Which of the project's levels to import, or all."));
    for (int worlds = 0; const QString& level : levels) {
        if (level.endsWith('*'))
            box->insertItem(worlds++,
                            level == "*" ? tr("The whole world") : tr("All of %1").arg(level.chopped(2)),
                            level);
        else
            box->addItem(level, level);
    }
    box->setCurrentIndex(box->findData(attempt_.map->level));
    form.addRow(tr("&Level"), box);
    connect(box, &QComboBox::currentIndexChanged, this, [this, box] {
        mapping_.level = box->currentData().toString().toStdString();
        mapping_.levelId.clear();
        refresh();
    });
}

void MappingDialog::addGridControls(QFormLayout& form) {
    auto* row = new QHBoxLayout;
    const auto addFlag = [&](const QString& text, const QString& tip, bool Mapping::* flag) {
        auto* box = described(new QCheckBox(text), QString(text).remove('&'), tip);
        box->setChecked(mapping_.*flag);
        row->addWidget(box);
        connect(box, &QCheckBox::toggled, this, [this, flag](bool on) {
            mapping_.*flag = on;
            refresh();
        });
        return box;
    };
    addFlag(tr("The game's &y runs up"), tr("Negates the y of world positions. The cells stay as they are."),
            &Mapping::yUp);
    floors_ = addFlag(tr("Make &floors"), tr("Tiled's top groups, or LDtk's world depths, become floors."),
                      &Mapping::floors);
    floors_->hide();
    row->addStretch();
    form.addRow(row);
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
    auto* wanted = described(new QCheckBox(tr("&Brightness is cost")), tr("Brightness is cost"),
                             tr("Adds a cost layer that follows the image's brightness."));
    auto* low = described(new NumberBox(0, navlib::kMaxCost, 1), tr("Cost of black"),
                          tr("What a black pixel's cell costs."));
    auto* high = described(new NumberBox(0, navlib::kMaxCost, 1), tr("Cost of white"),
                           tr("What a white pixel's cell costs."));
    wanted->setChecked(mapping_.costImage.has_value());
    low->setValue(costs.low);
    high->setValue(costs.high);
    auto* range = new QHBoxLayout;
    range->addWidget(new QLabel(tr("Black")));
    range->addWidget(low, 1);
    range->addWidget(new QLabel(tr("White")));
    range->addWidget(high, 1);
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

/// One attempt runs at a time, and the last change is tried when it ends.
void MappingDialog::refresh() {
    accept_->setEnabled(false);
    if (running_.isPending())
        return;
    running_.start([last = attempt_, mapping = mapping_, first = tree_->topLevelItemCount() == 0](
                       const std::stop_token&) { return last.next(mapping, first); },
                   [this](MappingAttempt latest) { showAttempt(std::move(latest)); });
}

void MappingDialog::showPreview() {
    if (!attempt_.imported)
        return;
    const int floor = shownFloor_->currentIndex();
    const QImage& art = itemAt(attempt_.art, floor);
    showArt_->setVisible(!art.isNull());
    preview_->setLevel(attempt_.imported->level, showArt_->isChecked() ? art : QImage(), floor);
    highlightSelected();
}

/// Another click on the same cell takes the next part there.
void MappingDialog::pointAt(Cell cell, Qt::KeyboardModifiers modifiers) {
    const std::vector<Choice> parts = choicesAt(*attempt_.map, pixelGrid_, cell);
    if (parts.empty())
        return;
    if (modifiers != Qt::NoModifier) {
        tree_->select(parts.front(), modifiers.testFlag(Qt::ControlModifier) ? QItemSelectionModel::Toggle
                                                                             : QItemSelectionModel::Select);
        return;
    }
    pointedDepth_ = pointedAt_ == cell ? (pointedDepth_ + 1) % parts.size() : 0;
    tree_->select(parts[pointedDepth_], QItemSelectionModel::ClearAndSelect);
    pointedAt_ = cell;
    const Choice& below = parts[(pointedDepth_ + 1) % parts.size()];
    const QString layer = below.layers.front()->key;
    const QString next = below.kind == Choice::Kind::Layer
                             ? tr("Click again for all of %1.").arg(layer)
                             : tr("Click again for %1 in %2.").arg(below.label, layer);
    hint_->setText(next + ' ' + tr("Drag, or hold Ctrl, to select more."));
}

void MappingDialog::highlightSelected() {
    const Mapping selected{.rules = withThreshold(tree_->selections(), threshold_), .cover = mapping_.cover};
    highlighting_.start(
        [map = attempt_.map, grid = pixelGrid_, selected,
         floor = shownFloor_->currentIndex()](const std::stop_token&) {
            try {
                return cellsSelected(*map, grid, selected, floor);
            } catch (const UserError&) {
                return Region(); // The row is for a layer that the map lacks, and the notes say so.
            }
        },
        [this](Region cells) { preview_->setHighlight(std::move(cells)); });
}

void MappingDialog::showAttempt(MappingAttempt latest) {
    attempt_ = std::move(latest);
    if (attempt_.newGuesses) {
        if (mapping_.rules == attempt_.mapping.rules)
            mapping_.rules = *attempt_.newGuesses;
        attempt_.mapping.rules = *attempt_.newGuesses;
    }
    floors_->setVisible(attempt_.map->offersFloors || mapping_.floors);
    if (attempt_.choices)
        tree_->setChoices(*attempt_.choices, withThreshold(mapping_.rules, kMiddleGrey));

    if (attempt_.imported) {
        const Level& level = attempt_.imported->level;
        const QSignalBlocker quiet(shownFloor_);
        const bool isOtherWorld = !level.source->maps.empty() && shownFloor_->count() != level.grid.floors;
        const int floor = isOtherWorld ? roomiestFloor(level)
                                       : std::clamp(shownFloor_->currentIndex(), 0, level.grid.floors - 1);
        shownFloor_->clear();
        for (int index = 0; index < level.grid.floors; ++index)
            shownFloor_->addItem(floorTitle(level, index));
        shownFloor_->setCurrentIndex(floor);
        shownFloor_->setVisible(level.grid.floors > 1);
        pixelGrid_ = attempt_.imported->pixelGrid;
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
