extends SceneTree
# Run from an exported pack, where the project's files are no longer on the disk.


func _initialize() -> void:
	var loaded: WaypaintMap = load("res://squares.nav")
	var demo: PackedScene = load("res://addons/waypaint/demo/demo.tscn")
	root.add_child(demo.instantiate())
	var ends: Array[Vector2i] = []
	for map: WaypaintMap in [loaded, WaypaintMap.load_nav("res://squares.nav")]:
		ends.append(map.find_path(Vector2i(0, 0), Vector2i(4, 0)).cells[-1])
	print("From the pack: ", ends)
	quit(0 if ends == [Vector2i(4, 0), Vector2i(4, 0)] else 1)
