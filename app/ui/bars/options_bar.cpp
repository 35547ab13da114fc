#include "ui/canvas/ghost_painter.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"
#include "ui/look/icons.h"

#include <QtWidgets>

namespace waypaint {
namespace {

/// The main actions, the options of the current tool, and the current profile.
class OptionsBar : public QToolBar {
    Q_DECLARE_TR_FUNCTIONS(OptionsBar)

public:
    explicit OptionsBar(Editor& editor) : QToolBar(tr("Options")), editor_(editor) {
        setObjectName("options");
        setMovable(false);
        setIconSize({18, 18});
        for (const ActionId id : {ids::kOpen, ids::kSave, ids::kExport, ids::kUndo, ids::kRedo})
            addAction(editor.action(id));
        addSeparator();
        addTarget();
        addPaintOptions();
        addObjectOptions();
        auto* gap = new QWidget;
        gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        gap->setMinimumHeight(28);
        addWidget(gap);
        addProfile();
        connect(&editor, &Editor::toolChanged, this, &OptionsBar::follow);
        connect(&editor.workspace(), &Workspace::focusChanged, this, &OptionsBar::follow);
        connect(&editor.workspace(), &Workspace::settled, this, &OptionsBar::follow);
        follow();
    }

private:
    const ToolSettings& settings() const { return editor_.tools().settings; }

    /// `show` puts the current value into the control.
    void addOption(ToolOption option, const QString& label, QWidget* control, std::function<void()> show) {
        if (!label.isEmpty())
            entries_.emplace(option, addWidget(new QLabel(label)));
        entries_.emplace(option, addWidget(control));
        refreshers_.emplace_back(control, std::move(show));
    }

    QComboBox* makeCombo(const QString& name, const QString& tip) {
        auto* combo = described(new QComboBox, name, tip);
        combo->setFocusPolicy(Qt::TabFocus);
        return combo;
    }

    template <class Enum>
    void addChoice(ToolOption option, QComboBox* combo, const QStringList& names,
                   Enum ToolSettings::* member) {
        combo->addItems(names);
        connect(combo, &QComboBox::activated, this, [=, this](int index) {
            editor_.changeSettings([=](ToolSettings& all) { all.*member = static_cast<Enum>(index); });
        });
        addOption(option, {}, combo,
                  [=, this] { combo->setCurrentIndex(static_cast<int>(settings().*member)); });
    }

    template <class Number>
    void addNumber(ToolOption option, NumberBox* box, double scale, Number ToolSettings::* member) {
        connect(box, &NumberBox::valueChanged, this, [=, this](double value) {
            editor_.changeSettings(
                [=](ToolSettings& all) { all.*member = static_cast<Number>(value / scale); });
        });
        // Back to the canvas, where letters choose tools.
        connect(box, &NumberBox::editingFinished, box, &QWidget::clearFocus);
        addOption(option, box->accessibleName(), box,
                  [=, this] { box->setValue(settings().*member * scale); });
    }

    void addPaintOptions() {
        const auto percent = [](const QString& name, const QString& tip) {
            auto* box = described(new NumberBox(0, 100, 5, 0), name, tip);
            box->setSuffix("%");
            return box;
        };
        addChoice(ToolOption::Filled,
                  makeCombo(tr("Shape fill"), tr("An outline as thick as the size, or a filled shape")),
                  {tr("Outline"), tr("Filled")}, &ToolSettings::filled);
        addChoice(ToolOption::AreaShape, makeCombo(tr("Area"), tr("What a click or a drag takes")),
                  {tr("Room or rectangle"), tr("Brush")}, &ToolSettings::paintsAreas);
        addNumber(ToolOption::Size,
                  described(new NumberBox(1, kMaxBrushSize, 1, 0), tr("Size"),
                            tr("In cells: across, or on hexagons from the centre. [ and ] change it.")),
                  1, &ToolSettings::size);
        addChoice(ToolOption::Round, makeCombo(tr("Brush shape"), tr("The shape of the brush")),
                  {tr("Square"), tr("Round")}, &ToolSettings::round);
        addChoice(ToolOption::Ink,
                  makeCombo(tr("Paint mode"), tr("What painting does to the layer's values")),
                  {tr("Set"), tr("Add"), tr("Subtract"), tr("Blur"), tr("Restore")}, &ToolSettings::blend);
        addNumber(ToolOption::Ink,
                  percent(tr("Strength"), tr("The value to set, add or subtract, or how much to blur")), 100,
                  &ToolSettings::strength);
        addNumber(ToolOption::Softness,
                  percent(tr("Soft edge"), tr("How much of the brush's radius fades out")), 100,
                  &ToolSettings::softness);
        addChoice(
            ToolOption::Mirror, makeCombo(tr("Mirror"), tr("Repeats each stroke across the level's centre")),
            {tr("No mirror"), tr("Left and right"), tr("Top and bottom"), tr("Four ways"), tr("Half turn")},
            &ToolSettings::mirror);
        for (const ActionId id :
             {ids::kFlipHorizontal, ids::kFlipVertical, ids::kRotateLeft, ids::kRotateRight}) {
            QToolButton* button = actionButton(editor_.action(id));
            button->setIconSize(iconSize());
            entries_.emplace(ToolOption::Turn, addWidget(button));
        }
    }

    void addObjectOptions() {
        addChoice(ToolOption::Exits,
                  makeCombo(tr("Exits' direction"),
                            tr("Whether a stroke's cells lead along it, or by the chosen arrows")),
                  {tr("By the arrows"), tr("Along the drag")}, &ToolSettings::exitsFollowDrag);
        auto* pad = new DirectionPad(DirectionPad::Shape::Row);
        connect(pad, &DirectionPad::edited, this, [this](navlib::DirectionMask exits) {
            editor_.changeSettings([=](ToolSettings& all) {
                all.exits = exits;
                all.exitsFollowDrag = false;
            });
        });
        addOption(ToolOption::Exits, tr("Exits"), pad, [=, this] {
            const navlib::Lattice lattice = editor_.document().level().lattice();
            pad->offer(lattice.directions());
            pad->setDirections(exitsOn(lattice, settings().exits));
        });
        addChoice(ToolOption::BothWays,
                  makeCombo(tr("Link direction"), tr("Whether a new link can also be taken back")),
                  {tr("One way"), tr("Both ways")}, &ToolSettings::bothWays);
        auto* tag = described(new QLineEdit, tr("Tag"), tr("The tag of new markers, such as spawn or fuel"));
        tag->setPlaceholderText(tr("such as spawn"));
        tag->setMaximumWidth(140);
        tag->setMaxLength(navlib::kMaxNameBytes / 4);
        connect(tag, &QLineEdit::textEdited, this, [this](const QString& text) {
            editor_.changeSettings([&](ToolSettings& all) { all.tag = text.trimmed().toStdString(); });
        });
        addOption(ToolOption::Tag, tr("Tag"), tag, [] {});
    }

    void addTarget() {
        QComboBox* combo = makeCombo(tr("Paint with"), tr("The walls, a terrain or a cost layer"));
        combo->setFixedWidth(150);
        connect(combo, &QComboBox::activated, this,
                [this](int index) { editor_.document().setFocus(itemAt(targets_, index)); });
        addOption(ToolOption::Target, {}, combo, [=, this] {
            const Level& level = editor_.document().level();
            combo->clear();
            targets_.clear();
            const auto offer = [&](Part part, const QString& name) {
                targets_.push_back(part);
                combo->addItem(swatchIcon(colourOfTarget(level, part)), name);
                if (part == editor_.document().target())
                    combo->setCurrentIndex(combo->count() - 1);
            };
            offer({Part::Kind::Walls}, tr("Walls"));
            for (int index = 0; index < countOf(level.layers); ++index)
                offer({Part::Kind::Layer, index}, QString::fromStdString(itemAt(level.layers, index).name));
            for (int index = 0; index < countOf(level.terrains); ++index)
                offer({Part::Kind::Terrain, index},
                      QString::fromStdString(itemAt(level.terrains, index).name));
        });
    }

    void addProfile() {
        QComboBox* combo =
            makeCombo(tr("Profile"), tr("The agent whose costs are shown, and who takes new routes"));
        combo->setFixedWidth(150);
        connect(combo, &QComboBox::activated, this,
                [this](int index) { editor_.document().setProfile(index); });
        addWidget(new QLabel(tr("Profile")));
        addWidget(combo);
        refreshers_.emplace_back(combo, [=, this] {
            combo->clear();
            combo->addItems(namesIn(editor_.document().level().profiles));
            combo->setCurrentIndex(editor_.document().profile());
        });
    }

    void follow() {
        const bool paintsCost = editor_.document().target().kind == Part::Kind::Layer;
        const bool hexagons = editor_.document().level().lattice().isHex();
        std::vector<ToolOption> shown = editor_.toolOptions();
        if (settings().paintsAreas && std::ranges::count(shown, ToolOption::AreaShape) > 0)
            shown.insert(shown.end(), {ToolOption::Size, ToolOption::Round});
        for (const auto& [option, entry] : entries_) {
            const bool costOnly = option == ToolOption::Ink || option == ToolOption::Softness;
            entry->setVisible(std::ranges::count(shown, option) > 0 && (paintsCost || !costOnly) &&
                              (!hexagons || option != ToolOption::Round));
        }
        for (const auto& [control, show] : refreshers_) {
            const QSignalBlocker quiet(control);
            show();
        }
    }

    Editor& editor_;
    std::multimap<ToolOption, QAction*> entries_;
    std::vector<std::pair<QWidget*, std::function<void()>>> refreshers_;
    std::vector<Part> targets_;
};

} // namespace

void installOptionsBar(Editor& editor) { editor.addToolBar(Qt::TopToolBarArea, new OptionsBar(editor)); }

} // namespace waypaint
