extends "../test.gd"
# Runs tests/conformance/cases.txt. Its README says what each line means.

var _map: WaypaintMap
var _crowd: WaypaintCrowd
var _follower: WaypaintFollower
var _profile := ""
var _words := PackedStringArray()


func test_gives_the_same_bits_as_navlib() -> void:
	var answers := 0
	for line in FileAccess.get_file_as_string("res://cases.txt").split("\n", false):
		if line.begins_with("#"):
			continue
		_words = line.get_slice(" => ", 0).split(" ")
		var answer: Variant = call("_" + _words[0].replace("-", "_") + "_case")
		if line.contains(" => "):
			check(str(answer) == line.get_slice(" => ", 1), "%s, but got %s" % [line, answer])
			answers += 1
	check(answers > 0)


func _load_case() -> void:
	_start(WaypaintMap.load_nav("res://" + _words[1]))


func _bake_case() -> void:
	var costs := _words[2].split_floats(";")
	var region := Rect2i(0, 0, int(_number(1)), int(costs.size() / _number(1)))
	var map := WaypaintMap.create(region)
	map.set_costs(region, costs)
	map.set_walls(region, Array(costs).map(func(cost: float) -> int: return 1 if cost == 0.0 else 0))
	_start(map)


func _profile_case() -> void:
	_profile = _words[1]


func _centre_case() -> String:
	return _text(_map.map_to_local(_cell(1)))


func _cell_at_case() -> String:
	return _text(_map.local_to_map(_point(1)))


func _path_case() -> String:
	return _text(_map.find_path_to(_cell(1), _goal(2), _options()))


func _cost_case() -> String:
	return _text(_map.find_cost(_cell(1), _cell(2), _profile))


func _nearest_case() -> String:
	return _text(_map.find_nearest_open(_cell(1), INF, _profile))


func _range_case() -> String:
	var reach := _map.find_range(_cell(1), _number(2), _options())
	return _text(reach.cells) + " " + _text(reach.costs[-1])


func _field_case() -> String:
	return _field_text(_map.find_field_to(_cells(_words[1]), _options()), _cell(2))


func _flee_case() -> String:
	return _field_text(_map.find_flee_field(_cells(_words[1]), _options()), _cell(2))


func _see_case() -> String:
	return _text(_map.can_see(_cell(1), _cell(2)))


func _view_case() -> String:
	return _text(_map.find_view(_cell(1), _number(2)))


func _ray_case() -> String:
	var hit := _map.cast_ray(_point(1), _point(2))
	return _text(hit.cell) + " " + _text(hit.position) if hit else "-"


func _slide_case() -> String:
	return _text(_map.slide(_point(1), _point(2), _number(3), 0, _profile))


func _random_case() -> String:
	return _text(_map.find_random_reachable(_cell(1), _words[2].to_int(), INF, _profile))


func _must_pass_case() -> String:
	return _text(_map.find_must_pass(_cells(_words[1]), _cells(_words[2]), _profile))


func _cuts_off_case() -> String:
	return _text(_map.would_cut_off(_cells(_words[1]), _cells(_words[2]), _cells(_words[3]), _profile))


func _follow_case() -> void:
	_follower = _map.follow(_cell(1), _goal(2), _options())


func _walk_case() -> String:
	for move in int(_number(1)):
		_follower.move_to(_follower.next_cell)
	var next := _follower.next_cell
	return _text(Vector2i.MAX if next == _follower.cell else next) + " " + _text(_follower.is_clear())


func _repair_case() -> String:
	return _name_of(_follower.repair(), "WaypaintPath") + " " + _text(_follower.waypoints_ahead)


func _wall_case() -> void:
	_map.set_wall(_cell(1), _words[2] == "1")
	_map.update()


func _door_case() -> void:
	_map.set_door_open(_words[1], _words[2] == "1")
	_map.update()


func _cell_cost_case() -> void:
	_map.set_fixed_cost(_cell(1), _number(2))
	_map.update()


func _layer_weight_case() -> void:
	_map.set_layer_weight(_words[1], _number(2))
	_map.update()


func _agent_case() -> void:
	_crowd.set_goal(_crowd.add(_cell(1), "", _number(3)), _goal(2))


func _step_case() -> String:
	for tick in int(_number(1)):
		_crowd.step()
	var agents := Array(_crowd.get_agents())
	var statuses := Array(_crowd.get_statuses()).map(_name_of.bind("WaypaintCrowd"))
	return " ".join([_text(agents.map(_crowd.get_cell)), _text(statuses), _text(Array(_crowd.get_positions()))])


func _start(map: WaypaintMap) -> void:
	_map = map
	_crowd = WaypaintCrowd.create(map)
	_profile = ""


func _number(index: int) -> float:
	return _words[index].to_float()


func _point(index: int) -> Vector2:
	var parts := _words[index].split_floats(",")
	return Vector2(parts[0], parts[1])


func _cell(index: int) -> Vector2i:
	return _cells(_words[index])[0]


func _cells(text: String) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for item in text.split(";", false):
		var parts := (item + ",0").split(",")
		cells.append(WaypaintMap.on_floor(at(int(parts[0]), int(parts[1])), int(parts[2])))
	return cells


func _goal(index: int) -> WaypaintGoal:
	if _words[index].begins_with("tag:"):
		return WaypaintGoal.tag(_words[index].get_slice(":", 1))
	if _words[index].begins_with("zone:"):
		return WaypaintGoal.zone(_words[index].get_slice(":", 1))
	var cells := _cells(_words[index])
	return WaypaintGoal.cell(cells[0]) if cells.size() == 1 else WaypaintGoal.any_of(cells)


func _option(key: String, otherwise: String = "") -> String:
	for word in _words:
		if word.begins_with(key + "="):
			return word.get_slice("=", 1)
	return otherwise


func _options() -> WaypaintOptions:
	var options := WaypaintOptions.new()
	options.profile = _profile
	options.smooth = "smooth" in _words
	options.allow_partial = "partial" in _words
	options.in_sight = "in-sight" in _words
	options.radius = _option("radius").to_float()
	options.max_cost = _option("max-cost").to_float() if _option("max-cost") else INF
	options.blocked = _cells(_option("blocked"))
	options.open_doors.assign(_option("open").split(";", false))
	return options


func _name_of(status: int, owner_class: String) -> String:
	for constant in ClassDB.class_get_enum_constants(owner_class, "Status"):
		if ClassDB.class_get_integer_constant(owner_class, constant) == status:
			return constant.trim_prefix("STATUS_").to_kebab_case()
	return "?"


func _field_text(field: WaypaintField, cell: Vector2i) -> String:
	var next := field.get_next(cell)
	return _text(field.get_cost(cell)) + " " + _text(Vector2i.MAX if next == cell else next)


func _hex(bytes: PackedByteArray) -> String:
	bytes.reverse()
	return bytes.hex_encode()


func _text(value: Variant) -> String:
	if value is bool:
		return "1" if value else "0"
	if value is float:
		return _hex(PackedFloat64Array([value]).to_byte_array())
	if value is Vector2:
		var bytes := PackedVector2Array([value]).to_byte_array()
		return _hex(bytes.slice(0, 4)) + "," + _hex(bytes.slice(4))
	if value is Vector2i:
		var cell: Vector2i = value
		var flat := WaypaintMap.on_floor(cell, 0)
		var floor_text := ",%d" % WaypaintMap.floor_of(cell) if cell != flat else ""
		return "-" if cell == Vector2i.MAX else "%d,%d%s" % [flat.x, flat.y, floor_text]
	if value is Array:
		var items: Array = value
		return "-" if items.is_empty() else ";".join(items.map(_text))
	if value is WaypaintPath:
		var path: WaypaintPath = value
		var status := _name_of(path.status, "WaypaintPath")
		return " ".join([status, _text(path.cost), _text(path.waypoints)]) if path.waypoints else status
	return str(value)
