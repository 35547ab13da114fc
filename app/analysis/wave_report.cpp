#include "analysis/wave_report.h"

#include "analysis/wording.h"
#include "level/user_error.h"

#include <QObject>

namespace waypaint {
namespace {

void noteFrame(const WaveFrame& frame, std::vector<WaveOutcome>& outcomes) {
    for (std::size_t wave = 0; wave < outcomes.size(); ++wave) {
        WaveOutcome& outcome = outcomes[wave];
        outcome.lastTick = outcome.isThrough() ? outcome.lastTick : frame.tick;
        outcome.count = frame.counts[wave];
        outcome.jam.reset();
    }
    for (const WaveAgent& agent : frame.agents) {
        WaveOutcome& outcome = itemAt(outcomes, agent.wave);
        outcome.waited += agent.isHeldUp() ? 1 : 0;
        if (!agent.through && !outcome.jam)
            outcome.jam = agent.cell;
    }
}

int tickLimitOf(const Route& route) { return route.wave ? route.wave->withinTicks : 0; }

} // namespace

QString WaveOutcome::text() const {
    if (!plan.problem.isEmpty())
        return QObject::tr("cannot be sent: %1").arg(plan.problem);
    if (isThrough())
        return QObject::tr("gets through in %1 ticks").arg(lastTick);
    if (stuck && count.sent == 0)
        return QObject::tr("has no room at its start");
    const QString share = QObject::tr("%1 of %2").arg(count.through).arg(plan.wave.agents);
    return stuck ? QObject::tr("gets stuck with %1 through").arg(share)
                 : QObject::tr("has %1 through after %2 ticks").arg(share).arg(lastTick);
}

std::vector<WaveOutcome> runWaves(const AnalysisContext& context, int mostTicks,
                                  const std::function<void(const WaveFrame&)>& watch) {
    std::vector<WavePlan> plans = planWaves(context.level());
    std::vector<WaveOutcome> outcomes;
    outcomes.reserve(plans.size());
    for (const WavePlan& plan : plans)
        outcomes.push_back({plan});
    if (plans.empty())
        return outcomes;
    context.bakeIndex();
    WaveRun run(context.map(), context.level().lattice(), std::move(plans));
    for (;; run.step()) {
        context.poll();
        noteFrame(run.frame(), outcomes);
        if (watch)
            watch(run.frame());
        if (run.isDone() || run.isStuck() || run.frame().tick >= mostTicks)
            break;
    }
    for (WaveOutcome& outcome : outcomes)
        outcome.stuck = run.isStuck();
    return outcomes;
}

bool hasWaveChecks(const Level& level) { return std::ranges::any_of(level.routes, tickLimitOf); }

std::vector<Finding> checkWaves(const AnalysisContext& context) {
    const std::vector<Route>& routes = context.level().routes;
    std::vector<Finding> findings;
    if (!hasWaveChecks(context.level()))
        return findings;
    const int longest = tickLimitOf(std::ranges::max(routes, {}, tickLimitOf));
    // The run goes on past the limits, so that a failure can say by how much.
    for (const WaveOutcome& outcome : runWaves(context, std::min(2 * longest, kMaxWaveTicks))) {
        const Route& route = itemAt(routes, outcome.plan.route);
        const int limit = tickLimitOf(route);
        if (limit == 0)
            continue;
        const bool holds = outcome.isThrough() && outcome.lastTick <= limit;
        const QString fault = outcome.isThrough()
                                  ? QObject::tr("%1, which is over %2").arg(outcome.text()).arg(limit)
                                  : outcome.text();
        findings.push_back({holds ? Finding::Outcome::Passed : Finding::Outcome::Failed,
                            QObject::tr("wave %1").arg(quotedName(route.name)),
                            QObject::tr("gets through within %1 ticks").arg(limit),
                            holds ? QString() : fault,
                            {Part::Kind::Route, outcome.plan.route},
                            outcome.jam});
    }
    return findings;
}

void countWaiting(const AnalysisContext& context, OverlayData& data) {
    const auto count = [&](const WaveFrame& frame) {
        for (const WaveAgent& agent : frame.agents) {
            float& value = data.values[data.grid.indexOf(agent.cell)];
            value = agent.isHeldUp() ? std::max(value, 0.F) + 1 : value;
        }
    };
    if (runWaves(context, kMaxWaveTicks, count).empty())
        throw UserError(QObject::tr("no route sends a wave").toStdString());
    const auto worst = std::ranges::max_element(data.values);
    data.title = QObject::tr("Ticks waited");
    data.summary =
        *worst == OverlayData::kNone
            ? QObject::tr("No agent had to wait.")
            : QObject::tr("The most is %1 ticks, at %2.")
                  .arg(amountText(*worst),
                       cellText(data.grid.cellOf(static_cast<std::size_t>(worst - data.values.begin()))));
}

} // namespace waypaint
