#pragma once

#include <atomic>
#include <mutex>
#include <stdexcept>
#include <vector>

namespace navlib::detail {

/// A readers-writer lock in which readers share no written memory, so they scale with the cores.
/// Each reader locks a mutex of its own, and a writer locks them all. Lock the gate itself to write.
class Gate {
public:
    /// One thread's way in. The gate outlives it.
    class Reader {
    public:
        explicit Reader(Gate& gate) : gate_(gate) {
            const std::scoped_lock lock(gate_.turn_);
            gate_.readers_.push_back(this);
        }
        Reader(const Reader&) = delete;
        Reader& operator=(const Reader&) = delete;
        ~Reader() {
            const std::scoped_lock lock(gate_.turn_);
            std::erase(gate_.readers_, this);
        }

        void lock() {
            // Queueing behind a waiting writer keeps a busy reader from starving it.
            std::unique_lock queue(gate_.turn_, std::defer_lock);
            if (gate_.writing_.load(std::memory_order_relaxed))
                queue.lock();
            std::unique_lock own(own_);
            gate_.checkWhole();
            own.release();
        }
        void unlock() { own_.unlock(); }

    private:
        friend class Gate;
        Gate& gate_;
        std::mutex own_;
    };

    void lock() {
        turn_.lock();
        writing_.store(true, std::memory_order_relaxed);
        for (Reader* reader : readers_)
            reader->own_.lock();
    }

    void unlock() {
        for (Reader* reader : readers_)
            reader->own_.unlock();
        writing_.store(false, std::memory_order_relaxed);
        turn_.unlock();
    }

    /// A writer says whether what the gate guards is whole. If it leaves it torn, nobody may enter again.
    void setWhole(bool whole) { whole_ = whole; }

    void checkWhole() const {
        if (!whole_)
            throw std::runtime_error("navlib: the map is unusable, since a change to it ran out of memory");
    }

private:
    bool whole_ = true;
    std::mutex turn_; ///< Guards `readers_`; a writer holds it throughout.
    std::vector<Reader*> readers_;
    std::atomic<bool> writing_ = false;
};

} // namespace navlib::detail
