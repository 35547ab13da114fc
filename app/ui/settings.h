#pragma once

#include <QSettings>
#include <QSize>

// What the editor remembers between runs.
namespace waypaint {

template <class Value> struct Setting {
    const char* key;
    Value fallback = {};

    Value get() const { return qvariant_cast<Value>(QSettings().value(key, fallback)); }
    void set(const Value& value) const { QSettings().setValue(key, value); }
    bool isSet() const { return QSettings().contains(key); }
};

namespace settings {

inline constexpr Setting<bool> kExportOnSave{"options/export-on-save", false};
inline constexpr Setting<bool> kWheelZooms{"options/wheel-zooms", true};
inline constexpr Setting<bool> kGrid{"options/grid", true};
inline constexpr Setting<bool> kLegend{"options/legend", true};
inline constexpr Setting<bool> kSourceArt{"options/source-art", true};
inline constexpr Setting<bool> kLightTheme{"options/light-theme", false};
inline constexpr Setting<bool> kLockPanels{"options/lock-panels", true};

inline constexpr Setting<QSize> kNewLevelSize{"new-level-size", {64, 48}};
inline constexpr Setting<int> kNewLevelCells{"new-level-cells"};

inline const Setting<QByteArray> kWindowGeometry{"window/geometry"};
inline const Setting<QByteArray> kWindowLayout{"window/layout"};
inline const Setting<QStringList> kRecentFiles{"recent-files"};
inline const Setting<QStringList> kOpenFiles{"session/files"};
inline const Setting<QString> kCurrentFile{"session/current"};

} // namespace settings
} // namespace waypaint
