#include "formats/io/repeated_key.h"

#include <algorithm>
#include <span>
#include <vector>

namespace waypaint {
namespace {

/// The text of the string whose opening quote is at `quote`.
std::string_view stringAt(std::string_view json, std::size_t quote) {
    std::size_t end = json.find('"', quote + 1);
    // An odd number of backslashes escapes a quote.
    while (end != std::string_view::npos && (end - json.find_last_not_of('\\', end - 1)) % 2 == 0)
        end = json.find('"', end + 1);
    return json.substr(quote + 1, end - quote - 1);
}

} // namespace

std::optional<RepeatedKey> findRepeatedKey(std::string_view json) {
    std::vector<std::string_view> keys; // Of every object that is open.
    std::vector<std::size_t> firstKeys; // Where each object's begin among them.
    std::string_view text;
    for (std::size_t at = 0; at < json.size(); ++at) {
        if (json[at] == '"') {
            text = stringAt(json, at);
            at += text.size() + 1;
        } else if (json[at] == ':') {
            keys.push_back(text);
        } else if (json[at] == '{') {
            firstKeys.push_back(keys.size());
        } else if (json[at] == '}' && !firstKeys.empty()) {
            const auto own = std::span(keys).subspan(firstKeys.back());
            std::ranges::sort(own, {}, [](std::string_view key) { return std::pair(key, key.data()); });
            if (const auto twin = std::ranges::adjacent_find(own); twin != own.end())
                return RepeatedKey{twin[0], twin[1]};
            keys.resize(firstKeys.back());
            firstKeys.pop_back();
        }
    }
    return std::nullopt;
}

} // namespace waypaint
