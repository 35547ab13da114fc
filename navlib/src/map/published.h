#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

namespace navlib::detail {

/// The latest of a series of immutable values, by hazard pointers. Readers and the writer never wait for
/// each other, and readers share no written memory, so they scale with the cores. The writer frees old
/// values, so that no reader pays for that.
template <class T> class Published {
    struct alignas(64) Slot {
        std::atomic<const T*> pinned = nullptr;
        std::atomic<bool> taken = true;
        Slot* next = nullptr;
    };

public:
    /// Holds at most one value. One thread uses it at a time, and the series outlives it.
    class Reader {
    public:
        explicit Reader(const Published& series) : series_(series), slot_(series.takeSlot()) {}
        Reader(const Reader&) = delete;
        Reader& operator=(const Reader&) = delete;
        ~Reader() {
            unpin();
            slot_.taken.store(false, std::memory_order_release);
        }

        /// The latest value, which lives until the next call.
        const T& pin() {
            const T* value = nullptr;
            for (const T* latest = series_.latest_.load(); value != latest; latest = series_.latest_.load())
                slot_.pinned.store(value = latest);
            return *value;
        }
        void unpin() { slot_.pinned.store(nullptr, std::memory_order_release); }

    private:
        const Published& series_;
        Slot& slot_;
    };

    explicit Published(std::shared_ptr<const T> first) : held_{std::move(first)}, latest_(held_[0].get()) {}
    Published(const Published&) = delete;
    Published& operator=(const Published&) = delete;
    ~Published() {
        for (Slot* slot = slots_; slot != nullptr;)
            delete std::exchange(slot, slot->next);
    }

    /// The latest value, for any thread to keep. `T` has `shared_from_this`.
    std::shared_ptr<const T> share() const { return Reader(*this).pin().shared_from_this(); }

    // The rest is for one writer at a time.

    const T& latest() const { return *held_.back(); }
    /// After this, `publish` cannot fail.
    void reserve() { held_.reserve(held_.size() + 1); }

    void publish(std::shared_ptr<const T> value) {
        latest_.store(held_.emplace_back(std::move(value)).get());
        collect();
    }

    /// Frees the old values that no reader holds.
    void collect() {
        std::erase_if(held_, [&](const std::shared_ptr<const T>& value) {
            const Slot* slot = slots_.load();
            while (slot != nullptr && slot->pinned.load() != value.get())
                slot = slot->next;
            return slot == nullptr && value.get() != latest_.load();
        });
    }

private:
    Slot& takeSlot() const {
        for (Slot* slot = slots_.load(); slot != nullptr; slot = slot->next) {
            if (!slot->taken.load(std::memory_order_relaxed) && !slot->taken.exchange(true))
                return *slot;
        }
        auto* slot = new Slot{.next = slots_.load()};
        while (!slots_.compare_exchange_weak(slot->next, slot)) {
        }
        return *slot;
    }

    std::vector<std::shared_ptr<const T>> held_; ///< The latest last.
    std::atomic<const T*> latest_;
    mutable std::atomic<Slot*> slots_ = nullptr;
};

} // namespace navlib::detail
