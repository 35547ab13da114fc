#pragma once

#include "index/index.h"
#include "navlib/path.h"

#include <optional>

namespace navlib::detail {

/// Remembers the table entries that were unpacked last. Cheapest paths run together as streams do, so most of
/// a new path is made of entries that earlier ones had. It changes no answer.
class EntryCache {
public:
    /// Names an entry: a subdomain's id and two slots.
    using Key = std::uint64_t;

    static Key keyOf(const Subdomain& domain, std::size_t from, std::size_t to) {
        return Key{domain.id} << 32 | from << 16 | to;
    }

    /// Forgets all, unless the index is the same as before.
    void bind(const Index& index);
    void prefetch(Key key) const;

    /// Appends the entry's turning points and gives their cost, if it knows them.
    std::optional<double> recall(Key key, std::vector<Waypoint>& points) const;
    /// It ignores a way that takes a link, or is very long.
    void remember(Key key, std::span<const Waypoint> points, double cost);

private:
    /// Begins a record, whose points follow as `CellKey`s.
    struct Header {
        Key key;
        double cost;
        std::size_t count;
    };

    std::uint64_t hashOf(Key key) const { return key * 0x9E3779B97F4A7C15U >> shift_; }

    std::uint64_t serial_ = 0; ///< The index's.
    int shift_ = 0;
    /// A hash table. A slot holds a record's place, shifted up by a byte, and a further byte of its key's
    /// hash.
    std::vector<std::uint64_t> slots_;
    /// A ring of records. Places count its words from the first ever written, so they never come again.
    TableMemory ring_;
    std::size_t ringWords_ = 0;
    std::uint64_t oldest_ = 1; ///< The place of the first record that still holds.
    std::uint64_t next_ = 1;
};

} // namespace navlib::detail
