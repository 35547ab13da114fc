#pragma once

#include "gd/ref.h"

#include <deque>
#include <functional>

// Describes classes to Godot, each member with its text for the editor's help.
namespace gd {

/// A type's info is read late, when every enum has its name.
using TypeOf = TypeInfo (*)();

struct Method {
    enum class Kind : std::uint8_t { Plain, Static, Override };
    using Arguments = std::span<const Variant* const>;

    /// As `fill(region, wall = true)`. A default is any expression of Godot's.
    std::string signature;
    std::string help;
    Kind kind = Kind::Plain;
    std::vector<TypeOf> argumentTypes = {};
    TypeOf resultType = nullptr;
    std::function<Variant(Instance*, Arguments)> invoke = {};
    Variant (*refusal)() = nullptr; ///< What it returns after an error.
};

struct Property {
    std::string name;
    std::string help;
    TypeOf type = nullptr;
    bool isWritable = false;
    std::uint32_t usage = 0;
    std::uint32_t hint = 0; ///< If not 0, it and its text replace the type's.
    std::string hintText = {};
    std::string group = {};
};

struct Constant {
    std::string enumName;
    std::string name;
    std::int64_t value = 0;
    std::string help;
};

struct Signal {
    std::string name;
    std::string help;
};

struct ClassInfo {
    std::string name;
    std::string parent;
    std::string brief;
    std::string help;
    GDExtensionClassCreateInstance2 create = nullptr; ///< Without one, scripts cannot call `new`.
    std::vector<Method> methods = {};
    std::vector<Property> properties = {};
    std::vector<Constant> constants = {};
    std::vector<Signal> signals = {};
};

/// Each `Class` adds to these, and they stay in place until `unregisterClasses`.
inline std::deque<ClassInfo> classes;

void registerClasses();
void unregisterClasses();
/// Gives the editor the classes' help.
void loadHelp();
void printError(const std::string& message, const std::string& function);

/// `get_cost` for `cost`, and `_get_data` for `_data`, so that the help hides both.
inline std::string accessorOf(const char* verb, const std::string& property) {
    return property.starts_with('_') ? std::string("_").append(verb).append(property)
                                     : std::string(verb).append("_").append(property);
}

template <class E> struct Enumerator {
    const char* name;
    E value;
    const char* help;
};

/// The constants of `DiagonalMode` start with `DIAGONAL_MODE_`, which the inspector leaves out.
EnumInfo describeEnum(const ClassInfo& owner, const std::string& name);

/// Methods are lambdas that capture nothing. Help is in Godot's BBCode.
template <class T> class Class {
public:
    Class(const char* brief, const char* help)
        : info_(classes.emplace_back(ClassInfo{T::kName, T::kParent, brief, help})) {
        if constexpr (std::is_default_constructible_v<T>) {
            info_.create = [](void*, GDExtensionBool notify) {
                return Instance::attach(std::make_unique<T>(), T::kName, T::kParent, &classToken<T>,
                                        notify != 0);
            };
        }
    }

    /// The lambda's first parameter is the instance.
    template <class Lambda> void method(std::string signature, std::string help, Lambda lambda) {
        addMethod({std::move(signature), std::move(help)}, +lambda);
    }
    template <class Lambda> void staticMethod(std::string signature, std::string help, Lambda lambda) {
        addStatic({std::move(signature), std::move(help), Method::Kind::Static}, +lambda);
    }
    /// A virtual method of the parent. Its types must be exactly the parent's.
    template <class Lambda> void override(std::string signature, Lambda lambda) {
        addStatic({std::move(signature), {}, Method::Kind::Override}, +lambda);
    }

    /// The inspector shows the fields that follow under this heading.
    void group(const char* heading) { group_ = heading; }

    /// A property of a resource, which is saved, and shown in the inspector.
    template <class Value>
    void field(const std::string& name, const char* help, Value T::* member, std::uint32_t hint = 0,
               const char* hintText = "") {
        add<Value>({accessorOf("get", name) + "()", {}},
                   [member](Instance* self) { return static_cast<T*>(self)->*member; });
        add<void, Value>({accessorOf("set", name) + "(value)", {}}, [member](Instance* self, Value value) {
            static_cast<T*>(self)->*member = std::move(value);
            self->self().call("emit_changed");
        });
        info_.properties.push_back(
            {name, help, Convert<Value>::info, true, kUsageStorage | kUsageEditor, hint, hintText, group_});
    }

    /// A property that scripts can only read.
    template <class Getter> void property(const std::string& name, const char* help, Getter getter) {
        method(accessorOf("get", name) + "()", {}, getter);
        info_.properties.push_back({name, help, info_.methods.back().resultType});
    }
    /// One that they can write too. It is not saved, unless `usage` says so.
    template <class Getter, class Setter>
    void property(const std::string& name, const char* help, Getter getter, Setter setter,
                  std::uint32_t usage = 0) {
        property(name, help, getter);
        method(accessorOf("set", name) + "(value)", {}, setter);
        info_.properties.back().isWritable = true;
        info_.properties.back().usage = usage;
    }

    template <class E> void enumeration(const char* name, std::initializer_list<Enumerator<E>> values) {
        for (const Enumerator<E>& each : values)
            info_.constants.push_back({name, each.name, static_cast<std::int64_t>(each.value), each.help});
        enumInfo<E> = describeEnum(info_, name);
    }
    void constant(const char* name, std::int64_t value, const char* help) {
        info_.constants.push_back({{}, name, value, help});
    }
    void signal(const char* name, const char* help) { info_.signals.push_back({name, help}); }

private:
    template <class R, class Self, class... Args>
    void addMethod(Method method, R (*function)(Self&, Args...)) {
        add<std::decay_t<R>, std::decay_t<Args>...>(
            std::move(method), [function](Instance* self, auto&&... args) {
                return function(*static_cast<T*>(self), std::forward<decltype(args)>(args)...);
            });
    }

    template <class R, class... Args> void addStatic(Method method, R (*function)(Args...)) {
        add<std::decay_t<R>, std::decay_t<Args>...>(std::move(method), [function](Instance*, auto&&... args) {
            return function(std::forward<decltype(args)>(args)...);
        });
    }

    template <class R, class... Args, class Function> void add(Method method, Function function) {
        static_assert(sizeof...(Args) <= kMaxArguments);
        method.argumentTypes = {Convert<Args>::info...};
        if constexpr (!std::is_void_v<R>) {
            method.resultType = Convert<R>::info;
            method.refusal = [] { return Variant::of(R{}); };
        }
        method.invoke = [function](Instance* self, Method::Arguments args) {
            return invoke<R, Args...>(function, self, args, std::index_sequence_for<Args...>());
        };
        info_.methods.push_back(std::move(method));
    }

    template <class R, class... Args, class Function, std::size_t... kIndex>
    static Variant invoke(const Function& function, Instance* self, [[maybe_unused]] Method::Arguments args,
                          std::index_sequence<kIndex...>) {
        if constexpr (std::is_void_v<R>) {
            function(self, Convert<Args>::from(*args[kIndex])...);
            return {};
        } else {
            return Variant::of<R>(function(self, Convert<Args>::from(*args[kIndex])...));
        }
    }

    ClassInfo& info_;
    std::string group_;
};

} // namespace gd
