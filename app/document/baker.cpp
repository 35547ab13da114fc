#include "document/baker.h"

#include "document/background.h"
#include "document/bake_thread.h"
#include "level/parts.h"

#include <QThreadPool>

namespace waypaint {

Baker::Baker() : thread_(std::make_shared<BakeThread>()) {
    const auto hear = [this](auto signal, const auto& handle) {
        connect(thread_.get(), signal, this, handle, Qt::QueuedConnection);
    };
    hear(&BakeThread::answered, [this](const std::shared_ptr<const BakeResults>& results) {
        results_ = results;
        complete_ = results->isComplete();
        memory_ = results->memory;
        bakeProgress_.reset();
        emit resultsChanged();
    });
    hear(&BakeThread::indexed, [this](const navlib::MemoryUse& memory) {
        memory_ = memory;
        emit resultsChanged();
    });
    hear(&BakeThread::bakeProgressed, [this](std::optional<double> share) {
        bakeProgress_ = share;
        emit progressChanged();
    });
    hear(&BakeThread::indexProgressed, [this](std::optional<double> share) {
        indexProgress_ = share;
        emit progressChanged();
    });
    hear(&BakeThread::posted, [](const std::function<void()>& call) { call(); });
}

Baker::~Baker() {
    thread_->disconnect();
    thread_->stop();
    // Ending a long job and freeing a large map take a while, and whoever closes the level need not wait.
    backgroundPool()->start([last = std::move(thread_)]() mutable { last.reset(); });
}

void Baker::setLevel(const Level& level, std::uint64_t revision, int firstRoute) {
    revision_ = revision;
    thread_->setLevel(level, revision, firstRoute);
}

const RouteResult* Baker::currentAnswer(int route) const {
    const bool known = results_->revision == revision_ && route < countOf(results_->states) &&
                       itemAt(results_->states, route) == BakeResults::State::Current;
    return known ? &itemAt(results_->answers, route) : nullptr;
}

void Baker::withdraw(const QObject* owner) {
    std::erase_if(tickets_, [owner](const Ticket& ticket) {
        *ticket.withdrawn = !ticket.owner || ticket.owner == owner;
        return ticket.withdrawn->load();
    });
}

void Baker::enqueue(QObject* owner, Task task) {
    withdraw(owner);
    const Ticket ticket = tickets_.emplace_back(Ticket{owner, std::make_shared<std::atomic<bool>>()});
    const auto deliver = [this, ticket, asked = revision_](const std::function<void()>& done) {
        if (ticket.owner && !*ticket.withdrawn && revision_ == asked)
            done();
    };
    thread_->enqueue([deliver, work = std::move(task), withdrawn = ticket.withdrawn,
                      thread = thread_.get()](const Level& level, const navlib::NavMap& map,
                                              const std::function<bool()>& outdated) {
        const auto abandoned = [&] { return outdated() || *withdrawn; };
        try {
            if (!abandoned())
                emit thread->posted([deliver, done = work({level, map, abandoned})] { deliver(done); });
        } catch (const std::exception& error) {
            qWarning("A background job failed: %s", error.what());
        }
    });
}

} // namespace waypaint
