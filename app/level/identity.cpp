#include "level/identity.h"

#include <cstdint>
#include <mutex>
#include <random>

namespace waypaint {
namespace {

class IdSeries {
public:
    Id next() {
        const std::scoped_lock lock(mutex_);
        if (name_.empty())
            choose();
        return name_ + '.' + std::to_string(++count_);
    }

    void end() {
        const std::scoped_lock lock(mutex_);
        name_.clear();
    }

private:
    void choose() {
        constexpr std::string_view kLetters = "0123456789abcdefghjkmnpqrstvwxyz";
        slot_ = (slot_ + 1) % kIdSlots;
        count_ = 0;
        name_.resize(8);
        do {
            for (char& letter : name_)
                letter = kLetters[random_() % kLetters.size()];
        } while (slotOf(name_) != slot_);
    }

    std::mutex mutex_;
    std::mt19937_64 random_{std::uint64_t{std::random_device()()} << 32 | std::random_device()()};
    int slot_ = static_cast<int>(random_() % kIdSlots);
    std::string name_;
    std::uint64_t count_ = 0;
};

IdSeries& idSeries() {
    static IdSeries series;
    return series;
}

} // namespace

Id newId() { return idSeries().next(); }

void startIdSeries() { idSeries().end(); }

int slotOf(std::string_view id) {
    // In base 10, so that ids that end in a number count through the slots, and modulo a prime, so that
    // every letter counts.
    constexpr int kPrime = 65521;
    int sum = 0;
    for (const char letter : id.substr(0, id.find('.')))
        sum = (sum * 10 + static_cast<unsigned char>(letter)) % kPrime;
    return sum % kIdSlots;
}

} // namespace waypaint
