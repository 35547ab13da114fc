#include "formats/names.h"

#include <QColor>

namespace waypaint {

std::string colourName(Colour colour) { return QColor::fromRgb(colour).name().toStdString(); }

std::optional<Colour> parseColour(std::string_view name) {
    const QColor colour = QColor::fromString(QUtf8StringView(name.data(), std::ssize(name)));
    return colour.isValid() ? std::optional<Colour>(colour.rgb() & RGB_MASK) : std::nullopt;
}

} // namespace waypaint
