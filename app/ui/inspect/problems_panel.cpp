#include "analysis/accepting.h"
#include "analysis/level_checks.h"
#include "analysis/route_checks.h"
#include "analysis/wave_report.h"
#include "render/inspect_marks.h"
#include "ui/canvas/canvas.h"
#include "ui/inspect/inspection.h"
#include "ui/inspect/live_result.h"
#include "ui/look/controls.h"
#include "ui/routes/route_answers.h"
#include "ui/routes/route_form.h"

#include <QtWidgets>

#include <deque>

namespace waypaint {
namespace {

using Findings = std::vector<Finding>;

constexpr QColor kProblemColour{0xFF, 0x45, 0x3A};
constexpr int kMostProblemRows = 500;

/// The routes' checks and the built-in ones. They run while the panel is hidden too, for the count on its
/// tab.
class ProblemsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ProblemsPanel)

public:
    explicit ProblemsPanel(Editor& editor)
        : editor_(editor),
          list_(described(new QListWidget, tr("Problems"), tr("Click a problem to go to its place"))),
          summary_(plainLabel(tr("Checks' summary"))),
          accept_(new QPushButton) {
        wrapRows(*list_);
        summary_->setObjectName("note");
        summary_->setContentsMargins(10, 4, 10, 4);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(list_);
        column->addWidget(accept_);
        column->addWidget(summary_);
        offerAccepting();
        accept_->setFocusPolicy(Qt::TabFocus);
        connect(accept_, &QPushButton::clicked, this, &ProblemsPanel::toggleChosen);
        connect(list_, &QListWidget::currentRowChanged, this, &ProblemsPanel::offerAccepting);
        // Gathering all signals of one turn of the event loop keeps a drag from listing everything thrice.
        soon_.setSingleShot(true);
        connect(&soon_, &QTimer::timeout, this, &ProblemsPanel::refresh);
        const auto schedule = [this] { soon_.start(0); };
        for (const BuiltInCheck& check : builtInChecks()) {
            LiveResult<Findings>& job = builtIn_.emplace_back(editor, [run = check.run] { return run; });
            if (check.haveSameFindings) {
                job.runApart();
                job.keepWhile(check.haveSameFindings);
            }
            connect(&job, &LiveJob::changed, this, schedule);
            connect(&editor.workspace(), &Workspace::sourceTouched, &job, &LiveJob::restart);
        }
        connect(&editor.workspace(), &Workspace::switched, this, [this] { routes_.clear(); });
        connect(&editor.workspace(), &Workspace::changed, this, schedule);
        connect(&editor.workspace(), &Workspace::resultsChanged, this, schedule);
        connect(list_, &QListWidget::clicked, this, &ProblemsPanel::goTo);
        connect(list_, &QListWidget::activated, this, &ProblemsPanel::goTo);
        connect(list_, &QListWidget::currentRowChanged, &editor.canvas(), &Canvas::requestFrame);
    }

    void setActive(bool active) {
        active_ = active;
        refresh();
        editor_.canvas().requestFrame();
    }

    void paint(QPainter& painter, const Viewport& view) const {
        const int row = list_->currentRow();
        if (!active_ || row < 0 || !list_->item(row)->flags().testFlag(Qt::ItemIsEnabled))
            return;
        const Finding& problem = itemAt(listed_, row);
        if (problem.area.contains(view.floor))
            paintRegion(painter, view, problem.area.at(view.floor), QColor(0xFF, 0x45, 0x3A, 110),
                        kProblemColour);
        painter.setRenderHint(QPainter::Antialiasing);
        if (problem.cell)
            paintRing(painter, view, *problem.cell, kProblemColour);
    }

private:
    struct Source {
        const Findings* findings;
        bool current;
    };

    /// Lets the list of routes, the canvas and an export show those too.
    void shareRouteFailures() {
        OpenLevel& open = editor_.workspace().current();
        const std::uint64_t revision = open.document.revision();
        if (open.builtInFailures.second == revision || !hasWaveChecks(open.document.level()) ||
            !std::ranges::all_of(builtIn_, &LiveJob::isCurrent))
            return;
        open.builtInFailures = {{}, revision};
        for (const LiveResult<Findings>& job : builtIn_) {
            for (const Finding& finding : job.get() != nullptr ? *job.get() : std::span<const Finding>()) {
                if (finding.part.kind == Part::Kind::Route && finding.outcome == Finding::Outcome::Failed)
                    open.builtInFailures.first.push_back(finding);
            }
        }
        emit editor_.workspace().resultsChanged();
    }

    void refresh() {
        shareRouteFailures();
        const Document& document = editor_.document();
        const BakeResults& results = document.baker().results();
        if (document.baker().isCurrent())
            routes_ = results.error.isEmpty() ? checkRoutes(document.level(), results.answers) : Findings();
        std::vector<Source> sources{{&routes_, canJudgeRoutes(document)}};
        for (const LiveResult<Findings>& job : builtIn_)
            sources.push_back({job.get(), !job.looksStale()});
        std::map<Finding::Outcome, int> counts;
        std::map<Finding::Outcome, std::vector<std::pair<const Finding*, bool>>> byOutcome;
        for (const auto& [findings, current] : sources) {
            for (const Finding& finding : findings != nullptr ? *findings : std::span<const Finding>()) {
                ++counts[finding.outcome];
                if (finding.outcome != Finding::Outcome::Passed)
                    byOutcome[finding.outcome].emplace_back(&finding, current);
            }
        }
        std::vector<std::pair<const Finding*, bool>> rows;
        for (const auto& [outcome, some] : byOutcome)
            rows.insert(rows.end(), some.begin(), some.end());
        const int open = counts[Finding::Outcome::Failed] + counts[Finding::Outcome::Warning];
        const QString title = open == 0 ? tr("Problems") : tr("Problems (%1)").arg(open);
        if (parentWidget()->windowTitle() != title)
            parentWidget()->setWindowTitle(title);
        if (!active_)
            return;

        rows.resize(std::min<std::size_t>(rows.size(), kMostProblemRows));
        showRows(rows);
        if (!results.error.isEmpty())
            summary_->setText(tr("The level cannot be baked."));
        else if (!std::ranges::all_of(sources, &Source::current))
            summary_->setText(tr("Checking…"));
        else
            summary_->setText(tr("Passed: %1   Failed: %2   Warnings: %3")
                                  .arg(counts[Finding::Outcome::Passed])
                                  .arg(counts[Finding::Outcome::Failed])
                                  .arg(counts[Finding::Outcome::Warning]));
    }

    /// Rows that are being checked again are greyed.
    void showRows(const std::vector<std::pair<const Finding*, bool>>& rows) {
        const auto identity = [](const Finding& finding) { return finding.subject + finding.check; };
        const QString chosen =
            list_->currentRow() >= 0 ? identity(itemAt(listed_, list_->currentRow())) : QString();
        while (list_->count() > countOf(rows))
            delete list_->takeItem(list_->count() - 1);
        listed_.clear();
        int chosenRow = -1;
        bool isRewritten = false;
        for (const auto& [finding, current] : rows) {
            const int row = countOf(listed_);
            QListWidgetItem* item = row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
            const QString text = finding->outcome == Finding::Outcome::Accepted
                                     ? tr("Accepted: %1").arg(finding->text())
                                     : sentence(finding->text());
            if (item->text() != text) {
                item->setText(text);
                item->setIcon(outcomeIcon(finding->outcome));
                isRewritten = true;
            }
            item->setFlags(item->flags().setFlag(Qt::ItemIsEnabled, current));
            chosenRow = chosenRow < 0 && identity(*finding) == chosen ? row : chosenRow;
            listed_.push_back(*finding);
        }
        if (isRewritten)
            list_->doItemsLayout();
        if (list_->currentRow() != chosenRow)
            list_->setCurrentRow(chosenRow);
        offerAccepting();
    }

    /// Null unless the chosen row is current, and can be accepted or reopened.
    const Finding* chosenToAccept() const {
        const int row = list_->currentRow();
        const bool isCurrent =
            row >= 0 && row < countOf(listed_) && list_->item(row)->flags().testFlag(Qt::ItemIsEnabled);
        return isCurrent && !itemAt(listed_, row).acceptance.empty() ? &itemAt(listed_, row) : nullptr;
    }

    void offerAccepting() {
        const Finding* chosen = chosenToAccept();
        const bool reopens = chosen != nullptr && chosen->outcome == Finding::Outcome::Accepted;
        accept_->setText(reopens ? tr("Reopen") : tr("Accept"));
        described(accept_, accept_->text(),
                  reopens ? tr("Counts this as a problem again.")
                          : tr("Says that the chosen problem is meant, so that it fails no check."));
        accept_->setEnabled(chosen != nullptr);
        accept_->setVisible(
            std::ranges::any_of(listed_, [](const Finding& each) { return !each.acceptance.empty(); }));
    }

    void toggleChosen() {
        const Finding* chosen = chosenToAccept();
        if (chosen == nullptr)
            return;
        const Finding problem = *chosen;
        list_->setCurrentRow(-1); // The row is out of date until the checks have run again.
        editor_.document().edit(problem.outcome == Finding::Outcome::Accepted ? tr("Reopen Problem")
                                                                              : tr("Accept Problem"),
                                [problem](Level& level) { toggleAccepted(level, problem); });
    }

    void goTo(const QModelIndex& index) {
        const Finding problem = itemAt(listed_, index.row());
        if (problem.part.kind != Part::Kind::Level && exists(editor_.document().level(), problem.part))
            editor_.document().setFocus(problem.part);
        if (problem.cell)
            editor_.canvas().reveal(*problem.cell);
        if (problem.lacksPath)
            editor_.showPanel(ids::kWhyPanel);
    }

    Editor& editor_;
    QListWidget* list_;
    QLabel* summary_;
    QPushButton* accept_;
    bool active_ = false;
    QTimer soon_;
    Findings routes_;
    Findings listed_; ///< One for each row.
    std::deque<LiveResult<Findings>> builtIn_;
};

} // namespace

void installProblemsPanel(Inspection& inspection) {
    auto* panel = new ProblemsPanel(inspection.editor);
    inspection.addPanel(
        {"problems-panel", QObject::tr("Problems"), QObject::tr("Lists the checks that fail.")},
        {"inspect-problems", QObject::tr("Show &Problems"),
         QObject::tr("Brings the list of failing checks forward."), "F8"},
        DockPlace::RightMiddle, panel, [panel](bool shown) { panel->setActive(shown); });
    inspection.editor.menu(Menu::Inspect).addSeparator();
    inspection.editor.canvas().addOverlay(
        {Overlay::Depth::Routes, std::bind_front(&ProblemsPanel::paint, panel)});
}

} // namespace waypaint
