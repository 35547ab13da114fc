extends "../test.gd"

var _level: WaypaintLevel2D
var _events: Array[String] = []


func test_an_agent_walks_round_a_new_wall() -> void:
	var agent := _add_agent([".....", ".....", "....."])
	var body: Node2D = agent.get_parent()
	agent.speed = 300
	agent.target_position = _level.get_cell_position(at(4, 0))
	await until(func() -> bool: return _level.get_cell_at(body.global_position).x == 1)
	_level.map.fill_walls(Rect2i(3, 0, 1, 2))
	await until(func() -> bool:
		check(not _level.map.is_wall(_level.get_cell_at(body.global_position)))
		return agent.is_navigation_finished())
	same(body.global_position, agent.target_position)
	same(_events, ["path", "path", "reached", "finished"])
	agent.target_position += Vector2.ONE
	check(agent.is_navigation_finished())
	body.global_position = _level.get_cell_position(at(0, 0))
	agent.target_position += Vector2.ONE
	check(not agent.is_navigation_finished())


func test_a_steered_agent_takes_a_portal() -> void:
	var agent := _add_agent(["..#.."])
	var body: Node2D = agent.get_parent()
	_level.map.add_link("Portal", at(1, 0), at(3, 0))
	_level.map.add_zone("Home", [at(4, 0)])
	agent.link_reached.connect(func(link_name: String, exit_position: Vector2) -> void:
		_events.append(link_name)
		body.global_position = exit_position)
	agent.goal = WaypaintGoal.zone("Home")
	await until(func() -> bool:
		var next := agent.get_next_path_position()
		body.global_position = body.global_position.move_toward(next, 3)
		check(not _level.map.is_wall(_level.get_cell_at(body.global_position)))
		return agent.is_navigation_finished())
	same(_events, ["path", "Portal", "reached", "finished"])


func test_a_large_agent_stops_on_stairs_and_goes_on() -> void:
	var agent := _add_agent(["."])
	var body: Node2D = agent.get_parent()
	var giant := WaypaintProfile.new()
	giant.size = 2
	_level.map = WaypaintMap.create(Rect2i(0, 0, 6, 2), Vector2(10, 10), WaypaintMap.CELL_SHAPE_SQUARE, 2)
	_level.profiles = [giant]
	_level.map.add_link("Stairs", at(1, 0), WaypaintMap.on_floor(at(3, 0), 1))
	body.global_position = _level.to_global(Vector2(10, 10))
	agent.speed = 300
	agent.target_floor = 1
	agent.target_position = _level.to_global(Vector2(52, 12))
	agent.link_reached.connect(func(_link: String, _exit: Vector2) -> void: agent.goal = null, CONNECT_ONE_SHOT)
	await until(agent.is_navigation_finished)
	same([body.global_position, agent.current_floor], [_level.to_global(Vector2(20, 10)), 0])
	agent.target_position = agent.target_position
	await until(agent.is_navigation_finished)
	same([body.global_position, agent.current_floor], [_level.to_global(Vector2(50, 10)), 1])


func test_an_agent_waits_for_a_door() -> void:
	var agent := _add_agent(["...."])
	_level.map.add_door("Gate", [at(2, 0)], false)
	agent.speed = 600
	agent.target_position = _level.get_cell_position(at(3, 0))
	check(agent.is_navigation_finished() and not agent.is_target_reachable())
	_level.map.set_door_open("Gate", true)
	await until(_events.has.bind("reached"))
	same(_events, ["path", "finished", "path", "reached", "finished"])


func test_an_agent_takes_its_next_goal_from_a_signal() -> void:
	var agent := _add_agent(["...."])
	var body: Node2D = agent.get_parent()
	agent.speed = 600
	agent.options = WaypaintOptions.new()
	agent.options.smooth = true
	agent.goal = WaypaintGoal.cell(at(3, 0))
	agent.target_reached.connect(func() -> void: agent.goal = WaypaintGoal.cell(at(1, 0)), CONNECT_ONE_SHOT)
	await until(func() -> bool: return _events.count("reached") == 2)
	same(body.global_position, _level.get_cell_position(at(1, 0)))


func test_a_crowd_spreads_out_crosses_and_outlives_its_map() -> void:
	_add_level(["....#....", ".........", "....#...."])
	var crowd := WaypaintCrowd2D.new()
	crowd.speed = 30
	crowd.debug_enabled = true
	add_child(crowd)
	var units: Array[Node2D] = []
	for i in 6:
		units.append(Node2D.new())
		crowd.add_child(units[i])
		units[i].global_position = _level.get_cell_position(at(0, 0))
	crowd.configure(units[0], "", 0.5)
	crowd.unit_arrived.connect(func(unit: Node2D) -> void: _events.append(str(unit)))
	crowd.send_all(_level.get_cell_position(at(8, 1)))
	await until(func() -> bool: return crowd.get_cell(units[1]).x > 3)
	var fallen: Node2D = units.pop_back()
	fallen.free()
	_level.map.add_terrain("Mud", 2)
	await until(func() -> bool:
		for unit in units:
			same(crowd.get_unit_at(crowd.get_cell(unit)), unit)
		return units.all(func(unit: Node2D) -> bool: return str(unit) in _events))
	check(units.all(func(unit: Node2D) -> bool: return crowd.get_cell(unit).x > 5))
	crowd.place(units[0], _level.get_cell_position(at(4, 0)))
	same(crowd.get_cell(units[0]), at(3, 0))
	_level.free()
	_add_level([".........", "#########", "#########"])
	check(crowd.get_cell(units[0]).y == 0 and crowd.get_cell(units[1]).y == 0)
	refuses(crowd.send.bind(self, Vector2.ZERO), "not a child")


func test_the_demo_plays() -> void:
	var scene: PackedScene = load("res://addons/waypaint/demo/demo.tscn")
	var demo := scene.instantiate()
	add_child(demo)
	var hero: WaypaintAgent2D = demo.get_node("Hero/Agent")
	var coin: Node2D = demo.get_node("Coin")
	var first_place := coin.position
	demo.get_node("Guards").process_mode = Node.PROCESS_MODE_DISABLED
	hero.target_position = first_place
	await until(func() -> bool: return coin.position != first_place, 3000)


func _add_level(rows: Array[String]) -> void:
	_level = WaypaintLevel2D.new()
	_level.position = Vector2(-70, 30)
	_level.scale = Vector2(2, 2)
	_level.debug_enabled = true
	_level.map = map_of(rows)
	add_child(_level)


func _add_agent(rows: Array[String]) -> WaypaintAgent2D:
	_add_level(rows)
	var body := Node2D.new()
	var agent := WaypaintAgent2D.new()
	body.position = _level.get_cell_position(at(0, 0))
	body.add_child(agent)
	add_child(body)
	agent.debug_enabled = true
	agent.path_changed.connect(_events.append.bind("path"))
	agent.target_reached.connect(_events.append.bind("reached"))
	agent.navigation_finished.connect(_events.append.bind("finished"))
	return agent
