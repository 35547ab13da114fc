#include "analysis/detour.h"
#include "analysis/shortest_way.h"
#include "analysis/wording.h"
#include "render/cell_colours.h"
#include "render/inspect_marks.h"
#include "ui/canvas/canvas.h"
#include "ui/inspect/blocker_list.h"
#include "ui/inspect/cost_charts.h"
#include "ui/inspect/weight_row.h"
#include "ui/look/controls.h"

#include <QtWidgets>

namespace waypaint {
namespace {

struct ExplainedRoute {
    RouteResult answer;
    std::optional<CostProfile> profile = {}; ///< If it reaches its goal.
};

struct Detour {
    Cell via;
    std::vector<Cell> way = {};
    QString extra = {};  ///< "+8"
    QString causes = {}; ///< "+14 Sunlight, -6 distance"
    std::optional<CostProfile> profile = {};
};

/// The slower part of the explanation, which takes a search of the whole level.
struct Reasons {
    RouteResult shortest = {};          ///< If the route reaches its goal.
    std::vector<Blocker> blockers = {}; ///< If it does not.
};

std::vector<Cell> cornersOf(const navlib::Path& path) {
    std::vector<Cell> cells;
    cells.reserve(path.points.size());
    for (const navlib::Waypoint& point : path.points)
        cells.push_back(point.cell);
    return cells;
}

ExplainedRoute explainRoute(AnalysisContext& context, const Route& route, RouteResult answer) {
    ExplainedRoute explained{std::move(answer)};
    if (explained.answer.found())
        explained.profile = costProfile(context, route, explained.answer);
    return explained;
}

Reasons findReasons(AnalysisContext& context, const Route& route, const RouteResult& answer) {
    if (answer.found())
        return {findShortestWay(context, route)};
    return {.blockers = answer.problem.empty() ? findBlockers(context, route) : std::vector<Blocker>()};
}

Detour takeDetour(AnalysisContext& context, Route route, Cell via) {
    route = context.worstBranchOf(route);
    const RouteResult direct = context.answer(route);
    const RouteResult other = answerThrough(context, route, via);
    if (!other.found())
        return {via, {}, QObject::tr("no path")};
    Detour detour{via, cornersOf(other.path), signedText(other.path.cost - direct.path.cost),
                  changesText(shareChanges(sharesOf(context.level(), direct.breakdown.sources),
                                           sharesOf(context.level(), other.breakdown.sources)))};
    detour.profile = costProfile(context, route, other);
    return detour;
}

/// Why the route goes this way or, if it has no path, why not.
class WhyPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(WhyPanel)

public:
    explicit WhyPanel(Inspection& inspection)
        : inspection_(inspection),
          headline_(plainLabel(tr("Verdict"))),
          comparison_(plainLabel(tr("Comparison"))),
          forget_(iconButton("close", tr("Stop comparing"), tr("Drop the way through the other cell"))),
          pages_(new QStackedWidget),
          bar_(new CostBar),
          plot_(new CostPlot),
          weight_(new WeightRow(inspection)),
          blockers_(new BlockerList(inspection.editor)),
          explained_(inspection.editor, [this] { return planWithAnswer<ExplainedRoute>(explainRoute); }),
          reasons_(inspection.editor, [this] { return planWithAnswer<Reasons>(findReasons); }),
          detour_(inspection.editor, [this]() -> LiveResult<Detour>::Work {
              if (!isWanted() || !via_)
                  return {};
              return [route = *inspection_.route(), via = *via_](AnalysisContext& context) {
                  return takeDetour(context, route, via);
              };
          }) {
        layOut();
        Canvas* canvas = &inspection.editor.canvas();
        connect(&explained_, &LiveJob::changed, this, &WhyPanel::refresh);
        connect(&reasons_, &LiveJob::changed, this, &WhyPanel::refresh);
        connect(&detour_, &LiveJob::changed, this, &WhyPanel::refresh);
        connect(&inspection.editor.workspace(), &Workspace::resultsChanged, this, &WhyPanel::followFinalPath);
        connect(&inspection, &Inspection::routeChanged, this, &WhyPanel::startOver);
        connect(&inspection, &Inspection::probed, this, &WhyPanel::setVia);
        connect(forget_, &QToolButton::clicked, this, [this] { setVia(std::nullopt); });
        connect(bar_, &CostBar::hoverChanged, canvas, &Canvas::requestFrame);
        connect(plot_, &CostPlot::cursorMoved, canvas, &Canvas::requestFrame);
        connect(plot_, &CostPlot::clicked, canvas, &Canvas::reveal);
        connect(canvas, &Canvas::pointerMoved, this, [this, canvas] {
            plot_->pointAt(inspection_.editor.canvas().hoveredCell(), std::max(0.9, 8 / canvas->view().zoom));
        });
    }

    void setActive(bool active) {
        weight_->setActive(active);
        if (std::exchange(active_, active) != active)
            startOver();
    }

    void paint(QPainter& painter, const Viewport& view) const {
        if (explained_.get() == nullptr || explained_.looksStale())
            return;
        painter.setRenderHint(QPainter::Antialiasing);
        if (hasReasons())
            blockers_->paintChosen(painter, view);
        if (!explained_.get()->profile)
            return;
        if (showsShortest())
            paintWay(painter, view, cornersOf(reasons_.get()->shortest.path), Qt::white, Qt::DotLine);
        paintPayments(painter, view, *plotted_);
        if (const Detour* detour = detour_.get()) {
            painter.setOpacity(detour_.looksStale() ? kStaleOpacity : 1);
            paintWay(painter, view, detour->way, Qt::white, Qt::DashLine);
            const QRectF ring = paintRing(painter, view, detour->via, Qt::white);
            if (!detour_.looksStale())
                inspection_.editor.canvas().labels().addAround(
                    ring, detour->way.empty() ? detour->extra : detour->causes, Qt::white);
        }
        if (const std::optional<Cell> cell = plot_->cursorCell())
            paintRing(painter, view, *cell, Qt::white);
    }

    std::vector<LegendEntry> legend() const {
        if (showsShortest())
            return {{tr("The shortest way"), {Qt::white}}};
        return whileUpdating(blockers_->legend(), reasons_.looksStale());
    }

    QSize sizeHint() const override { return {900, 215}; }

private:
    /// The baker has mostly answered the route already, and on a large level a second search is slow.
    template <class Result, class Analyse>
    typename LiveResult<Result>::Work planWithAnswer(Analyse analyse) const {
        if (!isWanted())
            return {};
        const RouteResult* known =
            inspection_.editor.document().baker().currentAnswer(inspection_.routeIndex());
        return [analyse, route = *inspection_.route(),
                answer = known != nullptr ? std::optional(*known) : std::nullopt](AnalysisContext& context) {
            return analyse(context, route, answer ? *answer : context.answer(route));
        };
    }

    bool hasReasons() const {
        return explained_.get() != nullptr && !explained_.looksStale() && reasons_.get() != nullptr &&
               !reasons_.looksStale();
    }
    bool showsShortest() const { return hasReasons() && !via_ && !trade_.isEmpty(); }

    /// After a pause the route may move to another path of the same cost, with no change of the level.
    void followFinalPath() {
        const Baker& baker = inspection_.editor.document().baker();
        if (!isWanted() || !baker.isFinal() || !explained_.isCurrent() || explained_.get() == nullptr)
            return;
        const RouteResult* answer = baker.currentAnswer(inspection_.routeIndex());
        if (answer != nullptr && answer->path.points != explained_.get()->answer.path.points) {
            explained_.restart();
            detour_.restart();
        }
    }

    bool isWanted() const { return active_ && inspection_.route() != nullptr; }

    void layOut() {
        pull_ = actionButton(inspection_.editor.action(ids::kInspect));
        headline_->setObjectName("heading");
        auto* top = new QHBoxLayout;
        top->addWidget(inspection_.makeRouteChooser());
        top->addWidget(headline_, 1);
        auto* compare = new QHBoxLayout;
        compare->addWidget(pull_);
        compare->addWidget(comparison_, 1);
        compare->addWidget(forget_);
        top->addLayout(compare, 2);
        auto* charts = new QWidget;
        auto* grid = new QGridLayout(charts);
        grid->setContentsMargins({});
        grid->setVerticalSpacing(0);
        grid->addWidget(bar_, 0, 0);
        grid->addWidget(plot_, 0, 1);
        grid->addWidget(weight_, 1, 0, 1, 2);
        grid->setColumnStretch(0, 1);
        grid->setColumnStretch(1, 3);
        grid->setRowStretch(0, 1);
        pages_->addWidget(charts);
        pages_->addWidget(blockers_);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(10, 6, 10, 4);
        column->addLayout(top);
        column->addWidget(pages_, 1);
    }

    void startOver() {
        setVia(std::nullopt);
        explained_.reset();
        reasons_.reset();
    }

    void setVia(std::optional<Cell> via) {
        via_ = via;
        via ? detour_.restart() : detour_.reset();
    }

    QString headline() const {
        const ExplainedRoute* explained = explained_.get();
        if (inspection_.route() == nullptr)
            return tr("Draw a route with the Route tool.");
        if (explained == nullptr || explained_.looksStale())
            return explained_.isCurrent() ? sentence(explained_.error()) : tr("Updating…");
        const QString branch =
            branchText(inspection_.editor.document().level(), *inspection_.route(), explained->answer);
        const auto named = [&](const QString& text) { return branch.isEmpty() ? text : text + ' ' + branch; };
        if (explained->profile)
            return named(
                (explained->answer.path.optimal ? tr("Costs %1") : tr("Costs %1, perhaps not the least"))
                    .arg(outcomeText(explained->answer)));
        const QString outcome =
            named(explained->answer.path.hasPoints() ? tr("Only a partial path")
                                                     : sentence(outcomeText(explained->answer)));
        if (!hasReasons())
            return tr("%1. Looking for the cause…").arg(outcome);
        return reasons_.get()->blockers.size() > 1
                   ? tr("%1. Putting any one of these right would give it a path.").arg(outcome)
                   : outcome;
    }

    QString comparison() const {
        const Detour* detour = detour_.get();
        if (!via_ && !hasReasons())
            return reasons_.looksStale() ? tr("Looking for the shortest way…") : sentence(reasons_.error());
        if (!via_ && !trade_.isEmpty())
            return trade_;
        if (!via_)
            return explained_.get()->answer.path.optimal
                       ? tr("The cheapest of the shortest ways. Drag with this tool to try another.")
                       : tr("Drag with this tool to try another way.");
        if (detour == nullptr || detour_.looksStale())
            return tr("Updating…");
        const QString text = tr("Through %1: %2").arg(cellText(detour->via), detour->extra);
        return detour->way.empty() ? text : text + " (" + detour->causes + ')';
    }

    void refresh() {
        const ExplainedRoute* explained = explained_.get();
        const CostProfile* profile =
            explained != nullptr && explained->profile ? &*explained->profile : nullptr;
        // A way from before the last edit may have other sources.
        const Detour* detour = profile != nullptr ? detour_.get() : nullptr;
        const CostProfile* other =
            detour != nullptr && detour->profile && detour->profile->shares.size() == profile->shares.size()
                ? &*detour->profile
                : nullptr;
        plotted_ = other != nullptr ? other : profile;
        bar_->setProfiles(profile, other);
        plot_->setProfile(plotted_, other != nullptr ? tr("Cost of each cell along the other way")
                                                     : tr("Cost of each cell along the way"));
        // Both results must be of the level as it is, since their sources go by its layers.
        if (explained_.isCurrent() && reasons_.isCurrent())
            trade_ = explained != nullptr && hasReasons()
                         ? tradeText(inspection_.editor.document().level(), explained->answer,
                                     reasons_.get()->shortest)
                         : QString();
        blockers_->setBlockers(reasons_.get() != nullptr ? reasons_.get()->blockers : std::vector<Blocker>());
        blockers_->setEnabled(hasReasons());
        for (QWidget* view : std::array<QWidget*, 2>{bar_, plot_})
            view->setEnabled(!explained_.looksStale() && (other == nullptr || !detour_.looksStale()));
        pages_->setCurrentIndex(explained != nullptr && profile == nullptr ? 1 : 0);
        headline_->setText(headline());
        comparison_->setText(comparison());
        comparison_->setToolTip(plainTip(comparison()));
        comparison_->setVisible(profile != nullptr);
        pull_->setVisible(profile != nullptr);
        forget_->setVisible(profile != nullptr && via_);
        inspection_.editor.canvas().requestFrame();
    }

    /// A dot on each step that pays the source under the pointer, sized by how much.
    void paintPayments(QPainter& painter, const Viewport& view, const CostProfile& profile) const {
        const int share = bar_->hoveredShare();
        if (share < 0)
            return;
        const auto paid = [share](const CostProfile::Step& step) {
            return std::abs(itemAt(step.shares, share));
        };
        const double most = paid(*std::ranges::max_element(profile.steps, {}, paid));
        painter.setPen(QPen(kOutlineColour, 1.2));
        painter.setBrush(toQColor(itemAt(profile.shares, share).colour));
        std::optional<QPointF> last;
        for (const CostProfile::Step& step : profile.steps) {
            const QPointF centre = view.centreOf(step.to.cell);
            if (!view.shows(step.to.cell) || paid(step) < most / 1000 ||
                (last && QLineF(*last, centre).length() < 6))
                continue;
            const double radius = 2 + markRadius(view) * 0.8 * std::sqrt(paid(step) / most);
            painter.drawEllipse(last.emplace(centre), radius, radius);
        }
    }

    Inspection& inspection_;
    QLabel* headline_;
    QLabel* comparison_;
    QToolButton* pull_ = nullptr;
    QToolButton* forget_;
    QStackedWidget* pages_;
    CostBar* bar_;
    CostPlot* plot_;
    WeightRow* weight_;
    BlockerList* blockers_;
    const CostProfile* plotted_ = nullptr;
    bool active_ = false;
    std::optional<Cell> via_;
    QString trade_; ///< What the route gains over the shortest way.
    LiveResult<ExplainedRoute> explained_;
    LiveResult<Reasons> reasons_;
    LiveResult<Detour> detour_;
};

} // namespace

void installWhyPanel(Inspection& inspection) {
    auto* panel = new WhyPanel(inspection);
    inspection.addPanel(
        {ids::kWhyPanel, QObject::tr("Why"), QObject::tr("Explains a route's way, or why it has none.")},
        {ids::kInspectWhy, QObject::tr("Wh&y This Way?"),
         QObject::tr("Shows or hides what the route pays for, or what blocks it."), "F7", "why"},
        DockPlace::Bottom, panel, [panel](bool shown) { panel->setActive(shown); });
    inspection.editor.canvas().addOverlay({Overlay::Depth::Routes, std::bind_front(&WhyPanel::paint, panel),
                                           [panel] { return panel->legend(); }});
}

} // namespace waypaint
