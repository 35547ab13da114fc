#pragma once

#include "gd/variant.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

// The C++ types of methods' arguments and results.
namespace gd {

/// The values of Godot's `PropertyHint` and `PropertyUsageFlags` that are used.
inline constexpr std::uint32_t kHintRange = 1;
inline constexpr std::uint32_t kHintEnum = 2;
inline constexpr std::uint32_t kHintPhysicsLayers = 8;
inline constexpr std::uint32_t kHintResource = 17;
inline constexpr std::uint32_t kHintArray = 31;
inline constexpr std::uint32_t kUsageStorage = 1U << 1;
inline constexpr std::uint32_t kUsageEditor = 1U << 2;
inline constexpr std::uint32_t kUsageInternal = 1U << 3;
inline constexpr std::uint32_t kUsageEnum = 1U << 16;
inline constexpr std::uint32_t kUsageVariant = 1U << 17;

// These have the layout of Godot's own.

struct Vector2 {
    float x = 0;
    float y = 0;
};

struct Vector2i {
    std::int32_t x = 0;
    std::int32_t y = 0;

    bool operator==(const Vector2i&) const = default;
};

struct Rect2 {
    Vector2 position = {};
    Vector2 size = {};
};

struct Rect2i {
    Vector2i position = {};
    Vector2i size = {};
};

struct Color {
    float r = 0;
    float g = 0;
    float b = 0;
    float a = 0;
};

template <class T, Type kType> struct ConvertPlain {
    static constexpr Type kPlainType = kType;
    static TypeInfo info() { return {kType}; }
    static T from(const Variant& value) {
        return value.type() == kType ? *static_cast<const T*>(value.native()) : from(value.converted(kType));
    }
    static Variant to(const T& value) { return Variant::fromNative(kType, &value); }
};

template <> struct Convert<bool> : ConvertPlain<bool, GDEXTENSION_VARIANT_TYPE_BOOL> {};
template <> struct Convert<std::int64_t> : ConvertPlain<std::int64_t, GDEXTENSION_VARIANT_TYPE_INT> {};
template <> struct Convert<double> : ConvertPlain<double, GDEXTENSION_VARIANT_TYPE_FLOAT> {};
template <> struct Convert<Vector2> : ConvertPlain<Vector2, GDEXTENSION_VARIANT_TYPE_VECTOR2> {};
template <> struct Convert<Vector2i> : ConvertPlain<Vector2i, GDEXTENSION_VARIANT_TYPE_VECTOR2I> {};
template <> struct Convert<Rect2> : ConvertPlain<Rect2, GDEXTENSION_VARIANT_TYPE_RECT2> {};
template <> struct Convert<Rect2i> : ConvertPlain<Rect2i, GDEXTENSION_VARIANT_TYPE_RECT2I> {};
template <> struct Convert<Color> : ConvertPlain<Color, GDEXTENSION_VARIANT_TYPE_COLOR> {};

template <> struct Convert<Variant> {
    static TypeInfo info() { return {.usage = kUsageVariant}; }
    static Variant from(const Variant& value) { return value; }
    static Variant to(const Variant& value) { return value; }
};

template <> struct Convert<std::string> {
    static TypeInfo info() { return {GDEXTENSION_VARIANT_TYPE_STRING}; }
    static std::string from(const Variant& value) { return value.converted(info().type).text(); }
    static Variant to(const std::string& value) { return Variant::string(value); }
};

/// Narrower integers. A number that does not fit is refused.
template <std::integral T> struct Convert<T> {
    static TypeInfo info() { return {GDEXTENSION_VARIANT_TYPE_INT}; }
    static T from(const Variant& value) {
        const auto number = value.as<std::int64_t>();
        if (!std::in_range<T>(number)) {
            throw Error(std::to_string(number) + " is not from " +
                        std::to_string(std::numeric_limits<T>::min()) + " to " +
                        std::to_string(std::numeric_limits<T>::max()));
        }
        return static_cast<T>(number);
    }
    static Variant to(T value) { return Variant::of(static_cast<std::int64_t>(value)); }
};

/// What `Class::enumeration` has said of an enum.
struct EnumInfo {
    std::string name;    ///< With its class.
    std::string choices; ///< For the inspector.
    std::vector<std::int64_t> values;
};
template <class Enum> inline EnumInfo enumInfo;

template <class Enum>
    requires std::is_enum_v<Enum>
struct Convert<Enum> {
    static TypeInfo info() {
        return {GDEXTENSION_VARIANT_TYPE_INT, enumInfo<Enum>.name, kHintEnum, enumInfo<Enum>.choices,
                kUsageEnum};
    }
    static Enum from(const Variant& value) {
        const auto number = value.as<std::int64_t>();
        if (std::ranges::count(enumInfo<Enum>.values, number) == 0)
            throw Error(std::to_string(number) + " is no value of " + enumInfo<Enum>.name);
        return static_cast<Enum>(number);
    }
    static Variant to(Enum value) { return Variant::of(static_cast<std::int64_t>(value)); }
};

/// A value that stays in Godot's form. Arrays, dictionaries and objects are shared with the script.
template <Type kType> struct Held {
    static constexpr Type kHeldType = kType;
    static TypeInfo info() { return {kType}; }

    Variant value = Variant::empty(kType);
};

template <class T>
    requires requires { T::kHeldType; }
struct Convert<T> {
    static TypeInfo info() { return T::info(); }
    static T from(const Variant& value) { return T{{value.converted(T::kHeldType)}}; }
    static Variant to(const T& held) { return held.value; }
};

using StringName = Held<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;
using Callable = Held<GDEXTENSION_VARIANT_TYPE_CALLABLE>;

/// An object of the engine's class `Derived::kName`. It is never null when it is passed.
struct Object {
    Variant value;
};

template <std::derived_from<Object> T> struct Convert<T> {
    static TypeInfo info() { return {GDEXTENSION_VARIANT_TYPE_OBJECT, T::kName}; }
    static T from(const Variant& value) {
        if (value.objectPointer() == nullptr || !value.call<bool>("is_class", T::kName))
            throw Error("expected a " + std::string(T::kName) + ", but got " + value.text());
        return {{value}};
    }
    static Variant to(const T& object) { return object.value; }
};

template <class T> struct Array {
    static constexpr Type kHeldType = GDEXTENSION_VARIANT_TYPE_ARRAY;
    static TypeInfo info() {
        const TypeInfo item = Convert<T>::info();
        return {kHeldType, {}, kHintArray, item.className.empty() ? nameOf(item.type) : item.className};
    }

    static Variant typed() {
        const TypeInfo item = Convert<T>::info();
        const Variant noScript;
        Variant array = Variant::empty(kHeldType);
        api.array_set_typed(array.native(), item.type, Variant::name(item.className).native(), &noScript);
        return array;
    }

    /// An array of `itemOf(source)` for each of the sources.
    template <class Sources, class ItemOf> static Array of(const Sources& sources, const ItemOf& itemOf) {
        Array array;
        array.value.call("resize", static_cast<std::int64_t>(std::size(sources)));
        void* const native = array.value.native();
        [[maybe_unused]] const auto inside = api.variant_get_ptr_internal_getter(Convert<T>::info().type);
        GDExtensionInt index = 0;
        for (const auto& source : sources) {
            auto& item = *static_cast<Variant*>(api.array_operator_index(native, index++));
            // A path has hundreds of cells, so plain items are written in place. `resize` gave each its type.
            if constexpr (requires { Convert<T>::kPlainType; })
                *static_cast<T*>(inside(&item)) = itemOf(source);
            else
                item = Variant::of<T>(itemOf(source));
        }
        return array;
    }

    std::vector<T> items() const {
        std::vector<T> all;
        const void* const native = value.native();
        // Past the end, Godot gives null.
        while (const void* item = api.array_operator_index_const(native, std::ssize(all)))
            all.push_back(static_cast<const Variant*>(item)->as<T>());
        return all;
    }

    Variant value = typed();
};

struct Dictionary : Held<GDEXTENSION_VARIANT_TYPE_DICTIONARY> {
    struct Entry {
        template <class T> Entry(const char* name, const T& item) : key(name), value(Variant::of(item)) {}

        const char* key;
        Variant value;
    };

    static Dictionary of(std::initializer_list<Entry> entries) {
        Dictionary dictionary;
        for (const Entry& entry : entries)
            dictionary[entry.key] = entry.value;
        return dictionary;
    }

    /// It adds a key that is missing.
    Variant& operator[](std::string_view key) {
        const Variant text = Variant::string(key);
        return *static_cast<Variant*>(api.dictionary_operator_index(value.native(), &text));
    }
    template <class T> T get(const char* key) const { return value.call<T>("get", key); }

    /// With each key as text.
    std::vector<std::pair<std::string, Variant>> entries() const {
        std::vector<std::pair<std::string, Variant>> all;
        for (const Variant& key : value.call<Array<Variant>>("keys").items())
            all.emplace_back(key.text(), value.call("get", key));
        return all;
    }
};

/// A `std::vector` is a packed array, and is copied.
template <class T, Type kType, auto kWrite, auto kRead> struct ConvertPacked {
    static TypeInfo info() { return {kType}; }
    static std::vector<T> from(const Variant& value) {
        const Variant packed = value.converted(kType);
        std::vector<T> items(static_cast<std::size_t>(packed.call<std::int64_t>("size")));
        if (!items.empty())
            std::copy_n(static_cast<const T*>((api.*kRead)(packed.native(), 0)), items.size(), items.data());
        return items;
    }
    static Variant to(const std::vector<T>& items) {
        Variant packed = Variant::empty(kType);
        if (packed.call<int>("resize", static_cast<std::int64_t>(items.size())) != 0)
            throw std::bad_alloc();
        if (!items.empty())
            std::ranges::copy(items, static_cast<T*>((api.*kWrite)(packed.native(), 0)));
        return packed;
    }
};

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define GD_PACKED(T, TYPE, type) \
    template <> \
    struct Convert<std::vector<T>> : ConvertPacked<T, GDEXTENSION_VARIANT_TYPE_PACKED_##TYPE##_ARRAY, \
                                                   &Api::packed_##type##_array_operator_index, \
                                                   &Api::packed_##type##_array_operator_index_const> {}
// NOLINTEND(bugprone-macro-parentheses)
GD_PACKED(std::uint8_t, BYTE, byte);
GD_PACKED(std::int64_t, INT64, int64);
GD_PACKED(double, FLOAT64, float64);
GD_PACKED(Vector2, VECTOR2, vector2);
GD_PACKED(Color, COLOR, color);
#undef GD_PACKED

template <> struct Convert<std::vector<std::string>> {
    static TypeInfo info() { return {GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY}; }
    static std::vector<std::string> from(const Variant& value) {
        return value.as<Array<std::string>>().items();
    }
    static Variant to(const std::vector<std::string>& items) {
        return Array<std::string>::of(items, std::identity()).value.converted(info().type);
    }
};

} // namespace gd
