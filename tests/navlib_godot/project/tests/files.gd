extends "../test.gd"

const PATH := "user://level.nav"


func test_a_nav_is_a_resource() -> void:
	var map: WaypaintMap = load("res://squares.nav")
	check(is_same(map, load("res://squares.nav")))
	same(map.to_bytes(), FileAccess.get_file_as_bytes("res://squares.nav"))
	ResourceLoader.load_threaded_request("res://house.nav")
	var house: WaypaintMap = ResourceLoader.load_threaded_get("res://house.nav")
	check(house.floor_count > 1)


func test_a_saved_map_keeps_its_cells_numbers() -> void:
	var map := WaypaintMap.create(Rect2i(-3, -1, 5, 4), Vector2(8, 6), WaypaintMap.CELL_SHAPE_FLAT_EVEN)
	map.set_wall(at(-2, 0))
	for path: String in ["user://saved.tres", "user://saved.res"]:
		same(ResourceSaver.save(map, path), OK)
		var loaded: WaypaintMap = load(path)
		check(loaded.is_wall(at(-2, 0)))
		same(loaded.find_path(at(-3, 0), at(1, 2)).positions, map.find_path(at(-3, 0), at(1, 2)).positions)


func test_a_level_follows_its_file_and_outlives_a_damaged_one() -> void:
	_write(map_of(["..."]).to_bytes())
	var level := WaypaintLevel2D.new()
	level.nav = load(PATH)
	add_child(level)
	level.map.set_wall(at(0, 0))
	check(not level.nav.is_wall(at(0, 0)))

	_write(map_of([".#.."]).to_bytes())
	await _next_look()
	same([level.map.region.size, level.map.is_wall(at(1, 0))], [at(4, 1), true])

	print("BEGIN expected error")
	_write(PackedByteArray([1, 2, 3]))
	await _next_look()
	print("END expected error")
	var errors := output.take_errors()
	check(errors.size() == 1 and errors[0].contains(PATH), errors)
	same(level.map.region.size, at(4, 1))
	refuses(func() -> void: WaypaintMap.load_nav(PATH), PATH)
	refuses(func() -> void: WaypaintMap.load_nav("res://none.nav"), "no such file")


func _write(bytes: PackedByteArray) -> void:
	FileAccess.open(PATH, FileAccess.WRITE).store_buffer(bytes)


# Files are looked at four times a second, of real time.
func _next_look() -> void:
	OS.delay_msec(260)
	await get_tree().process_frame
	await get_tree().process_frame
