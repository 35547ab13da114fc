#include "render/inspect_marks.h"
#include "render/trace_painter.h"
#include "ui/canvas/canvas.h"
#include "ui/inspect/search_card.h"
#include "ui/inspect/trace_table.h"
#include "ui/look/controls.h"
#include "ui/look/icons.h"

#include <QtWidgets>

namespace waypaint {
namespace {

/// Plays one search, or two in step, and shows one of them on the canvas and in the table.
class SearchPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SearchPanel)

public:
    explicit SearchPanel(Inspection& inspection)
        : inspection_(inspection),
          cards_{new SearchCard(inspection, false), new SearchCard(inspection, true)},
          shown_(cards_[0]),
          table_(new TraceTable),
          slider_(described(new QSlider(Qt::Horizontal), tr("Step"), tr("Drag to scrub through the search"))),
          play_(iconButton("play", tr("Play"), tr("Play or pause the search"))),
          speed_(described(new QComboBox, tr("Speed"), tr("How fast the search plays"))),
          counter_(new QLabel),
          line_(plainLabel(tr("This step"))),
          rule_(plainLabel(tr("The search's rule"))) {
        layOut();
        for (SearchCard* card : cards_) {
            connect(&card->job(), &LiveJob::changed, this, &SearchPanel::followTraces);
            connect(card, &SearchCard::clicked, this, [this, card] {
                shown_ = card;
                followTraces();
            });
        }
        connect(slider_, &QSlider::valueChanged, this, [this](int step) {
            atEnd_ = step > 0 && step == slider_->maximum();
            showStep();
        });
        connect(slider_, &QSlider::sliderPressed, this, [this] { setPlaying(false); });
        connect(play_, &QToolButton::clicked, this, [this] { setPlaying(!timer_.isActive()); });
        connect(&timer_, &QTimer::timeout, this, &SearchPanel::advance);
        connect(table_, &TraceTable::cellChosen, this, [this](Cell cell) {
            chosen_ = cell;
            canvas().reveal(cell);
            canvas().requestFrame();
        });
        connect(&inspection, &Inspection::probed, this, [this](std::optional<Cell> cell) {
            chosen_ = cell;
            table_->showCell(cell.value_or(Cell{-1, -1}));
            canvas().requestFrame();
        });
        connect(&inspection, &Inspection::routeChanged, this, [this] { rewind(); });
    }

    void setActive(bool active) {
        if (std::exchange(active_, active) != active)
            rewind();
        for (SearchCard* card : cards_)
            card->setActive(active);
    }

    void stepBy(int steps) { goTo(slider_->value() + steps); }

    void paintSets(QPainter& painter, const Viewport& view) const {
        painter.setOpacity(shown_->job().looksStale() ? kStaleOpacity : 1);
        if (trace() != nullptr)
            paintTrace(painter, view, *trace(), slider_->value());
    }

    void paintHead(QPainter& painter, const Viewport& view) const {
        if (trace() == nullptr || shown_->job().looksStale())
            return;
        paintTraceHead(painter, view, *trace(), slider_->value());
        painter.setRenderHint(QPainter::Antialiasing);
        if (chosen_) {
            paintWay(painter, view, trace()->wayTo(*chosen_, slider_->value()), Qt::white, Qt::DotLine);
            paintRing(painter, view, *chosen_, Qt::white);
        }
        paintTraceScores(painter, view, *trace(), slider_->value());
    }

    std::vector<LegendEntry> legend() const {
        return trace() != nullptr ? whileUpdating(traceLegend(), shown_->job().looksStale())
                                  : std::vector<LegendEntry>();
    }

    QSize sizeHint() const override { return {900, 270}; }

private:
    Canvas& canvas() const { return inspection_.editor.canvas(); }
    const SearchTrace* trace() const { return shown_->trace(); }

    void layOut() {
        auto* top = new QHBoxLayout;
        top->setSpacing(2);
        top->addWidget(inspection_.makeRouteChooser());
        top->addSpacing(8);
        const auto addButton = [&](const QString& icon, const QString& name, const QString& tip,
                                   const auto& act) {
            QToolButton* button = iconButton(icon, name, tip);
            button->setAutoRepeat(true);
            connect(button, &QToolButton::clicked, this, act);
            top->addWidget(button);
        };
        const auto skip = [this](bool forward) {
            if (trace() != nullptr)
                goTo(trace()->nextExpansion(slider_->value(), forward));
        };
        addButton("skip-back", tr("Previous expansion"),
                  tr("Go back to when a cell was last taken from the open set"), [=] { skip(false); });
        addButton("step-back", tr("Step back"), tr("Go one step back"), [this] { stepBy(-1); });
        top->addWidget(play_);
        addButton("step-forward", tr("Step forward"), tr("Go one step forward"), [this] { stepBy(1); });
        addButton("skip-forward", tr("Next expansion"),
                  tr("Go on to when the next cell is taken from the open set"), [=] { skip(true); });
        top->addSpacing(8);
        top->addWidget(slider_, 1);
        top->addSpacing(8);
        top->addWidget(counter_);
        top->addSpacing(8);
        top->addWidget(speed_);
        speed_->addItems({tr("Step by step"), tr("Normal"), tr("Fast")});
        speed_->setCurrentIndex(1);
        counter_->setObjectName("note");
        counter_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        line_->setObjectName("heading");
        rule_->setObjectName("note");
        auto* body = new QHBoxLayout;
        body->setSpacing(10);
        body->addWidget(cards_[0], 1);
        body->addWidget(cards_[1], 1);
        body->addWidget(table_, 2);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(10, 6, 10, 4);
        column->setSpacing(4);
        column->addLayout(top);
        column->addWidget(line_);
        column->addWidget(rule_);
        column->addLayout(body, 1);
    }

    void rewind() {
        goTo(0);
        atEnd_ = false;
    }

    void goTo(int step) {
        setPlaying(false);
        slider_->setValue(step);
    }

    void setPlaying(bool playing) {
        if (playing && slider_->value() == slider_->maximum())
            slider_->setValue(0);
        owed_ = 0;
        clock_.start();
        playing ? timer_.start(16) : timer_.stop();
        play_->setIcon(themedIcon(playing ? "pause" : "play"));
    }

    void advance() {
        const double steps = slider_->maximum();
        const std::array perSecond{1.5, std::max(4.0, steps / 15), std::max(16.0, steps / 3)};
        owed_ += itemAt(perSecond, speed_->currentIndex()) * static_cast<double>(clock_.restart()) / 1000;
        slider_->setValue(slider_->value() + static_cast<int>(owed_));
        owed_ -= std::floor(owed_);
        if (slider_->value() == slider_->maximum())
            setPlaying(false);
    }

    void followTraces() {
        const bool twoRun = cards_[1]->trace() != nullptr;
        shown_ = twoRun ? shown_ : cards_[0];
        int last = 0;
        for (SearchCard* card : cards_) {
            card->setOnCanvas(twoRun && card == shown_);
            last = std::max(last, card->trace() != nullptr ? card->trace()->stepCount() - 1 : 0);
        }
        if (std::exchange(listed_, trace()) != trace()) {
            table_->setTrace(trace());
            chosen_.reset();
        }
        inspection_.showsSearch = trace() != nullptr;
        const QSignalBlocker quiet(slider_);
        slider_->setRange(0, last);
        slider_->setPageStep(std::max(1, last / 20));
        if (atEnd_)
            slider_->setValue(last);
        counter_->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Step %1 of %1").arg(last + 1)) + 2);
        rule_->setText(trace() != nullptr ? trace()->rule() : QString());
        table_->setEnabled(!shown_->job().looksStale());
        showStep();
    }

    void showStep() {
        const int step = slider_->value();
        for (SearchCard* card : cards_)
            card->setStep(step);
        table_->setStep(step);
        const bool hasSteps = trace() != nullptr && trace()->stepCount() > 0;
        if (hasSteps && !chosen_)
            table_->showCell(trace()->event(step).cell);
        counter_->setText(hasSteps ? tr("Step %1 of %2").arg(step + 1).arg(slider_->maximum() + 1)
                                   : QString());
        if (inspection_.route() == nullptr)
            line_->setText(tr("Draw a route with the Route tool to watch its search."));
        else if (shown_->job().looksStale())
            line_->setText(tr("Updating…"));
        else
            line_->setText(trace() != nullptr ? trace()->describe(step) : sentence(shown_->job().error()));
        canvas().requestFrame();
    }

    Inspection& inspection_;
    std::array<SearchCard*, 2> cards_;
    SearchCard* shown_;
    TraceTable* table_;
    QSlider* slider_;
    QToolButton* play_;
    QComboBox* speed_;
    QLabel* counter_;
    QLabel* line_;
    QLabel* rule_;
    const SearchTrace* listed_ = nullptr; ///< What the table holds.
    std::optional<Cell> chosen_;
    bool active_ = false;
    bool atEnd_ = false; ///< The slider then stays at the end as the level changes.
    QTimer timer_;
    QElapsedTimer clock_;
    double owed_ = 0; ///< The part of a step that playing has yet to take.
};

} // namespace

void installSearchPanel(Inspection& inspection) {
    auto* panel = new SearchPanel(inspection);
    inspection.addPanel(
        {ids::kSearchPanel, QObject::tr("Search"), QObject::tr("Steps through a route's search.")},
        {ids::kInspectSearch, QObject::tr("Step Through the &Search"),
         QObject::tr("Shows or hides how the search finds the route."), "F9", "stepper"},
        DockPlace::Bottom, panel, [panel](bool shown) { panel->setActive(shown); });
    const auto addStep = [&](const ActionSpec& spec, int steps) {
        inspection.editor.addCommand(Menu::Inspect, spec, [&inspection, panel, steps] {
            inspection.editor.showPanel(ids::kSearchPanel);
            panel->stepBy(steps);
        });
    };
    addStep({"search-back", QObject::tr("Step Back"), QObject::tr("Goes one step back in the search."), ","},
            -1);
    addStep({"search-forward", QObject::tr("Step Forward"),
             QObject::tr("Goes one step forward in the search."), "."},
            1);
    inspection.editor.canvas().addOverlay({Overlay::Depth::Cells,
                                           std::bind_front(&SearchPanel::paintSets, panel),
                                           [panel] { return panel->legend(); }});
    inspection.editor.canvas().addOverlay(
        {Overlay::Depth::Routes, std::bind_front(&SearchPanel::paintHead, panel)});
}

} // namespace waypaint
