#pragma once

#include <QImage>

#include <algorithm>

namespace waypaint {

/// Lays one premultiplied colour over another, two channels at a time.
inline QRgb over(QRgb top, QRgb bottom) {
    const QRgb rest = 256 - (top >> 24);
    return top + ((bottom & 0xFF00FFU) * rest >> 8 & 0xFF00FFU) +
           ((bottom >> 8 & 0xFF00FFU) * rest & 0xFF00FF00U);
}

inline QRgb premultiplied(const QColor& colour) { return qPremultiply(colour.rgba()); }

/// A row of an image with 32 bits a pixel.
inline QRgb* pixelRow(QImage& image, int y) { return reinterpret_cast<QRgb*>(image.scanLine(y)); }
inline const QRgb* pixelRow(const QImage& image, int y) {
    return reinterpret_cast<const QRgb*>(image.constScanLine(y));
}

/// What makes a wall stand up from the ground: a lit rim, and a dark front face.
struct Relief {
    /// `zoom` is in device pixels a cell.
    Relief(double zoom, double opacity)
        : light(static_cast<QRgb>(70 * opacity) * 0x01010101U),
          dark(qRgba(0, 0, 0, static_cast<int>(100 * opacity))),
          rim(std::max(1, static_cast<int>(zoom / 14))),
          face(std::max(2, static_cast<int>(zoom * 0.3))) {}

    QRgb light;
    QRgb dark;
    int rim; ///< In pixels.
    int face;
};

} // namespace waypaint
