#include "analysis/accepting.h"

#include "level/user_error.h"

#include <QObject>

namespace waypaint {

void allowAccepting(Finding& finding, const Level& level, const char* problem, const Id& subject) {
    std::ranges::copy_if(
        level.accepted, std::back_inserter(finding.acceptance),
        [&](const AcceptedProblem& entry) { return entry.subject == subject && entry.name == problem; });
    if (finding.acceptance.empty())
        finding.acceptance = {{problem, subject}};
    else
        finding.outcome = Finding::Outcome::Accepted;
}

void toggleAccepted(Level& level, const Finding& finding) {
    const bool reopens = finding.outcome == Finding::Outcome::Accepted;
    std::unordered_set<Id> subjects{Id()};
    const auto addIds = [&](const auto&... lists) {
        (std::ranges::transform(lists, std::inserter(subjects, subjects.end()),
                                [](const auto& item) { return idOf(item); }),
         ...);
    };
    addIds(level.markers, level.links, level.doors);
    std::unordered_set<Id> reopened;
    for (const AcceptedProblem& entry : finding.acceptance) {
        if (reopens)
            reopened.insert(idOf(entry));
        else
            level.accepted.emplace_back(entry).id = newId();
    }
    std::erase_if(level.accepted, [&](const AcceptedProblem& entry) {
        return reopened.contains(idOf(entry)) || !subjects.contains(entry.subject);
    });
    if (level.accepted.size() > navlib::kMaxObjects)
        throw UserError(
            QObject::tr("A level can accept at most %1 problems.").arg(navlib::kMaxObjects).toStdString());
}

} // namespace waypaint
