#include "scheduler/job.h"
#include "support/test.h"

#include <array>
#include <atomic>
#include <future>
#include <numeric>
#include <random>

using namespace waypaint;
using namespace std::chrono_literals;

class SchedulerTest : public QObject {
    Q_OBJECT

    /// Until no task and no callback is left that is due.
    static void drain(Scheduler& scheduler) {
        scheduler.waitUntilIdle();
        while (scheduler.runCallback())
            scheduler.waitUntilIdle();
    }

private slots:
    void aStrandKeepsItsOrderAndNeedsNoLock() {
        Scheduler scheduler(4, [] {});
        const std::array strands{std::make_shared<Strand>(), std::make_shared<Strand>()};
        std::array<std::vector<int>, 2> seen;
        std::vector<int> expected(300);
        std::iota(expected.begin(), expected.end(), 0);
        for (const int number : expected) {
            for (std::size_t each = 0; each < strands.size(); ++each)
                scheduler.submit({}, [&, each, number] { seen[each].push_back(number); }, {strands[each]});
        }
        scheduler.waitUntilIdle();
        QVERIFY(seen[0] == expected && seen[1] == expected);
    }

    void aBusyStrandHoldsUpNothingElse() {
        Scheduler scheduler(2, [] {});
        const auto strand = std::make_shared<Strand>();
        std::promise<void> otherRan; // With MinGW's GCC 12, a std::latch can miss its signal.
        bool followed = false;
        scheduler.submit({}, [&] { otherRan.get_future().wait(); }, {strand});
        scheduler.submit({}, [&] { followed = true; }, {strand});
        scheduler.submit({}, [&] { otherRan.set_value(); }, {.delay = 2ms});
        scheduler.waitUntilIdle();
        QVERIFY(followed);
    }

    void delaysPassByTheClockThatIsSet() {
        Scheduler scheduler(2, [] {});
        scheduler.setClockRunning(false);
        const Scheduler::TimePoint start = scheduler.now();
        const auto strand = std::make_shared<Strand>();
        std::string order;
        scheduler.submit({}, [&] { order += 'b'; }, {strand, 2h});
        scheduler.submit({}, [&] { order += 'a'; }, {strand, 1h});
        scheduler.advanceClock(1h - 1ms);
        scheduler.waitUntilIdle();
        QCOMPARE(order, "");
        scheduler.advanceClock(1h + 1ms);
        scheduler.waitUntilIdle();
        QCOMPARE(order, "ab");
        QVERIFY(scheduler.now() == start + 2h);
        scheduler.setClockRunning(true);
        QVERIFY(scheduler.now() >= start + 2h);
    }

    void aStoppedTaskIsFreedWithoutRunning() {
        Scheduler scheduler(1, [] {});
        std::stop_source stop;
        const auto runs = std::make_shared<int>(0);
        scheduler.submit(stop.get_token(), [runs] { ++*runs; }, {.delay = 1h});
        scheduler.post(stop.get_token(), [runs] { ++*runs; });
        stop.request_stop();
        drain(scheduler);
        QCOMPARE(*runs, 0);
        QCOMPARE(runs.use_count(), 1);
    }

    void aResultComesOnceAndOnTheMainThread() {
        std::atomic<int> wakes = 0;
        Scheduler scheduler(2, [&] { ++wakes; });
        Job job(scheduler);
        std::vector<bool> onMain;
        const auto isMain = [main = std::this_thread::get_id()] {
            return std::this_thread::get_id() == main;
        };
        for (const bool impatient : {false, true}) {
            onMain.clear();
            job.start([&](const std::stop_token&) { return isMain(); },
                      [&](bool worked) { onMain.insert(onMain.end(), {worked, isMain()}); });
            QVERIFY(job.isPending());
            if (impatient) {
                job.finish();
                QVERIFY(!job.isPending());
            }
            drain(scheduler);
            QVERIFY(onMain == (std::vector{false, true}));
        }
        QCOMPARE(wakes.load(), 2);
    }

    void runningWorkHearsThatItsJobIsGone() {
        Scheduler scheduler(2, [] {});
        std::promise<void> begun;
        bool delivered = false;
        auto job = std::make_unique<Job>(scheduler);
        const auto work = [&](const std::stop_token& stop) {
            begun.set_value();
            while (!stop.stop_requested())
                std::this_thread::yield();
            return true;
        };
        job->start(work, [&](bool) { delivered = true; });
        begun.get_future().wait();
        job.reset();
        drain(scheduler);
        QVERIFY(!delivered);
    }

    void whatWorkThrowsReachesTheMainThread() {
        Scheduler scheduler(1, [] {});
        Job job(scheduler);
        job.start([](const std::stop_token&) -> int { throw std::bad_alloc(); }, [](int) {});
        scheduler.waitUntilIdle();
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc, job.finish());
        QVERIFY(!job.isPending());
    }

    void underRandomUseOnlyTheLatestResultArrives() {
        QVERIFY(rc::check([](unsigned seed) {
            std::mt19937 random(seed);
            Scheduler scheduler(3, [] {});
            scheduler.setClockRunning(false);
            const auto strand = std::make_shared<Strand>();
            const auto shared = std::make_shared<int>(0); // Guarded by the strand alone.
            std::array<std::optional<Job>, 3> jobs;
            std::array<int, 3> awaited{};
            int wrong = 0;
            for (int step = 1; step <= 60; ++step) {
                const std::size_t slot = random() % jobs.size();
                const auto done = [&, slot](int result) {
                    wrong += std::exchange(awaited[slot], 0) != result ? 1 : 0;
                };
                const auto work = [shared, step](const std::stop_token&) { return *shared = step; };
                switch (random() % 5) {
                case 0:
                    jobs[slot].reset();
                    awaited[slot] = 0;
                    break;
                case 1:
                    scheduler.advanceClock(1ms);
                    break;
                case 2:
                    scheduler.runCallback();
                    break;
                default:
                    awaited[slot] = step;
                    (jobs[slot] ? *jobs[slot] : jobs[slot].emplace(scheduler))
                        .start(work, done, {strand, std::chrono::milliseconds(random() % 2)});
                }
            }
            scheduler.advanceClock(1ms);
            drain(scheduler);
            RC_ASSERT(wrong == 0 && std::ranges::count(awaited, 0) == 3);
        }));
    }
};
WAYPAINT_TEST(SchedulerTest)
#include "scheduler_test.moc"
