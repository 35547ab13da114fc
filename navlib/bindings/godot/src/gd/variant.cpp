#include "gd/variant.h"

#include <utility>

namespace gd {
namespace {

/// Godot looks these up by a switch, which is too slow for each cell of a path.
struct TypeFunctions {
    GDExtensionVariantFromTypeConstructorFunc wrap = nullptr;
    GDExtensionTypeFromVariantConstructorFunc unwrap = nullptr;
    GDExtensionVariantGetInternalPtrFunc inside = nullptr;
    GDExtensionPtrDestructor destroy = nullptr; ///< Null for plain data.
};

const TypeFunctions& functionsOf(Type type) {
    static const auto table = [] {
        std::array<TypeFunctions, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX> all;
        for (std::size_t i = 1; i < all.size(); ++i) {
            const auto each = static_cast<Type>(i);
            all[i] = {api.get_variant_from_type_constructor(each), api.get_variant_to_type_constructor(each),
                      api.variant_get_ptr_internal_getter(each), api.variant_get_ptr_destructor(each)};
        }
        return all;
    }();
    return table.at(type);
}

/// `make(place)` constructs a native string or name, which is one pointer.
template <class Make> Variant textMadeBy(Type type, const Make& make) {
    void* native = nullptr;
    make(static_cast<void*>(&native));
    Variant text = Variant::fromNative(type, static_cast<void*>(&native));
    functionsOf(type).destroy(static_cast<void*>(&native));
    return text;
}

} // namespace

Variant Variant::empty(Type type) {
    Variant result;
    GDExtensionCallError error;
    api.variant_construct(type, &result, nullptr, 0, &error);
    return result;
}

Variant Variant::string(std::string_view utf8) {
    return textMadeBy(GDEXTENSION_VARIANT_TYPE_STRING, [&](void* place) {
        api.string_new_with_utf8_chars_and_len2(place, utf8.data(), static_cast<GDExtensionInt>(utf8.size()));
    });
}

Variant Variant::name(std::string_view utf8) {
    return textMadeBy(GDEXTENSION_VARIANT_TYPE_STRING_NAME, [&](void* place) {
        api.string_name_new_with_utf8_chars_and_len(place, utf8.data(),
                                                    static_cast<GDExtensionInt>(utf8.size()));
    });
}

Variant Variant::object(GDExtensionObjectPtr object) {
    return fromNative(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<void*>(&object));
}

Variant Variant::fromNative(Type type, const void* native) {
    Variant result;
    // GDScript passes a null object as no pointer at all.
    if (native != nullptr && type == GDEXTENSION_VARIANT_TYPE_NIL)
        result = *static_cast<const Variant*>(native);
    else if (native != nullptr)
        functionsOf(type).wrap(&result, const_cast<void*>(native));
    return result;
}

bool Variant::canBe(Type wanted) const {
    return wanted == GDEXTENSION_VARIANT_TYPE_NIL || api.variant_can_convert_strict(type(), wanted) != 0;
}

Variant Variant::converted(Type wanted) const {
    if (type() == wanted)
        return *this;
    Variant result;
    GDExtensionCallError error{GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, 0, 0};
    const std::array<GDExtensionConstVariantPtr, 1> args{this};
    if (canBe(wanted))
        api.variant_construct(wanted, &result, args.data(), 1, &error);
    if (error.error != GDEXTENSION_CALL_OK)
        throw Error("expected " + nameOf(wanted) + ", but got " + nameOf(type()));
    return result;
}

std::string Variant::text() const {
    const Variant wide = empty(GDEXTENSION_VARIANT_TYPE_STRING);
    api.variant_stringify(this, wide.native());
    std::string utf8(static_cast<std::size_t>(api.string_to_utf8_chars(wide.native(), nullptr, 0)), '\0');
    api.string_to_utf8_chars(wide.native(), utf8.data(), std::ssize(utf8));
    return utf8;
}

GDExtensionObjectPtr Variant::objectPointer() const {
    return type() == GDEXTENSION_VARIANT_TYPE_OBJECT
               ? api.object_get_instance_from_id(api.variant_get_object_instance_id(this))
               : nullptr;
}

void* Variant::native() const { return functionsOf(type()).inside(const_cast<Variant*>(this)); }

void Variant::assignTo(Type type, void* native) const {
    if (type == GDEXTENSION_VARIANT_TYPE_NIL) {
        *static_cast<Variant*>(native) = *this;
    } else if (type == GDEXTENSION_VARIANT_TYPE_OBJECT) {
        api.ref_set_object(native, objectPointer()); // Methods return only reference-counted objects.
    } else {
        const TypeFunctions& functions = functionsOf(type);
        if (functions.destroy != nullptr)
            functions.destroy(native);
        functions.unwrap(native, const_cast<Variant*>(this));
    }
}

Variant Variant::callWith(std::string_view method, std::span<const Variant> args) const {
    if (type() == GDEXTENSION_VARIANT_TYPE_OBJECT && objectPointer() == nullptr)
        throw Error("an object that it needs has been freed");
    std::array<GDExtensionConstVariantPtr, kMaxArguments> pointers{};
    for (std::size_t i = 0; i < args.size(); ++i)
        pointers.at(i) = &args[i];
    Variant result;
    GDExtensionCallError error;
    api.variant_call(const_cast<Variant*>(this), name(method).native(), pointers.data(), std::ssize(args),
                     &result, &error);
    if (error.error != GDEXTENSION_CALL_OK)
        throw Error("could not call '" + std::string(method) + "' on " + text());
    return result;
}

std::string nameOf(Type type) {
    return textMadeBy(GDEXTENSION_VARIANT_TYPE_STRING,
                      [&](void* place) { api.variant_get_type_name(type, place); })
        .text();
}

Variant singleton(std::string_view name) {
    return Variant::object(api.global_get_singleton(Variant::name(name).native()));
}

} // namespace gd
