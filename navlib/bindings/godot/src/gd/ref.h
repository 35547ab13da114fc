#pragma once

#include "gd/convert.h"

#include <memory>

namespace gd {

/// The base of an extension's class, which also has `kName` and `kParent`: `RefCounted` or a class derived
/// from it. Godot's object owns the instance.
class Instance {
public:
    Instance() = default;
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    virtual ~Instance() = default;

    /// Godot's object. Not for constructors and destructors.
    Variant self() const { return Variant::object(object_); }

    /// Makes Godot's object for an instance. `token` stands for its class.
    static GDExtensionObjectPtr attach(std::unique_ptr<Instance> instance, const char* name,
                                       const char* parent, void* token, bool notify);

private:
    GDExtensionObjectPtr object_ = nullptr;
};

/// Its address marks the objects of one class.
template <class T> inline char classToken = 0;

/// A counted reference to an object of an extension's class, or null.
template <class T> class Ref {
public:
    Ref() = default;
    explicit Ref(T& instance) : object_(instance.self()), instance_(&instance) {}
    explicit Ref(const Variant& value) : object_(value) {
        void* const object = value.objectPointer();
        if (object != nullptr)
            instance_ = static_cast<T*>(
                static_cast<Instance*>(api.object_get_instance_binding(object, &classToken<T>, nullptr)));
        if (instance_ == nullptr && (object != nullptr || !value.canBe(GDEXTENSION_VARIANT_TYPE_OBJECT)))
            throw Error("expected a " + std::string(T::kName) + ", but got " + value.text());
    }

    template <class... Args> static Ref make(Args&&... args) {
        auto instance = std::make_unique<T>(std::forward<Args>(args)...);
        T& made = *instance;
        Instance::attach(std::move(instance), T::kName, T::kParent, &classToken<T>, true);
        return Ref(made);
    }

    explicit operator bool() const { return instance_ != nullptr; }
    /// Throws for null.
    T& operator*() const {
        if (instance_ == nullptr)
            throw Error("expected a " + std::string(T::kName) + ", but got null");
        return *instance_;
    }
    T* operator->() const { return &**this; }
    const Variant& object() const { return object_; }

private:
    Variant object_;
    T* instance_ = nullptr;
};

template <class T> struct Convert<Ref<T>> {
    static TypeInfo info() { return {GDEXTENSION_VARIANT_TYPE_OBJECT, T::kName, kHintResource, T::kName}; }
    static Ref<T> from(const Variant& value) { return Ref<T>(value); }
    static Variant to(const Ref<T>& ref) { return ref.object(); }
};

} // namespace gd
