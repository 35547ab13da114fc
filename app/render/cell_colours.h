#pragma once

#include "level/level.h"

#include <QColor>

namespace waypaint {

inline constexpr Colour kWallColour = 0x434A5E;
/// Over a picture. It is lighter than dark art and darker than light art, and few games' ground has its hue.
inline constexpr Colour kTracedWallColour = 0xB47CFF;
inline constexpr Colour kThinWallColour = 0x2B3040;
/// What shows where the terrain is hidden.
inline constexpr Colour kPaperColour = 0xD8D5CE;

/// Okabe and Ito's palette, whose colours stay apart under the common kinds of colour blindness.
inline constexpr std::array<Colour, 7> kSafeColours{0xD55E00, 0x0072B2, 0x009E73, 0xCC79A7,
                                                    0xE69F00, 0x56B4E9, 0xF0E442};

/// The first safe colour that fewest routes and cost layers have, so that a route stands out from the
/// layers that it crosses.
Colour unusedColour(const Level& level);

inline QColor toQColor(Colour colour, double alpha = 1) {
    QColor result = QColor::fromRgb(colour);
    result.setAlphaF(static_cast<float>(alpha));
    return result;
}

/// Whether a picture shows through the level's ground.
inline bool isTracing(const Level& level) { return level.reference && level.reference->view.visible; }

/// What a value of a cost layer lays over the terrain, at full opacity.
QColor layerTint(const CostLayer& layer, std::uint8_t value);

/// Blends a level's terrain, cost layers and walls into one premultiplied colour a cell. Cells are
/// opaque, unless a reference image is to show through. The floor below shows faintly.
class CellColours {
public:
    explicit CellColours(const Level& level);

    /// `pixels` is the area's top left cell, and `stride` the pixels from one row to the next. The
    /// level has the look of the one given to the constructor.
    void paint(const Level& level, Rect area, QRgb* pixels, std::ptrdiff_t stride, int floor = 0) const;
    /// Darkens the cells that store a thin wall, for a view from too far to show lines.
    void shadeThinWalls(const Level& level, Rect area, QRgb* pixels, std::ptrdiff_t stride, int floor) const;

    /// Equal if equal planes get equal colours.
    bool operator==(const CellColours&) const = default;

private:
    using Table = std::array<QRgb, 256>;
    static constexpr std::size_t kGrains = 4;

    struct Layer {
        std::size_t index = 0;
        std::optional<Sun> sun;
        Table tints = {};

        bool operator==(const Layer&) const = default;
    };

    void paintFloor(const Level& level, Rect area, QRgb* pixels, std::ptrdiff_t stride, int floor) const;

    std::array<Table, kGrains> ground_ = {}; ///< By terrain, in slightly different shades.
    Table ownCosts_ = {};                    ///< From pale for a cheap cell to dark for a dear one.
    std::vector<Layer> layers_;
    QRgb wall_ = 0;
    QRgb thinWall_ = 0;
    QRgb oneWay_ = 0;
};

} // namespace waypaint
