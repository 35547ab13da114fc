#pragma once

#include <concepts>
#include <ranges>
#include <span>

namespace navlib {

/// A container that is destroyed at the end of the statement which names it.
template <class Range>
concept TemporaryList = std::ranges::range<Range> && !std::ranges::borrowed_range<Range>;

/// A request's view of one of the game's lists. It is a `std::span` that refuses a temporary container,
/// which would be gone before a stored request was used.
template <class T> class ListRef : public std::span<const T> {
public:
    constexpr ListRef() = default;
    constexpr ListRef(const T* first, std::size_t count) : std::span<const T>(first, count) {}
    template <std::ranges::borrowed_range Range>
        requires std::convertible_to<Range, std::span<const T>>
    constexpr ListRef(Range&& list)
        : std::span<const T>(list) {} // NOLINT(bugprone-forwarding-reference-overload)
};

} // namespace navlib

template <class T> inline constexpr bool std::ranges::enable_borrowed_range<navlib::ListRef<T>> = true;
