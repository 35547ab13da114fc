#include "data/validate.h"
#include "nav_generated.h"
#include "navlib/nav_file.h"

#include <cstring>
#include <fstream>

namespace navlib {
namespace {

constexpr std::size_t kHeaderBytes = 12; // Size prefix, root offset, identifier.
constexpr std::size_t kChecksumBytes = 8;
constexpr std::size_t kFileAlignment = 8;

Error damaged(const std::string& cause) { return {ErrorCode::Damaged, "the nav file is damaged: " + cause}; }

template <class T> T scalarAt(std::span<const std::byte> bytes, std::size_t offset) {
    T value{};
    std::memcpy(&value, &bytes[offset], sizeof value);
    return flatbuffers::EndianScalar(value);
}

/// Checks what the first bytes say against the whole size.
Result<> checkHeader(std::span<const std::byte> header, std::uintmax_t size) {
    if (header.size() < kHeaderBytes)
        return Error{ErrorCode::Damaged, "this is not a nav file, or it is cut off: it has only " +
                                             std::to_string(size) + " bytes"};
    if (!flatbuffers::BufferHasIdentifier(header.data(), file::NavIdentifier(), true))
        return Error{ErrorCode::Damaged, "this is not a nav file"};
    const std::uintmax_t expected = std::uintmax_t{scalarAt<std::uint32_t>(header, 0)} + 4 + kChecksumBytes;
    const std::string sizes = std::to_string(size) + " bytes instead of " + std::to_string(expected);
    if (size < expected)
        return Error{ErrorCode::Damaged, "the nav file is cut off: it has " + sizes};
    if (size > expected || size >= FLATBUFFERS_MAX_BUFFER_SIZE)
        return damaged("it has " + sizes);
    return {};
}

/// Copies a verified buffer into a world.
class Unpacker {
public:
    explicit Unpacker(std::size_t fileSize) : allowance_(fileSize) {}

    Result<World> unpack(const file::Nav& nav) {
        World world{.grid = {.width = nav.width(),
                             .height = nav.height(),
                             .cellSize = get(*nav.cell_size()),
                             .origin = get(*nav.origin()),
                             .floors = nav.floors(),
                             .shape = static_cast<Shape>(nav.shape()),
                             .projection = static_cast<Projection>(nav.projection()),
                             .yUp = nav.y_up(),
                             .hexSide = nav.hex_side()}};
        NAVLIB_TRY(checkSize(world.grid, nav.layers()->size()));
        if (nav.walls() != nullptr) {
            if (nav.walls()->size() != (world.grid.cellCount() + 7) / 8)
                return damaged("its walls do not match its size");
            const std::uint8_t* bits = nav.walls()->data();
            world.walls.resize(world.grid.cellCount());
            for (std::size_t i = 0; i < world.walls.size(); ++i)
                world.walls[i] = (bits[i / 8] >> (i % 8)) & 1;
        }
        world.sourceHash = nav.source_hash();
        world.metric = static_cast<Metric>(nav.metric());
        world.diagonal = nav.diagonal();
        world.pay = static_cast<Pay>(nav.pay());
        world.thinWalls = plane(nav.thin_walls());
        world.terrain = plane(nav.terrain());
        world.exits = plane(nav.exits());
        world.terrains = list<Terrain>(*nav.terrains());
        world.layers = list<CostLayer>(*nav.layers());
        world.profiles = list<Profile>(*nav.profiles());
        world.markers = list<Marker>(*nav.markers());
        world.links = list<Link>(*nav.links());
        world.doors = list<Door>(*nav.doors());
        world.zones = optionalList<Zone>(nav.zones());
        world.patrols = optionalList<Patrol>(nav.patrols());
        world.fixedCosts = numbers(nav.dense_fixed_costs());
        for (const auto& [index, cost] : values<std::size_t>(*nav.fixed_costs())) {
            if (index >= world.grid.cellCount())
                return damaged("a fixed cell cost lies outside the grid");
            world.fixedCosts.resize(world.grid.cellCount());
            world.fixedCosts[index] = cost == 0 ? kMinCellCost : cost;
        }
        world.baseCosts = numbers(nav.base_costs());
        if (overdrawn_)
            return damaged("its parts overlap");
        if (const Result<> valid = validate(world); !valid)
            return damaged(valid.error().message);
        return world;
    }

private:
    // FlatBuffers lets many offsets point at the same bytes, so a small file could unpack into
    // gigabytes. A sound one never holds more than its own size.
    bool spend(std::size_t bytes) {
        overdrawn_ = overdrawn_ || bytes > allowance_;
        allowance_ -= overdrawn_ ? 0 : bytes;
        return !overdrawn_;
    }

    std::string text(const flatbuffers::String* string) { return spend(string->size()) ? string->str() : ""; }

    BytePlane plane(const flatbuffers::Vector<std::uint8_t>* bytes) {
        if (bytes == nullptr || !spend(bytes->size()))
            return {};
        return {bytes->data(), bytes->data() + bytes->size()};
    }

    std::vector<double> numbers(const file::Numbers* stored) {
        if (stored == nullptr || !spend(stored->values()->size() * sizeof(double)))
            return {};
        std::vector<double> values(stored->values()->size());
        const auto bytes = std::as_bytes(std::span(stored->values()->Data(), values.size() * sizeof(double)));
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = scalarAt<double>(bytes, i * sizeof(double));
        if (stored->choices() == nullptr || stored->choices()->size() == 0 ||
            !spend(stored->choices()->size()))
            return values;
        const std::span choices(stored->choices()->data(), stored->choices()->size());
        values.resize(256, -1); // `validate` refuses a cell that chooses one of these.
        std::vector<double> chosen(choices.size());
        std::ranges::transform(choices, chosen.begin(), [&](std::uint8_t choice) { return values[choice]; });
        return chosen;
    }

    /// The verifier checks that a vector lies in the buffer, but not that its items are aligned.
    template <class Index>
    std::map<Index, double> values(const flatbuffers::Vector<const file::IndexedValue*>& items) {
        std::map<Index, double> result;
        for (std::size_t i = 0; i < items.size() && spend(sizeof(file::IndexedValue)); ++i) {
            file::IndexedValue item;
            std::memcpy(static_cast<void*>(&item), items.Data() + i * sizeof item, sizeof item);
            result[static_cast<Index>(item.index())] = item.value();
        }
        return result;
    }

    template <class Item, class Stored> std::vector<Item> list(const Stored& items) {
        std::vector<Item> result;
        for (flatbuffers::uoffset_t i = 0; i < items.size() && spend(sizeof(flatbuffers::uoffset_t)); ++i)
            result.push_back(get(*items.Get(i)));
        return result;
    }

    template <class Item, class Stored> std::vector<Item> optionalList(const Stored* items) {
        return items != nullptr ? list<Item>(*items) : std::vector<Item>();
    }

    static Cell get(const file::Cell& cell, int floor = 0) { return {cell.x(), cell.y(), floor}; }
    static Edge get(const file::Edge& edge) {
        return {{edge.x(), edge.y(), edge.floor()}, static_cast<Direction>(edge.side())};
    }
    static Point get(const file::Point& point) { return {point.x(), point.y()}; }
    Terrain get(const file::Terrain& terrain) { return {text(terrain.name()), terrain.cost()}; }
    CostLayer get(const file::Layer& layer) {
        return {text(layer.name()), layer.weight(), plane(layer.values())};
    }
    Marker get(const file::Marker& marker) {
        return {text(marker.name()), text(marker.tag()), get(*marker.cell(), marker.floor()),
                properties(marker)};
    }

    template <class Stored> Properties properties(const Stored& owner) {
        const auto pairs = optionalList<std::pair<std::string, std::string>>(owner.properties());
        return {pairs.begin(), pairs.end()};
    }
    std::pair<std::string, std::string> get(const file::Property& property) {
        return {text(property.key()), text(property.value())};
    }

    std::vector<Cell> cells(const flatbuffers::Vector<const file::Cell*>& stored,
                            const flatbuffers::Vector<std::uint8_t>* storedFloors) {
        std::vector<Cell> result = list<Cell>(stored);
        const BytePlane floors = plane(storedFloors);
        for (std::size_t i = 0; i < result.size() && !floors.empty(); ++i)
            result[i].floor = i < floors.size() ? floors[i] : -1; // Which `validate` refuses.
        return result;
    }

    Door get(const file::Door& door) {
        return {text(door.name()), cells(*door.cells(), door.floors()),
                door.open(),       optionalList<Edge>(door.edges()),
                door.profiles(),   properties(door)};
    }

    Zone get(const file::Zone& zone) {
        return {text(zone.name()), text(zone.tag()), cells(*zone.cells(), zone.floors()), properties(zone)};
    }

    Patrol get(const file::Patrol& patrol) {
        return {text(patrol.name()), cells(*patrol.waypoints(), patrol.floors()), patrol.looped()};
    }

    Link get(const file::Link& link) {
        return {text(link.name()),
                get(*link.from(), link.from_floor()),
                get(*link.to(), link.to_floor()),
                link.cost(),
                link.profiles(),
                properties(link)};
    }

    Profile get(const file::Profile& profile) {
        return {.name = text(profile.name()),
                .size = profile.size(),
                .moves = static_cast<Moves>(profile.moves()),
                .corners = static_cast<Corners>(profile.corners()),
                .turnCost = profile.turn_cost(),
                .terrainCosts = values<int>(*profile.terrain_costs()),
                .layerWeights = values<int>(*profile.layer_weights()),
                .wallCost = profile.wall_cost(),
                .wallRange = profile.wall_range()};
    }

    std::size_t allowance_;
    bool overdrawn_ = false;
};

Result<World> decodeAligned(std::span<const std::byte> body) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(body.data());
    if (!flatbuffers::Verifier(data, body.size()).VerifySizePrefixedBuffer<file::Preamble>(nullptr))
        return damaged("it has no version");
    if (const std::uint32_t version = flatbuffers::GetSizePrefixedRoot<file::Preamble>(data)->version();
        version > kNavVersion) {
        return Error{ErrorCode::NewerVersion, "the nav file has version " + std::to_string(version) +
                                                  ", newer than the " + std::to_string(kNavVersion) +
                                                  " that this navlib reads; update navlib"};
    }
    flatbuffers::Verifier verifier(data, body.size());
    if (!file::VerifySizePrefixedNavBuffer(verifier) || file::GetSizePrefixedNav(data)->version() == 0)
        return damaged("its structure is not valid");
    return Unpacker(body.size()).unpack(*file::GetSizePrefixedNav(data));
}

Result<World> readFile(const std::filesystem::path& path) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    if (failure)
        return Error{ErrorCode::Io, "cannot read it: " + failure.message()};
    std::ifstream in(path, std::ios::binary);
    std::vector<std::byte> bytes;
    const auto readUpTo = [&](std::uintmax_t end) -> Result<> {
        const std::size_t begin = bytes.size();
        bytes.resize(static_cast<std::size_t>(end));
        if (in.read(reinterpret_cast<char*>(bytes.data() + begin), static_cast<std::streamsize>(end - begin)))
            return {};
        return Error{ErrorCode::Io, "cannot read it: " + std::generic_category().message(errno)};
    };
    // The header first, so that a huge file of another kind is refused at once.
    NAVLIB_TRY(readUpTo(std::min<std::uintmax_t>(size, kHeaderBytes)));
    NAVLIB_TRY(checkHeader(bytes, size));
    NAVLIB_TRY(readUpTo(size));
    return decodeNav(bytes);
}

} // namespace

Result<World> decodeNav(std::span<const std::byte> bytes) {
    NAVLIB_TRY(checkHeader(bytes, bytes.size()));
    const auto body = bytes.first(bytes.size() - kChecksumBytes);
    if (hashBytes(body) != scalarAt<std::uint64_t>(bytes, body.size()))
        return damaged("its checksum does not match");
    if (reinterpret_cast<std::uintptr_t>(body.data()) % kFileAlignment == 0)
        return decodeAligned(body);
    return decodeAligned(std::vector(body.begin(), body.end()));
}

Result<World> readNav(const std::filesystem::path& path) {
    Result<World> world = readFile(path);
    if (world)
        return world;
    const std::u8string name = path.u8string();
    return Error{world.error().code, std::string(name.begin(), name.end()) + ": " + world.error().message};
}

} // namespace navlib
