@tool
extends Node2D
# Debug drawing in a map's own space, above everything else. Whoever adds one connects to its `draw`.


static func is_wanted(node: Node, enabled: bool) -> bool:
	return enabled or Engine.is_editor_hint() or node.get_tree().debug_navigation_hint


func _init(parent: Node, painter: Callable) -> void:
	top_level = true
	z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	visible = false
	draw.connect(painter)
	parent.add_child(self, false, INTERNAL_MODE_BACK)


func get_area_on_screen() -> Rect2:
	var screen := Rect2(Vector2.ZERO, get_viewport_rect().size)
	var to_screen := get_global_transform_with_canvas()
	if Engine.is_editor_hint():
		to_screen = get_viewport().global_canvas_transform * to_screen
	return to_screen.affine_inverse() * screen
