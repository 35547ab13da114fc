#include "analysis/overlay_ends.h"
#include "analysis/wording.h"
#include "render/overlay_painter.h"
#include "ui/canvas/canvas.h"
#include "ui/inspect/endpoint_box.h"
#include "ui/inspect/inspection.h"
#include "ui/inspect/live_result.h"
#include "ui/look/controls.h"

#include <QtWidgets>

namespace waypaint {
namespace {

/// No overlay, and then one for each `OverlayKind`.
std::vector<ActionSpec> overlaySpecs() {
    return {
        {ids::kOverlayNone, QObject::tr("No Overlay"), QObject::tr("Shows the level as it is painted."),
         "Shift+F6"},
        {"overlay-cost", QObject::tr("Cell Cost"), QObject::tr("Shows what each cell costs the profile.")},
        {"overlay-graph", QObject::tr("Baked Graph"),
         QObject::tr("Shows the moves that the profile can make.")},
        {"overlay-index", QObject::tr("Index"),
         QObject::tr("Shows the separators by which the index divides the level.")},
        {"overlay-islands", QObject::tr("Islands"),
         QObject::tr("Colours the areas that are cut off from one another.")},
        {"overlay-clearance", QObject::tr("Clearance"),
         QObject::tr("Shows the largest agent that can stand on each cell.")},
        {"overlay-distance", QObject::tr("Distance"),
         QObject::tr("Shows the cost of reaching each cell from one place.")},
        {"overlay-range", QObject::tr("Movement Range"), QObject::tr("Shows the cells within a budget.")},
        {"overlay-flow", QObject::tr("Flow Field"),
         QObject::tr("Shows each cell's first step toward one place.")},
        {"overlay-traffic", QObject::tr("Traffic and Chokepoints"),
         QObject::tr(
             "Counts the paths between all pairs of two tags, and marks the necks that they must take.")},
        {"overlay-towers", QObject::tr("Tower Sites"),
         QObject::tr(
             "Shows where a tower would cut the path, and how much longer it would make it elsewhere.")},
        {ids::kOverlayWaiting, QObject::tr("Waiting"),
         QObject::tr("Shows where the agents of waves are held up.")}};
}

struct AskedOverlay {
    OverlayRequest request; ///< With the ends that it took.
    OverlayPicture picture;
};

class OverlayPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(OverlayPanel)

public:
    explicit OverlayPanel(Inspection& inspection)
        : kind(described(new QComboBox, tr("Overlay"), tr("What to draw over the level"))),
          inspection_(inspection),
          rows_(new QFormLayout(this)),
          profile_(
              described(new QComboBox, tr("Overlay's profile"), tr("The agent that the overlay is for"))),
          from_(described(new EndpointBox(false), tr("Overlay's start"),
                          tr("Where it starts. The Inspect tool picks a cell."))),
          to_(described(new EndpointBox(false), tr("Overlay's goal"),
                        tr("Where it leads. The Inspect tool picks a cell."))),
          budget_(described(new NumberBox(0, 1e12, 1), tr("Budget"), tr("The most that the move may cost"))),
          summary_(plainLabel(tr("Overlay's summary"), true)),
          reading_(plainLabel(tr("Overlay's value"))),
          picture_(inspection.editor, [this] { return plan(); }),
          withChokepoints_(inspection.editor, [this] { return planChokepoints(); }) {
        for (const ActionSpec& spec : overlaySpecs()) {
            kind->addItem(spec.text);
            kind->setItemData(kind->count() - 1, spec.tip, Qt::ToolTipRole);
        }
        budget_->setValue(12);
        summary_->setObjectName("note");
        rows_->setContentsMargins(10, 8, 10, 8);
        rows_->setVerticalSpacing(5);
        rows_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
        rows_->addRow(tr("Show"), kind);
        rows_->addRow(tr("Profile"), profile_);
        rows_->addRow(tr("From"), from_);
        rows_->addRow(tr("To"), to_);
        rows_->addRow(tr("Budget"), budget_);
        rows_->addRow(summary_);
        rows_->addRow(reading_);
        narrowed(kind, 8);
        narrowed(profile_, 8);
        connect(from_, &QComboBox::activated, this, &OverlayPanel::takeUsersEnds);
        connect(to_, &QComboBox::activated, this, &OverlayPanel::takeUsersEnds);
        Editor& editor = inspection.editor;
        connect(profile_, &QComboBox::activated, this,
                [&editor](int index) { editor.document().setProfile(index); });
        connect(kind, &QComboBox::currentIndexChanged, this, &OverlayPanel::startOver);
        connect(budget_, &NumberBox::valueChanged, this, &OverlayPanel::takeUsersEnds);
        connect(&editor.workspace(), &Workspace::switched, this, [this] {
            hasUsersEnds_ = false;
            startOver();
        });
        connect(&editor.workspace(), &Workspace::settled, this, &OverlayPanel::followLevel);
        connect(&editor.workspace(), &Workspace::focusChanged, this, &OverlayPanel::followLevel);
        // The index comes a while after the routes, with no change of the level.
        connect(&editor.workspace(), &Workspace::resultsChanged, this, [this] {
            if (shown() == OverlayKind::Index)
                picture_.restart();
        });
        connect(&inspection, &Inspection::probed, this, &OverlayPanel::moveTo);
        // That ends in a refresh too.
        connect(&picture_, &LiveJob::changed, &withChokepoints_, &LiveJob::reset);
        connect(&withChokepoints_, &LiveJob::changed, this, &OverlayPanel::refresh);
        connect(&editor.canvas(), &Canvas::pointerMoved, this, &OverlayPanel::showReading);
        startOver();
    }

    QComboBox* const kind;

    void paint(QPainter& painter, const Viewport& view) const {
        painter.setOpacity(picture_.looksStale() ? kStaleOpacity : 1);
        if (picture_.get() != nullptr)
            latest()->picture.paint(painter, view);
    }

    void paintMarks(QPainter& painter, const Viewport& view) const {
        if (picture_.get() != nullptr && !picture_.looksStale())
            latest()->picture.paintMarks(painter, inspection_.editor.canvas().labels(), view);
    }

    std::vector<LegendEntry> legend() const {
        return picture_.get() != nullptr ? whileUpdating(latest()->picture.legend(), picture_.looksStale())
                                         : std::vector<LegendEntry>();
    }

private:
    std::optional<OverlayKind> shown() const { return chosenValue<OverlayKind>(kind->currentIndex()); }

    OverlayRequest request() const {
        return {shown().value_or(OverlayKind::Cost), inspection_.editor.document().profile(),
                from_->endpoint(), to_->endpoint(), budget_->value()};
    }

    LiveResult<AskedOverlay>::Work plan() const {
        if (!shown())
            return {};
        std::vector<OverlayEnds> favourites;
        if (hasUsersEnds_)
            favourites.push_back({from_->endpoint(), to_->endpoint(), true});
        if (const Route* route = inspection_.route())
            favourites.push_back({route->from, route->to});
        return [wanted = request(), favourites, opens = isOpening_,
                floor = inspection_.editor.document().floor()](AnalysisContext& context) {
            constexpr std::size_t kMostCellsAtOnce = std::size_t{512} * 512;
            OverlayRequest asked = opens ? withSensibleEnds(context, wanted, favourites, floor) : wanted;
            asked.findsChokepoints = context.level().grid.cellCount() <= kMostCellsAtOnce;
            return AskedOverlay{asked, OverlayPicture(computeOverlay(context, asked))};
        };
    }

    /// On a large level the traffic is shown first, and then made again with its chokepoints.
    LiveResult<AskedOverlay>::Work planChokepoints() const {
        const AskedOverlay* first = picture_.isCurrent() ? picture_.get() : nullptr;
        if (first == nullptr || first->request.kind != OverlayKind::Traffic ||
            first->request.findsChokepoints)
            return {};
        OverlayRequest asked = first->request;
        asked.findsChokepoints = true;
        return [asked](AnalysisContext& context) {
            return AskedOverlay{asked, OverlayPicture(computeOverlay(context, asked))};
        };
    }

    const AskedOverlay* latest() const {
        return withChokepoints_.get() != nullptr ? withChokepoints_.get() : picture_.get();
    }

    void ask() {
        if (std::exchange(asked_, request()) != request())
            picture_.restart();
    }

    void takeUsersEnds() {
        hasUsersEnds_ = true;
        if (std::exchange(isOpening_, false))
            picture_.restart();
        ask();
    }

    void startOver() {
        rows_->setRowVisible(profile_, shown() && shown() != OverlayKind::Waiting);
        rows_->setRowVisible(from_, request().hasStart());
        rows_->setRowVisible(to_, request().hasGoal());
        rows_->setRowVisible(budget_, shown() == OverlayKind::Range);
        followLevel();
        isOpening_ = true;
        asked_ = request();
        picture_.reset();
    }

    /// They stay from now on, even if an edit leaves nothing to show between them.
    void showChosenEnds() {
        if (!picture_.isCurrent() || picture_.get() == nullptr || !std::exchange(isOpening_, false))
            return;
        const QSignalBlocker quiet(budget_);
        from_->choose(picture_.get()->request.from);
        to_->choose(picture_.get()->request.to);
        budget_->setValue(picture_.get()->request.budget);
        asked_ = request();
    }

    void followLevel() {
        if (!shown())
            return;
        const Document& document = inspection_.editor.document();
        profile_->clear();
        profile_->addItems(namesIn(document.level().profiles));
        profile_->setCurrentIndex(document.profile());
        from_->list(document.level());
        to_->list(document.level());
        ask();
    }

    /// Of two ends it moves the nearer, and neither unless it is a cell.
    void moveTo(std::optional<Cell> cell) {
        const OverlayRequest now = request();
        const auto distanceTo = [&](const Endpoint& end) {
            const Cell* own = std::get_if<Cell>(&end);
            return own != nullptr ? std::hypot(own->x - cell->x, own->y - cell->y) : navlib::kUnreachable;
        };
        if (!cell || (!now.hasStart() && !now.hasGoal()) ||
            (now.hasBothEnds() && std::min(distanceTo(now.from), distanceTo(now.to)) == navlib::kUnreachable))
            return;
        const bool isStart = now.hasBothEnds() ? distanceTo(now.from) <= distanceTo(now.to) : now.hasStart();
        (isStart ? from_ : to_)->choose(*cell);
        takeUsersEnds();
    }

    void refresh() {
        showChosenEnds();
        const QString tip = kind->currentData(Qt::ToolTipRole).toString();
        if (!shown())
            summary_->setText(tr("An overlay colours the cells by cost, traffic, tower sites and more."));
        else if (picture_.looksStale())
            summary_->setText(tip + '\n' + tr("Updating…"));
        else
            summary_->setText(
                tip + '\n' +
                (picture_.get() != nullptr ? latest()->picture.data().summary : sentence(picture_.error())));
        showReading();
        inspection_.editor.canvas().requestFrame();
    }

    void showReading() {
        const std::optional<Cell> cell = inspection_.editor.canvas().hoveredCell();
        const bool readable = cell && picture_.get() != nullptr && !picture_.looksStale();
        const QString value = readable ? latest()->picture.data().textAt(*cell) : QString();
        reading_->setText(value.isEmpty() ? value : tr("At %1: %2").arg(cellText(*cell), value));
    }

    Inspection& inspection_;
    QFormLayout* rows_;
    QComboBox* profile_;
    EndpointBox* from_;
    EndpointBox* to_;
    NumberBox* budget_;
    QLabel* summary_;
    QLabel* reading_;
    bool hasUsersEnds_ = false;
    bool isOpening_ = true; ///< The analysis is still to choose the ends.
    OverlayRequest asked_;
    LiveResult<AskedOverlay> picture_;
    LiveResult<AskedOverlay> withChokepoints_;
};

} // namespace

void installOverlayPanel(Inspection& inspection) {
    Editor& editor = inspection.editor;
    auto* panel = new OverlayPanel(inspection);
    QDockWidget* dock = inspection.addPanel(
        {"overlay-panel", QObject::tr("Overlay"), QObject::tr("Chooses what is drawn over the level.")},
        {"inspect-overlay", QObject::tr("Overlay Se&ttings"),
         QObject::tr("Brings the overlay's panel forward."), "F6"},
        DockPlace::RightMiddle, panel, [](bool) {});
    QMenu* menu = editor.menu(Menu::Inspect).addMenu(QObject::tr("&Overlay"));
    auto* group = new QActionGroup(panel);
    for (const ActionSpec& spec : overlaySpecs()) {
        const int index = countOf(group->actions());
        QAction* action = editor.addCommand(Menu::Inspect, spec, [=] {
            panel->kind->setCurrentIndex(index);
            if (index > 0)
                dock->raise();
        });
        editor.menu(Menu::Inspect).removeAction(action);
        menu->addAction(group->addAction(action));
        action->setCheckable(true);
        action->setChecked(index == 0);
    }
    editor.menu(Menu::Inspect).addSeparator();
    QObject::connect(panel->kind, &QComboBox::currentIndexChanged, group,
                     [group](int index) { group->actions().at(index)->setChecked(true); });
    inspection.editor.canvas().addOverlay({Overlay::Depth::Cells,
                                           std::bind_front(&OverlayPanel::paint, panel),
                                           [panel] { return panel->legend(); }});
    inspection.editor.canvas().addOverlay(
        {Overlay::Depth::Routes, std::bind_front(&OverlayPanel::paintMarks, panel)});
}

} // namespace waypaint
