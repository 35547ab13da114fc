#include "analysis/wave_report.h"
#include "analysis/wording.h"
#include "render/wave_painter.h"
#include "ui/canvas/canvas.h"
#include "ui/inspect/inspection.h"
#include "ui/inspect/live_result.h"
#include "ui/inspect/wave_player.h"
#include "ui/look/controls.h"
#include "ui/look/icons.h"
#include "ui/panels/property_form.h"

#include <QtWidgets>

namespace waypaint {
namespace {

/// Sets up a route's wave, and plays all of the level's waves.
class WavePanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(WavePanel)

public:
    explicit WavePanel(Inspection& inspection)
        : inspection_(inspection),
          player_(inspection.editor),
          outcomes_(inspection.editor, [this] { return plan(); }),
          play_(iconButton("play", tr("Play the waves"), tr("Play or pause. Paint while they walk."))),
          slider_(described(new QSlider(Qt::Horizontal), tr("Tick"), tr("Drag to scrub through the waves"))),
          counter_(new QLabel),
          summary_(plainLabel(tr("Waves' outcome"), true)),
          body_(new QHBoxLayout) {
        layOut();
        outcomes_.runApart();
        connect(play_, &QToolButton::clicked, this, &WavePanel::togglePlaying);
        connect(slider_, &QSlider::valueChanged, this, [this](int tick) {
            player_.setPlaying(false);
            player_.seek(tick);
        });
        connect(&player_, &WavePlayer::changed, this, &WavePanel::showTime);
        connect(&outcomes_, &LiveJob::changed, this, &WavePanel::showOutcomes);
        connect(&inspection, &Inspection::routeChanged, this, &WavePanel::buildForms, Qt::QueuedConnection);
        connect(&inspection.editor.workspace(), &Workspace::settled, this, &WavePanel::refreshForms,
                Qt::QueuedConnection);
    }

    void setActive(bool active) {
        if (std::exchange(active_, active) == active)
            return;
        player_.setActive(active);
        outcomes_.reset();
        buildForms();
    }

    /// A level with no wave gets one, on the route in question.
    void togglePlaying() {
        Document& document = inspection_.editor.document();
        if (inspection_.route() == nullptr)
            return;
        if (planWaves(document.level()).empty()) {
            document.edit(tr("Send a Wave"), [&](Level& level) {
                itemAt(level.routes, inspection_.routeIndex()).wave.emplace();
            });
        }
        player_.setPlaying(!player_.isPlaying());
    }

    void paint(QPainter& painter, const Viewport& view) const {
        const WavePlayer::Recording& recording = player_.recording();
        if (recording.frames.empty())
            return;
        const int tick = static_cast<int>(player_.time());
        paintWaves(painter, view, inspection_.editor.document().level(), recording.plans, recording.at(tick),
                   recording.at(tick + 1), player_.time() - tick);
    }

    std::vector<LegendEntry> legend() const {
        return player_.recording().plans.empty() ? std::vector<LegendEntry>() : waveLegend();
    }

    QSize sizeHint() const override { return {900, 190}; }

private:
    using Outcomes = std::vector<WaveOutcome>;

    LiveResult<Outcomes>::Work plan() const {
        if (!active_)
            return {};
        return [](AnalysisContext& context) { return runWaves(context); };
    }

    void layOut() {
        auto* rewind =
            iconButton("skip-back", tr("Rewind the waves"), tr("Begin again, on the level as it is now"));
        connect(rewind, &QToolButton::clicked, this, [this] { player_.seek(0); });
        auto* speed = described(new QComboBox, tr("Ticks a second"), tr("How fast the waves play"));
        for (const int rate : {2, 4, 8, 16, 32, 120})
            speed->addItem(tr("%1 ticks/s").arg(rate), rate);
        connect(speed, &QComboBox::currentIndexChanged, this,
                [this, speed] { player_.setTicksPerSecond(speed->currentData().toDouble()); });
        speed->setCurrentIndex(2);
        counter_->setObjectName("note");
        counter_->setAccessibleName(tr("Waves' progress"));
        counter_->setMinimumWidth(fontMetrics().horizontalAdvance(progressText(1000, 100, 100)));
        summary_->setAlignment(Qt::AlignTop | Qt::AlignLeft);
        auto* top = new QHBoxLayout;
        top->setContentsMargins(10, 6, 10, 0);
        top->setSpacing(6);
        for (QWidget* control :
             std::array<QWidget*, 6>{inspection_.makeRouteChooser(), rewind, play_, slider_, counter_, speed})
            top->addWidget(control, control == slider_ ? 1 : 0);
        auto* waiting = described(new QPushButton(tr("Show Where They Wait")), tr("Show where they wait"),
                                  tr("Turns the Waiting overlay on or off"));
        connect(waiting, &QPushButton::clicked, this, [&editor = inspection_.editor] {
            editor
                .action(editor.action(ids::kOverlayWaiting)->isChecked() ? ids::kOverlayNone
                                                                         : ids::kOverlayWaiting)
                ->trigger();
        });
        auto* outcome = new QVBoxLayout;
        outcome->setContentsMargins(6, 10, 10, 8);
        outcome->addWidget(waiting, 0, Qt::AlignLeft);
        outcome->addWidget(summary_, 1);
        body_->addLayout(outcome, 1);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(top);
        column->addLayout(body_, 1);
    }

    void buildForms() {
        qDeleteAll(std::exchange(forms_, {}));
        play_->setEnabled(inspection_.route() != nullptr);
        if (active_ && inspection_.route() != nullptr) {
            shown_ = &inspection_.editor.document();
            for (const auto fill : {&WavePanel::addSendingRows, &WavePanel::addArrivingRows}) {
                forms_.append(new PropertyForm(*shown_, {Part::Kind::Route, inspection_.routeIndex()}));
                (this->*fill)(*forms_.back());
                forms_.back()->refresh();
                body_->insertWidget(countOf(forms_) - 1, forms_.back());
            }
        }
        showOutcomes();
    }

    void refreshForms() {
        const bool isSame = shown_ == &inspection_.editor.document() && !forms_.isEmpty();
        if (active_ && !(isSame && std::ranges::all_of(forms_, &PropertyForm::refresh)))
            buildForms();
    }

    /// Setting any of a wave's values makes the route send it.
    template <class T> static PropertyForm::Access<T> field(const PropertyForm& form, T Wave::* member) {
        return [member, index = form.part().index](Level& level) -> T& {
            std::optional<Wave>& wave = itemAt(level.routes, index).wave;
            if (!wave)
                wave.emplace();
            return (*wave).*member;
        };
    }

    void addSendingRows(PropertyForm& form) const {
        const int index = form.part().index;
        form.addSwitch(
            tr("Send a wave"), tr("Agents of the route's profile walk from its start to its goal"),
            [=](const Level& level) { return itemAt(level.routes, index).wave.has_value(); },
            [=](Level& level, bool on) {
                itemAt(level.routes, index).wave = on ? std::optional(Wave()) : std::nullopt;
            });
        form.addInteger(tr("Agents"), tr("How many set off"), {1, kMaxWaveAgents, 10},
                        field(form, &Wave::agents));
        form.addNumber(tr("Agents a tick"), tr("How quickly they set off, if the start has room"),
                       {kMinWaveRate, kMaxWaveAgents, 0.1}, field(form, &Wave::rate));
        form.addNumber(tr("Moves a tick"), tr("How fast each walks"), {navlib::kMinAgentSpeed, 1, 0.1},
                       field(form, &Wave::speed));
    }

    void addArrivingRows(PropertyForm& form) const {
        const auto limit = field(form, &Wave::withinTicks);
        form.addSwitch(tr("Stay at the goal"),
                       tr("They settle round the goal. Otherwise each leaves when it gets there."),
                       field(form, &Wave::stays));
        form.addInteger(tr("First tick"), tr("When the first sets off"), {0, kMaxWaveTicks, 10},
                        field(form, &Wave::firstTick));
        form.addSwitch(
            tr("Check that all get through"), tr("It is a problem if they take longer than the limit below"),
            [=](Level copy) { return limit(copy) > 0; },
            [=, this, index = form.part().index](Level& level, bool on) {
                limit(level) = on ? suggestLimit(index) : 0;
            });
        form.addInteger(tr("Within ticks"), tr("The check's limit; 0 for no check"), {0, kMaxWaveTicks, 10},
                        limit);
    }

    /// A tenth more than the wave takes now.
    int suggestLimit(int route) const {
        constexpr int kUnknown = 1000;
        for (const WaveOutcome& outcome : outcomes_.get() != nullptr ? *outcomes_.get() : Outcomes()) {
            if (outcome.plan.route == route && outcome.isThrough())
                return std::min(outcome.lastTick + outcome.lastTick / 10 + 1, kMaxWaveTicks);
        }
        return kUnknown;
    }

    void showOutcomes() {
        constexpr int kMostLines = 4;
        const std::vector<Route>& routes = inspection_.editor.document().level().routes;
        QStringList lines;
        length_ = 0;
        for (const WaveOutcome& outcome : outcomes_.get() != nullptr ? *outcomes_.get() : Outcomes()) {
            length_ = std::max(length_, outcome.lastTick);
            if (outcome.plan.route >= countOf(routes))
                continue;
            QString line =
                tr("%1 %2.").arg(quotedName(itemAt(routes, outcome.plan.route).name), outcome.text());
            if (outcome.isThrough() && outcome.waited > 0) {
                const double each = static_cast<double>(outcome.waited) / outcome.plan.wave.agents;
                line += ' ' + tr("An agent waits %1 ticks on average.").arg(amountText(each, 1));
            }
            lines.insert(outcome.plan.route == inspection_.routeIndex() ? 0 : lines.size(), line);
        }
        if (routes.empty())
            lines = QStringList{tr("Draw a route with the Route tool, and send a wave along it.")};
        else if (lines.isEmpty())
            lines << (outcomes_.error().isEmpty() ? tr("Press play to send a wave along this route.")
                                                  : sentence(outcomes_.error()));
        summary_->setText(lines.mid(0, kMostLines).join('\n'));
        summary_->setEnabled(!outcomes_.looksStale());
        showTime();
    }

    static QString progressText(int tick, int through, int agents) {
        return tr("Tick %1: %2 of %3 through").arg(tick).arg(through).arg(agents);
    }

    void showTime() {
        const WavePlayer::Recording& recording = player_.recording();
        const int tick = static_cast<int>(player_.time());
        const QSignalBlocker quiet(slider_);
        slider_->setRange(0, recording.isDone ? recording.lastTick()
                                              : std::max({length_, recording.lastTick(), tick}));
        slider_->setValue(tick);
        int agents = 0;
        int through = 0;
        for (std::size_t wave = 0; wave < recording.plans.size(); ++wave) {
            agents += recording.plans[wave].wave.agents;
            through += recording.at(tick).counts[wave].through;
        }
        counter_->setText(agents > 0 ? progressText(recording.at(tick).tick, through, agents) : QString());
        inspection_.showsWaves = player_.time() > 0 && through < agents;
        if (std::exchange(showsPause_, player_.isPlaying()) != player_.isPlaying())
            play_->setIcon(themedIcon(showsPause_ ? "pause" : "play"));
        inspection_.editor.canvas().requestFrame();
    }

    Inspection& inspection_;
    bool active_ = false;
    WavePlayer player_;
    LiveResult<Outcomes> outcomes_; ///< Of whole runs on the level as it is, whatever is being played.
    int length_ = 0;                ///< Their last tick.
    QToolButton* play_;
    bool showsPause_ = false;
    QSlider* slider_;
    QLabel* counter_;
    QLabel* summary_;
    QHBoxLayout* body_;
    QPointer<Document> shown_;
    QList<PropertyForm*> forms_;
};

} // namespace

void installWavePanel(Inspection& inspection) {
    auto* panel = new WavePanel(inspection);
    inspection.addPanel({"wave-panel", QObject::tr("Waves"), QObject::tr("Sends crowds along routes.")},
                        {ids::kInspectWaves, QObject::tr("Send Wa&ves"),
                         QObject::tr("Shows or hides the crowds that walk along routes."), "F4", "waves"},
                        DockPlace::Bottom, panel, [panel](bool shown) { panel->setActive(shown); });
    inspection.editor.canvas().addOverlay({Overlay::Depth::Routes, std::bind_front(&WavePanel::paint, panel),
                                           [panel] { return panel->legend(); }});
}

} // namespace waypaint
