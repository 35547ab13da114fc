#include "gd/class.h"

namespace gd {
namespace {

/// A method, with what each call needs worked out.
struct Binding {
    const ClassInfo* owner = nullptr;
    const Method* method = nullptr;
    std::string name = {};
    std::vector<std::string> argumentNames = {};
    std::vector<Type> types = {};
    std::vector<Variant> defaults = {}; ///< Of the last arguments.
    Type resultType = GDEXTENSION_VARIANT_TYPE_NIL;

    /// No exception may reach Godot.
    Variant invoke(void* instance, Method::Arguments args) const {
        try {
            return method->invoke(static_cast<Instance*>(instance), args);
        } catch (const std::exception& error) {
            printError(error.what(), owner->name + "." + name);
            return method->refusal != nullptr ? method->refusal() : Variant();
        }
    }
};

std::deque<Binding> bindings;

Variant evaluate(const std::string& text) {
    const auto expression = singleton("ClassDB").call("instantiate", "Expression");
    expression.call("parse", text);
    return expression.call("execute");
}

/// Splits at the commas outside brackets.
std::vector<std::string> parametersOf(std::string_view signature) {
    std::vector<std::string> parameters;
    int depth = 0;
    for (const char c : signature) {
        depth -= c == ')' ? 1 : 0;
        if (depth > 0 && (parameters.empty() || (depth == 1 && c == ',')))
            parameters.emplace_back();
        if (depth > 1 || (depth == 1 && c != ',' && c != ' '))
            parameters.back().push_back(c);
        depth += c == '(' ? 1 : 0;
    }
    return parameters;
}

Binding bind(const ClassInfo& owner, const Method& method) {
    Binding binding{&owner, &method, method.signature.substr(0, method.signature.find('('))};
    const std::vector<std::string> parameters = parametersOf(method.signature);
    if (parameters.size() != method.argumentTypes.size())
        throw Error(method.signature + " does not match its function");
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const std::size_t equals = parameters[i].find('=');
        const Type type = binding.types.emplace_back(method.argumentTypes[i]().type);
        binding.argumentNames.push_back(parameters[i].substr(0, equals));
        if (equals != std::string::npos) {
            const Variant value = evaluate(parameters[i].substr(equals + 1));
            binding.defaults.push_back(value.isNull() ? value : value.converted(type));
        }
    }
    if (method.resultType != nullptr)
        binding.resultType = method.resultType().type;
    return binding;
}

/// For a caller that does not know the types.
void callWithVariants(void* data, void* instance, const GDExtensionConstVariantPtr* given,
                      GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
    const Binding& binding = *static_cast<const Binding*>(data);
    const auto most = static_cast<std::int32_t>(binding.types.size());
    const auto least = most - static_cast<std::int32_t>(binding.defaults.size());
    if (count < least || count > most) {
        *error = {count < least ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                  0, count < least ? least : most};
        return;
    }
    std::array<const Variant*, kMaxArguments> args{};
    for (std::int32_t i = 0; i < most; ++i) {
        args[i] = i < count ? static_cast<const Variant*>(given[i]) : &binding.defaults[i - least];
        if (!args[i]->canBe(binding.types[i])) {
            *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i,
                      static_cast<std::int32_t>(binding.types[i])};
            return;
        }
    }
    *static_cast<Variant*>(result) = binding.invoke(instance, args);
}

/// For one that does, and passes native values.
void callWithNatives(void* data, void* instance, const GDExtensionConstTypePtr* given,
                     GDExtensionTypePtr result) {
    const Binding& binding = *static_cast<const Binding*>(data);
    std::array<Variant, kMaxArguments> values;
    std::array<const Variant*, kMaxArguments> args{};
    for (std::size_t i = 0; i < binding.types.size(); ++i)
        args[i] = &(values[i] = Variant::fromNative(binding.types[i], given[i]));
    const Variant value = binding.invoke(instance, args);
    if (binding.method->resultType != nullptr)
        value.assignTo(binding.resultType, result);
}

void* findOverride(void* owner, GDExtensionConstStringNamePtr name, std::uint32_t /*hash*/) {
    const std::string wanted = Variant::fromNative(GDEXTENSION_VARIANT_TYPE_STRING_NAME, name).text();
    const auto found = std::ranges::find_if(bindings, [&](const Binding& each) {
        return each.owner == owner && each.method->kind == Method::Kind::Override && each.name == wanted;
    });
    return found == bindings.end() ? nullptr : &*found;
}

/// Makes `GDExtensionPropertyInfo`s, and owns their strings.
class InfoMaker {
public:
    GDExtensionPropertyInfo operator()(const std::string& name, const TypeInfo& type, std::uint32_t usage) {
        return {type.type,
                keep(Variant::name(name)),
                keep(Variant::name(type.className)),
                type.hint,
                keep(Variant::string(type.hintText)),
                type.usage | usage};
    }

private:
    void* keep(Variant text) { return texts_.emplace_back(std::move(text)).native(); }

    std::deque<Variant> texts_;
};

void registerMethod(const Variant& className, Binding& binding) {
    constexpr std::uint32_t kUsage = kUsageStorage | kUsageEditor; // As the engine's own arguments have.
    const Method& method = *binding.method;
    InfoMaker infoOf;
    std::vector<GDExtensionPropertyInfo> arguments;
    std::vector<GDExtensionClassMethodArgumentMetadata> metadata(binding.types.size());
    std::vector<GDExtensionVariantPtr> defaults(binding.defaults.size());
    arguments.reserve(binding.types.size());
    for (std::size_t i = 0; i < binding.types.size(); ++i)
        arguments.push_back(infoOf(binding.argumentNames[i], method.argumentTypes[i](), kUsage));
    std::ranges::transform(binding.defaults, defaults.begin(), [](Variant& value) { return &value; });
    GDExtensionPropertyInfo result =
        infoOf({}, method.resultType != nullptr ? method.resultType() : TypeInfo{}, kUsage);
    const Variant name = Variant::name(binding.name);
    const GDExtensionClassMethodInfo info{
        .name = name.native(),
        .method_userdata = &binding,
        .call_func = callWithVariants,
        .ptrcall_func = callWithNatives,
        .method_flags = method.kind == Method::Kind::Static
                            ? std::uint32_t{GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_STATIC}
                            : std::uint32_t{GDEXTENSION_METHOD_FLAG_NORMAL},
        .has_return_value = static_cast<GDExtensionBool>(method.resultType != nullptr),
        .return_value_info = &result,
        .return_value_metadata = GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE,
        .argument_count = static_cast<std::uint32_t>(arguments.size()),
        .arguments_info = arguments.data(),
        .arguments_metadata = metadata.data(),
        .default_argument_count = static_cast<std::uint32_t>(defaults.size()),
        .default_arguments = defaults.data()};
    api.classdb_register_extension_class_method(api.library, className.native(), &info);
}

void registerProperties(const Variant& className, const std::vector<Property>& properties) {
    InfoMaker infoOf;
    std::string group;
    for (const Property& property : properties) {
        if (std::exchange(group, property.group) != property.group) {
            api.classdb_register_extension_class_property_group(api.library, className.native(),
                                                                Variant::string(group).native(),
                                                                Variant::string("").native());
        }
        TypeInfo type = property.type();
        if (property.hint != 0) {
            type.hint = property.hint;
            type.hintText = property.hintText;
        }
        const GDExtensionPropertyInfo info = infoOf(property.name, type, property.usage);
        api.classdb_register_extension_class_property(
            api.library, className.native(), &info,
            Variant::name(property.isWritable ? accessorOf("set", property.name) : "").native(),
            Variant::name(accessorOf("get", property.name)).native());
    }
}

void registerClass(ClassInfo& owner) {
    const Variant name = Variant::name(owner.name);
    GDExtensionClassCreationInfo5 info{};
    info.is_abstract = static_cast<GDExtensionBool>(owner.create == nullptr);
    info.is_exposed = 1;
    info.create_instance_func = owner.create;
    info.free_instance_func = [](void*, void* instance) { delete static_cast<Instance*>(instance); };
    info.get_virtual_call_data_func = findOverride;
    info.call_virtual_with_data_func = [](void* instance, const void*, void* data, const void* const* args,
                                          void* result) { callWithNatives(data, instance, args, result); };
    info.class_userdata = &owner;
    api.classdb_register_extension_class5(api.library, name.native(), Variant::name(owner.parent).native(),
                                          &info);

    for (const Method& method : owner.methods) {
        Binding& binding = bindings.emplace_back(bind(owner, method));
        if (method.kind != Method::Kind::Override)
            registerMethod(name, binding);
    }
    registerProperties(name, owner.properties);
    for (const Constant& constant : owner.constants) {
        api.classdb_register_extension_class_integer_constant(
            api.library, name.native(), Variant::name(constant.enumName).native(),
            Variant::name(constant.name).native(), constant.value, 0);
    }
    for (const Signal& signal : owner.signals) {
        api.classdb_register_extension_class_signal(api.library, name.native(),
                                                    Variant::name(signal.name).native(), nullptr, 0);
    }
}

} // namespace

GDExtensionObjectPtr Instance::attach(std::unique_ptr<Instance> instance, const char* name,
                                      const char* parent, void* token, bool notify) {
    void* const object = api.classdb_construct_object2(Variant::name(parent).native());
    instance->object_ = object;
    const GDExtensionInstanceBindingCallbacks none{};
    api.object_set_instance_binding(object, token, instance.get(), &none);
    api.object_set_instance(object, Variant::name(name).native(), instance.release());
    if (notify) {
        // Not through a Variant, which would take the object's first reference and free it.
        constexpr GDExtensionInt kSignatureHash = 4023243586;
        static const auto* const notification = api.classdb_get_method_bind(
            Variant::name("Object").native(), Variant::name("notification").native(), kSignatureHash);
        const std::int64_t postinitialize = 0;
        const GDExtensionBool reversed = 0;
        const std::array<const void*, 2> args{&postinitialize, &reversed};
        api.object_method_bind_ptrcall(notification, object, args.data(), nullptr);
    }
    return object;
}

void registerClasses() { std::ranges::for_each(classes, registerClass); }

void unregisterClasses() {
    for (; !classes.empty(); classes.pop_back())
        api.classdb_unregister_extension_class(api.library, Variant::name(classes.back().name).native());
    bindings.clear();
}

void printError(const std::string& message, const std::string& function) {
    api.print_error((function + ": " + message).c_str(), function.c_str(), "", 0, 0);
}

EnumInfo describeEnum(const ClassInfo& owner, const std::string& name) {
    EnumInfo info{owner.name + "." + name, {}, {}};
    const auto prefix = Variant::string(name).call<std::string>("to_snake_case").size() + 1;
    for (const Constant& constant : owner.constants) {
        if (constant.enumName != name)
            continue;
        info.choices += info.values.empty() ? "" : ",";
        info.choices += Variant::string(constant.name.substr(prefix)).call<std::string>("capitalize");
        info.choices.append(":").append(std::to_string(constant.value));
        info.values.push_back(constant.value);
    }
    return info;
}

} // namespace gd
