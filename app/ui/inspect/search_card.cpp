#include "ui/inspect/search_card.h"

#include "analysis/wording.h"
#include "render/trace_painter.h"
#include "ui/canvas/canvas.h"
#include "ui/look/controls.h"

#include <QtWidgets>

namespace waypaint {

SearchCard::SearchCard(Inspection& inspection, bool isSecond)
    : inspection_(inspection),
      strategy_(described(
          new QComboBox, isSecond ? tr("Second strategy") : tr("Strategy"),
          tr("Which cell the search takes from its open set. Choose Random again for another draw."))),
      heuristic_(described(new QComboBox, isSecond ? tr("Second heuristic") : tr("Heuristic"),
                           tr("How the search estimates the cost that is left"))),
      map_(described(new QWidget, isSecond ? tr("Second search") : tr("First search"),
                     tr("Click to show this search on the canvas and in the table"))),
      score_(plainLabel(isSecond ? tr("Second score") : tr("Score"))),
      warning_(plainLabel(isSecond ? tr("Second warning") : tr("Warning"))),
      job_(inspection.editor, [this] { return plan(); }) {
    // In the order of `navlib::Strategy::Kind`.
    strategy_->addItems({tr("A*"), tr("Dijkstra"), tr("Greedy"), tr("Weighted A* ×2"), tr("Random")});
    if (isSecond) {
        strategy_->addItem(tr("Compare…"));
        strategy_->setCurrentIndex(strategy_->count() - 1);
    }
    heuristic_->addItems(heuristicNames());
    map_->setMinimumHeight(50);
    map_->installEventFilter(this);
    warning_->setObjectName("caution");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(3);
    grid->addWidget(strategy_, 0, 0);
    grid->addWidget(heuristic_, 0, 1);
    grid->addWidget(map_, 1, 0, 1, 2);
    grid->addWidget(score_, 2, 0, 1, 2);
    grid->addWidget(warning_, 3, 0, 1, 2);
    grid->setRowStretch(1, 1);
    for (QComboBox* box : {strategy_, heuristic_}) {
        narrowed(box, 6);
        connect(box, &QComboBox::currentIndexChanged, &job_, &LiveJob::restart);
    }
    connect(strategy_, &QComboBox::activated, this, [this] {
        ++seed_;
        job_.restart();
    });
    connect(&job_, &LiveJob::changed, this, &SearchCard::refresh);
    connect(&inspection, &Inspection::routeChanged, &job_, &LiveJob::reset);
    connect(&inspection.editor.workspace(), &Workspace::settled, this, &SearchCard::takeRoutesHeuristic);
    connect(&inspection, &Inspection::routeChanged, this, &SearchCard::takeRoutesHeuristic);
    for (const auto signal : {&Canvas::rasterCompleted, &Canvas::viewChanged})
        connect(&inspection.editor.canvas(), signal, map_, qOverload<>(&QWidget::update));
}

void SearchCard::takeRoutesHeuristic() {
    const Route* route = inspection_.route();
    const auto wanted = route != nullptr ? route->options.heuristic : std::nullopt;
    if (std::exchange(routesHeuristic_, wanted) != wanted)
        heuristic_->setCurrentIndex(choiceOf(wanted));
}

std::optional<navlib::Strategy> SearchCard::strategy() const {
    const auto kind = static_cast<navlib::Strategy::Kind>(strategy_->currentIndex());
    if (kind > navlib::Strategy::Kind::Random)
        return std::nullopt;
    return navlib::Strategy{kind, kind == navlib::Strategy::Kind::Weighted ? 2.0 : 1.0, seed_};
}

LiveResult<SearchTrace>::Work SearchCard::plan() const {
    if (!active_ || inspection_.route() == nullptr || !strategy())
        return {};
    Route route = *inspection_.route();
    route.options.heuristic = chosenValue<navlib::Heuristic>(heuristic_->currentIndex());
    return [route, chosen = *strategy()](AnalysisContext& context) {
        return SearchTrace(context, route, chosen);
    };
}

void SearchCard::setActive(bool active) {
    if (std::exchange(active_, active) != active)
        job_.reset();
}

void SearchCard::setStep(int step) {
    step_ = step;
    refresh();
}

void SearchCard::setOnCanvas(bool onCanvas) {
    onCanvas_ = onCanvas;
    map_->update();
}

void SearchCard::refresh() {
    using Kind = navlib::Strategy::Kind;
    const bool guided = strategy() && strategy()->kind != Kind::Dijkstra && strategy()->kind != Kind::Random;
    heuristic_->setEnabled(guided);
    const Level& level = inspection_.editor.document().level();
    const Route* route = inspection_.route();
    const auto heuristic = chosenValue<navlib::Heuristic>(heuristic_->currentIndex());
    const bool overestimates =
        guided && heuristic && route != nullptr &&
        level.lattice().canOverestimate(*heuristic, itemAt(level.profiles, route->profile).moves);
    if (overestimates)
        warning_->setText(tr("This heuristic can overestimate"));
    else
        warning_->setText(strategy() && !strategy()->isOptimal() ? tr("May miss the cheapest path")
                                                                 : QString());
    if (trace() == nullptr || job_.looksStale()) {
        score_->setText(job_.isCurrent() ? QString() : tr("Updating…"));
    } else if (trace()->isCutOff()) {
        score_->setText(tr("%1 expanded, unfinished").arg(trace()->expansionsAt(step_)));
    } else {
        const int all = trace()->expansionsAt(trace()->stepCount());
        const int sofar = trace()->expansionsAt(step_);
        const QString outcome = outcomeText(trace()->result());
        score_->setText(tr("%1 expanded, %2")
                            .arg(sofar == all ? QString::number(all) : tr("%1 of %2").arg(sofar).arg(all),
                                 trace()->result().path.hasPoints() ? tr("cost %1").arg(outcome) : outcome));
    }
    map_->update();
}

bool SearchCard::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Paint)
        paintMap();
    if (event->type() == QEvent::MouseButtonPress && trace() != nullptr)
        emit clicked();
    return false;
}

void SearchCard::paintMap() {
    QPainter painter(map_);
    painter.fillRect(map_->rect(), palette().base());
    if (trace() == nullptr) {
        painter.setPen(palette().placeholderText().color());
        painter.drawText(map_->rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         strategy() ? QString() : tr("Choose a second strategy to run beside the first."));
        return;
    }
    const navlib::Grid& grid = trace()->grid();
    const Canvas& canvas = inspection_.editor.canvas();
    const Viewport view = Viewport::fitting(*canvas.view().projection, grid.bounds(), map_->size(), 4)
                              .onFloor(canvas.view().floor);
    painter.setOpacity(job_.looksStale() ? kStaleOpacity : 1);
    view.paintCells(painter, {grid.bounds(), canvas.raster().overview(map_->width())});
    paintTrace(painter, view, *trace(), step_);
    paintTraceHead(painter, view, *trace(), step_);
    if (onCanvas_) {
        painter.setPen(QPen(palette().link(), 2));
        painter.drawRect(map_->rect().adjusted(1, 1, -1, -1));
    }
}

} // namespace waypaint
