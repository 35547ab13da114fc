#include "formats/names.h"

#include <QColor>

namespace waypaint {

std::vector<std::string> profileNames(const std::vector<Profile>& profiles, navlib::ProfileMask mask) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        if ((mask >> i & 1) != 0)
            names.push_back(profiles[i].name);
    }
    return names;
}

std::string colourName(Colour colour) { return QColor::fromRgb(colour).name().toStdString(); }

std::optional<Colour> parseColour(std::string_view name) {
    const QColor colour = QColor::fromString(QUtf8StringView(name));
    return colour.isValid() ? std::optional<Colour>(colour.rgb() & RGB_MASK) : std::nullopt;
}

} // namespace waypaint
