#pragma once

#include "gd/api.h"

#include <array>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gd {

using Type = GDExtensionVariantType;

/// Thrown by a method to refuse a call. Godot prints the text of this and of any other `std::exception`.
using Error = std::runtime_error;

/// How Godot is told of a type.
struct TypeInfo {
    Type type = GDEXTENSION_VARIANT_TYPE_NIL;
    std::string className = {}; ///< Of an object or an enum.
    std::uint32_t hint = 0;     ///< Godot's `PropertyHint`.
    std::string hintText = {};
    std::uint32_t usage = 0; ///< The flags of Godot's `PropertyUsageFlags` that the type needs.
};

/// Has `info()`, `from(const Variant&)` and `to(const T&)` for each type that crosses to Godot. See
/// convert.h.
template <class T> struct Convert;

/// Any value of Godot's. Strings, arrays and objects are all held in one, so only this class owns anything.
/// None may outlive the extension, so keep none in a static variable.
class Variant {
public:
    Variant() { api.variant_new_nil(this); }
    Variant(const Variant& other) { api.variant_new_copy(this, &other); }
    Variant(Variant&& other) noexcept : Variant() { bytes_.swap(other.bytes_); }
    Variant& operator=(Variant other) noexcept {
        bytes_.swap(other.bytes_);
        return *this;
    }
    ~Variant() { api.variant_destroy(this); }

    template <class T> static Variant of(const T& value) { return Convert<T>::to(value); }
    static Variant of(const char* text) { return string(text); }
    /// The type's default value.
    static Variant empty(Type type);
    static Variant string(std::string_view utf8);
    static Variant name(std::string_view utf8);
    static Variant object(GDExtensionObjectPtr object);
    /// A *native* value is a bare one, such as a `double` or Godot's `String`. For `NIL` it is a `Variant`.
    static Variant fromNative(Type type, const void* native);

    Type type() const { return api.variant_get_type(this); }
    bool isNull() const { return type() == GDEXTENSION_VARIANT_TYPE_NIL; }
    /// Whether GDScript would pass it for an argument of that type.
    bool canBe(Type wanted) const;
    /// Throws unless `canBe`.
    Variant converted(Type wanted) const;
    template <class T> T as() const { return Convert<T>::from(*this); }
    /// What GDScript's `str` gives.
    std::string text() const;
    /// Null for a freed object too.
    GDExtensionObjectPtr objectPointer() const;

    /// The native value inside. It is not null's.
    void* native() const;
    /// Replaces a native value of this one's type.
    void assignTo(Type type, void* native) const;

    /// Calls a method of the value. It throws if the call itself fails.
    template <class R = Variant, class... Args> R call(std::string_view method, const Args&... args) const {
        const std::array<Variant, sizeof...(Args)> values{of(args)...};
        return callWith(method, values).template as<R>();
    }

private:
    Variant callWith(std::string_view method, std::span<const Variant> args) const;

    /// The size in Godot's usual build, whose vectors hold floats.
    alignas(8) std::array<std::byte, 24> bytes_;
};

inline constexpr std::size_t kMaxArguments = 8;

std::string nameOf(Type type);

/// An engine singleton, such as `"OS"`.
Variant singleton(std::string_view name);

} // namespace gd
