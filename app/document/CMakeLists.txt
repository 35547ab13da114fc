waypaint_library(document LEVEL 1 LINKS waypaint_pipeline waypaint_scheduler Qt6::Gui)
set_target_properties(waypaint_document PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
