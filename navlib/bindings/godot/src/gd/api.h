#pragma once

#include <gdextension_interface.h>

// The functions of Godot's C interface that are used, by name and by type. None is newer than Godot 4.5.
#define GD_FUNCTIONS(X) \
    X(array_operator_index, InterfaceArrayOperatorIndex) \
    X(array_operator_index_const, InterfaceArrayOperatorIndexConst) \
    X(array_set_typed, InterfaceArraySetTyped) \
    X(classdb_construct_object2, InterfaceClassdbConstructObject2) \
    X(classdb_get_method_bind, InterfaceClassdbGetMethodBind) \
    X(classdb_register_extension_class5, InterfaceClassdbRegisterExtensionClass5) \
    X(classdb_register_extension_class_integer_constant, \
      InterfaceClassdbRegisterExtensionClassIntegerConstant) \
    X(classdb_register_extension_class_method, InterfaceClassdbRegisterExtensionClassMethod) \
    X(classdb_register_extension_class_property, InterfaceClassdbRegisterExtensionClassProperty) \
    X(classdb_register_extension_class_property_group, InterfaceClassdbRegisterExtensionClassPropertyGroup) \
    X(classdb_register_extension_class_signal, InterfaceClassdbRegisterExtensionClassSignal) \
    X(classdb_unregister_extension_class, InterfaceClassdbUnregisterExtensionClass) \
    X(dictionary_operator_index, InterfaceDictionaryOperatorIndex) \
    X(editor_help_load_xml_from_utf8_chars, sInterfaceEditorHelpLoadXmlFromUtf8Chars) \
    X(get_variant_from_type_constructor, InterfaceGetVariantFromTypeConstructor) \
    X(get_variant_to_type_constructor, InterfaceGetVariantToTypeConstructor) \
    X(global_get_singleton, InterfaceGlobalGetSingleton) \
    X(object_get_instance_binding, InterfaceObjectGetInstanceBinding) \
    X(object_get_instance_from_id, InterfaceObjectGetInstanceFromId) \
    X(object_method_bind_ptrcall, InterfaceObjectMethodBindPtrcall) \
    X(object_set_instance, InterfaceObjectSetInstance) \
    X(object_set_instance_binding, InterfaceObjectSetInstanceBinding) \
    X(print_error, InterfacePrintError) \
    X(ref_set_object, InterfaceRefSetObject) \
    X(register_main_loop_callbacks, InterfaceRegisterMainLoopCallbacks) \
    X(string_name_new_with_utf8_chars_and_len, InterfaceStringNameNewWithUtf8CharsAndLen) \
    X(string_new_with_utf8_chars_and_len2, InterfaceStringNewWithUtf8CharsAndLen2) \
    X(string_to_utf8_chars, InterfaceStringToUtf8Chars) \
    X(variant_call, InterfaceVariantCall) \
    X(variant_can_convert_strict, InterfaceVariantCanConvertStrict) \
    X(variant_construct, InterfaceVariantConstruct) \
    X(variant_destroy, InterfaceVariantDestroy) \
    X(variant_get_object_instance_id, InterfaceVariantGetObjectInstanceId) \
    X(variant_get_ptr_destructor, InterfaceVariantGetPtrDestructor) \
    X(variant_get_ptr_internal_getter, InterfaceGetVariantGetInternalPtrFunc) \
    X(variant_get_type, InterfaceVariantGetType) \
    X(variant_get_type_name, InterfaceVariantGetTypeName) \
    X(variant_new_copy, InterfaceVariantNewCopy) \
    X(variant_new_nil, InterfaceVariantNewNil) \
    X(variant_stringify, InterfaceVariantStringify) \
    X(packed_byte_array_operator_index, InterfacePackedByteArrayOperatorIndex) \
    X(packed_byte_array_operator_index_const, InterfacePackedByteArrayOperatorIndexConst) \
    X(packed_color_array_operator_index, InterfacePackedColorArrayOperatorIndex) \
    X(packed_color_array_operator_index_const, InterfacePackedColorArrayOperatorIndexConst) \
    X(packed_float64_array_operator_index, InterfacePackedFloat64ArrayOperatorIndex) \
    X(packed_float64_array_operator_index_const, InterfacePackedFloat64ArrayOperatorIndexConst) \
    X(packed_int64_array_operator_index, InterfacePackedInt64ArrayOperatorIndex) \
    X(packed_int64_array_operator_index_const, InterfacePackedInt64ArrayOperatorIndexConst) \
    X(packed_vector2_array_operator_index, InterfacePackedVector2ArrayOperatorIndex) \
    X(packed_vector2_array_operator_index_const, InterfacePackedVector2ArrayOperatorIndexConst)

/// A typed layer over Godot's C interface. It knows nothing of navlib.
namespace gd {

struct Api {
#define GD_DECLARE(name, Type) GDExtension##Type name = nullptr;
    GD_FUNCTIONS(GD_DECLARE)
#undef GD_DECLARE
    GDExtensionClassLibraryPtr library = nullptr;
};

inline Api api;

/// Godot has checked its version against the `.gdextension` file.
inline void loadApi(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
#define GD_LOAD(name, Type) api.name = reinterpret_cast<GDExtension##Type>(find(#name));
    GD_FUNCTIONS(GD_LOAD)
#undef GD_LOAD
    api.library = library;
}

} // namespace gd
