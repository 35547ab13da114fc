#include "formats/level_file/part_lists.h"

#include "formats/level_file/plane_json.h"

#include <QJsonArray>
#include <QObject>

#include <unordered_map>

namespace waypaint {

void writePartLines(LineWriter& out, const char* key, std::vector<PartLine> lines, int slotCount,
                    const Level& level) {
    const auto slotOfLine = [=](const PartLine& line) { return slotOf(line.id) % slotCount; };
    std::ranges::sort(lines, {}, [&](const PartLine& line) {
        return std::tuple(slotOfLine(line), std::string_view(line.id), line.kind);
    });
    out.openList(key);
    auto line = lines.begin();
    for (int slot = 0; slot < slotCount; ++slot) {
        for (; line != lines.end() && slotOfLine(*line) == slot; ++line) {
            if (line->layer == nullptr) {
                out.item(line->json);
            } else {
                out.openObjectIn(line->json, "values");
                out.gap();
                writeLayerRows(out, *line->layer, level);
                out.close();
            }
            out.gap();
        }
        out.item(slot);
    }
    out.close();
}

std::vector<JsonIn> partsIn(const JsonIn& list, int limit) {
    const QJsonArray array = list.raw().toArray();
    const auto count =
        std::count_if(array.begin(), array.end(), [](const auto& item) { return !item.isDouble(); });
    if (count > limit || array.size() > limit + kIdSlots)
        list.fail(QObject::tr("%1 are more than the limit of %2")
                      .arg(count > limit ? count : array.size())
                      .arg(limit));
    std::vector<JsonIn> parts = list.items();
    std::erase_if(parts, [](const JsonIn& item) { return item.raw().isDouble(); });
    return parts;
}

std::vector<JsonIn> inOrder(std::vector<JsonIn> parts) {
    std::unordered_map<Id, std::size_t> indexes;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const JsonIn id = parts[i]["id"];
        if (id && !indexes.emplace(id.text(), i).second)
            id.fail(
                QObject::tr("two parts have the id '%1'; delete one of them, or its id").arg(id.string()));
    }
    // After a merge, several parts may follow one, or follow one that is gone, or each other.
    enum class Start : std::uint8_t { First, Alone, Orphan, Follower };
    std::vector<std::vector<std::size_t>> followers(parts.size());
    std::vector<std::pair<Start, std::size_t>> starts;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const JsonIn after = parts[i]["after"];
        const auto leader = after ? indexes.find(after.text()) : indexes.end();
        if (leader != indexes.end()) {
            followers[leader->second].push_back(i);
            starts.emplace_back(Start::Follower, i);
        } else if (after) {
            starts.emplace_back(Start::Orphan, i);
        } else {
            starts.emplace_back(parts[i]["id"] ? Start::First : Start::Alone, i);
        }
    }
    std::ranges::sort(starts, std::greater());
    std::vector<std::size_t> stack;
    std::ranges::transform(starts, std::back_inserter(stack), [](auto start) { return start.second; });
    std::vector<bool> placed(parts.size());
    std::vector<JsonIn> ordered;
    while (!stack.empty()) {
        const std::size_t next = stack.back();
        stack.pop_back();
        if (placed[next])
            continue;
        placed[next] = true;
        ordered.push_back(std::move(parts[next]));
        stack.insert(stack.end(), followers[next].rbegin(), followers[next].rend());
    }
    return ordered;
}

} // namespace waypaint
