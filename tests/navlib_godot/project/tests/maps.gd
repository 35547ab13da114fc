extends "../test.gd"


func test_costs_match_a_star_grid_on_random_maps() -> void:
	var random := RandomNumberGenerator.new()
	for trial in 16:
		random.seed = trial
		var region := Rect2i(random.randi_range(-30, 30), random.randi_range(-30, 30), 20, 14)
		var any_cell := func() -> Vector2i: return region.position + at(random.randi() % 20, random.randi() % 14)
		var peer := AStarGrid2D.new()
		peer.region = region
		peer.diagonal_mode = trial % 4 as AStarGrid2D.DiagonalMode
		peer.update()
		var map := WaypaintMap.create(region)
		var profile := map.get_profile()
		profile.diagonal_mode = trial % 4 as WaypaintProfile.DiagonalMode
		map.set_profile(profile)
		map.pay_on_entering = true
		same(map.get_profile().diagonal_mode, profile.diagonal_mode)
		for question in 60:
			var cell: Vector2i = any_cell.call()
			peer.set_point_solid(cell)
			map.set_wall(cell)
			cell = any_cell.call()
			var block := Rect2i(cell - at(2, 2), at(4, 3))
			var cost := random.randi_range(1, 9)
			peer.fill_weight_scale_region(block, cost)
			map.fill_cost(block, cost)
			var goal: Vector2i = any_cell.call()
			if not peer.is_point_solid(cell):
				near(map.find_path(cell, goal).cost, _cost_of(peer.get_id_path(cell, goal), peer))
				near(map.find_cost(cell, goal), _cost_of(map.find_path(cell, goal).cells, peer))


func test_a_path_converts_each_part() -> void:
	var map := map_of(["..#.", "..#."])
	map.add_link("Jump", at(1, 1), at(3, 1), 5.0, false)
	var path := map.find_path(at(0, 0), at(3, 0))
	same(path.status, WaypaintPath.STATUS_FOUND)
	near(path.cost, sqrt(2) + 6)
	same(path.waypoints, [at(0, 0), at(1, 1), at(3, 1), at(3, 0)])
	same(path.positions, PackedVector2Array([Vector2(5, 5), Vector2(15, 15), Vector2(35, 15), Vector2(35, 5)]))
	same(path.links, PackedStringArray(["", "", "Jump", ""]))
	same(map.explain(path).links, 5.0)
	var back := map.find_path(at(3, 0), at(0, 0))
	same([back.status, back.cost, back.cells], [WaypaintPath.STATUS_UNREACHABLE, INF, []])
	same(map.find_path(Vector2i.MIN, Vector2i.MAX).status, WaypaintPath.STATUS_OUT_OF_BOUNDS)


# Typed calls with every argument go by another route through Godot than those with defaults or Variants.
func test_typed_and_untyped_calls_agree() -> void:
	var map := map_of(["...", "..."])
	var no_options: WaypaintOptions = null
	for repeat in 3:
		var typed := map.find_path(at(0, 0), at(2, 0), no_options)
		var untyped: WaypaintPath = map.call("find_path", Vector2(0, 0), at(2, 0))
		same(typed.get_cells(), untyped.get("cells"))
		same(typed.get_positions(), untyped.get("positions"))
		check(typed.get_cells().is_typed())
	var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
	for repeat in 100:
		check(map.find_path(at(0, 0), at(2, 0), no_options).is_found())
	check(Performance.get_monitor(Performance.OBJECT_COUNT) <= objects + 1)


func test_every_kind_of_goal() -> void:
	var map := map_of([".........."])
	map.add_marker("Well", at(7, 0), "water", {"depth": 3})
	map.add_zone("Camp", [at(8, 0), at(9, 0)])
	var from := at(4, 0)
	same(map.find_path_to(from, WaypaintGoal.any_of([at(0, 0), at(5, 0)])).goal_index, 1)
	same(map.find_path_to(from, WaypaintGoal.any_of([at(0, 0), at(5, 0)], [-4, 0])).goal_index, 0)
	near(map.find_path_to(from, WaypaintGoal.tag("water")).cost, 3)
	near(map.find_path_to(from, WaypaintGoal.zone("Camp")).cost, 4)
	var far_left := WaypaintGoal.matching(func(cell: Vector2i) -> bool: return map.find_cost(cell, at(9, 0)) > 7)
	near(map.find_path_to(from, far_left).cost, 3)
	same(map.find_path_from_any([at(0, 0), at(9, 0)], WaypaintGoal.tag("water")).start_index, 1)
	same(map.find_path_from_any([], WaypaintGoal.tag("water")).is_found(), false)
	same(map.get_marker("Well"), {"name": "Well", "tag": "water", "cell": at(7, 0), "properties": {"depth": "3"}})
	var search := map.begin_search(from, far_left)
	check(search.resume(1) == null)
	near(search.resume().cost, 3)
	near(search.resume().cost, 3)


func test_options() -> void:
	var map := map_of([".....", "#####"])
	map.add_door("Gate", [at(2, 0)], false)
	var options := WaypaintOptions.new()
	same(map.find_path(at(0, 0), at(4, 0), options).status, WaypaintPath.STATUS_UNREACHABLE)
	options.open_doors.append("Gate")
	near(map.find_path(at(0, 0), at(4, 0), options).cost, 4)
	check(WaypaintOptions.new().open_doors.is_empty())
	options.max_cost = 3
	same(map.find_path(at(0, 0), at(4, 0), options).status, WaypaintPath.STATUS_TOO_FAR)
	options.blocked.append(at(3, 0))
	options.allow_partial = true
	options.max_cost = INF
	same(map.find_path(at(0, 0), at(4, 0), options).cells.back(), at(2, 0))
	options.shut_doors = ["Gate"]
	same(map.find_path(at(0, 0), at(4, 0), options).cells.back(), at(1, 0))
	options.allow_blocked_start = true
	same(map.find_path(at(1, 1), at(0, 0), options).cells, [at(1, 0), at(0, 0)])


func test_terrains_layers_and_profiles() -> void:
	var map := map_of(["...", "..."])
	map.add_terrain("Water", 4)
	map.add_layer("Danger", 10)
	map.fill_terrain(Rect2i(1, -5, 1, 50), "Water")
	map.set_layer_values("Danger", Rect2i(1, 0, 3, 2), [0, 51, 9, 255, 102, 9])
	var cat := WaypaintProfile.new()
	cat.name = "Cat"
	cat.terrain_costs["Water"] = INF
	map.set_profile(cat)
	map.set_layer_weight("Danger", 5, "Cat")
	same(map.get_profile_names(), PackedStringArray(["Default", "Cat"]))
	same(map.get_profile("Cat").layer_weights, {"Danger": 5.0})
	same([map.get_terrain(at(1, 1)), map.get_layer_value("Danger", at(2, 1))], ["Water", 102])
	near(map.get_cost(at(1, 1)), 14)
	near(map.get_cost(at(2, 1), "Cat"), 3)
	check(map.is_reachable(at(0, 0), at(2, 0)) and not map.is_reachable(at(0, 0), at(2, 0), "Cat"))
	map.set_fixed_cost(at(1, 1), 2)
	near(map.get_cost(at(1, 1)), 2)
	map.clear_fixed_cost(at(1, 1))
	map.set_terrain_cost("Water", 1)
	near(map.get_cost(at(1, 1)), 11)


func test_thin_walls_exits_and_floors() -> void:
	var map := WaypaintMap.create(Rect2i(-1, -1, 3, 1), Vector2.ONE, WaypaintMap.CELL_SHAPE_SQUARE, 2)
	var upstairs := WaypaintMap.on_floor(at(-1, -1), 1)
	same([WaypaintMap.floor_of(upstairs), WaypaintMap.on_floor(upstairs, 0)], [1, at(-1, -1)])
	map.add_link("Stairs", at(1, -1), upstairs, 3)
	same(map.find_path(at(0, -1), upstairs + Vector2i.RIGHT).cells, [at(0, -1), at(1, -1), upstairs, upstairs + at(1, 0)])
	map.set_exits(at(0, -1), 1 << WaypaintMap.DIRECTION_EAST)
	check(not map.is_reachable(upstairs, at(-1, -1)))
	map.set_thin_wall(at(1, -1), at(0, -1))
	check(map.has_thin_wall(at(0, -1), at(1, -1)) and not map.is_reachable(at(0, -1), upstairs))
	map.set_thin_wall(at(1, -1), at(0, -1), false)
	map.add_thin_door("Hatch", at(0, -1), at(1, -1), false)
	same(map.get_door("Hatch").edges, [at(0, -1), at(1, -1)])
	check(not map.is_door_open("Hatch") and not map.is_reachable(at(0, -1), upstairs))
	map.remove_door("Hatch")
	check(map.is_reachable(at(0, -1), upstairs))
	map.remove_link("Stairs")
	same(map.get_links(), [])


func test_ranges_fields_and_cuts() -> void:
	var map := map_of(["..#..", ".....", "..#.."])
	var reach := map.find_range(at(0, 1), 3, null, [at(2, 1)])
	check(reach.has(at(3, 1)) and not reach.has(at(2, 1)) and not reach.has(at(4, 1)))
	map.find_range(at(4, 0), 1)
	same(reach.get_path_to(at(3, 1)).waypoints, [at(0, 1), at(3, 1)])
	same(map.find_must_pass([at(0, 0)], [at(4, 0)]), [at(1, 1), at(2, 1), at(3, 1)])
	check(map.would_cut_off([at(0, 0)], [at(4, 0)], [at(2, 1)]))
	same(map.find_costs([at(0, 1)], [at(1, 1), at(2, 0)]), PackedFloat64Array([1, INF]))
	var field := map.find_field_to([at(4, 1)])
	same(field.get_direction(Vector2(5, 15)), Vector2.RIGHT)
	for wall: bool in [true, false, true]:
		map.set_wall(at(2, 1), wall)
		field.update()
		near(field.get_cost(at(0, 1)), INF if wall else 4.0)
		same(field.get_next(at(0, 1)), at(0, 1) if wall else at(1, 1))
	same(map.find_flee_field([at(0, 0)]).get_next(at(0, 1)), at(1, 2))
	check(map.find_random_reachable(at(0, 0), 7).x < 2)
	same(map.find_nearest_open(at(2, 1), 0.5), Vector2i.MAX)


func test_rays_face_their_source() -> void:
	for shape in 6:
		var map := WaypaintMap.create(Rect2i(-4, -4, 9, 9), Vector2(20, 10), shape as WaypaintMap.CellShape)
		map.set_wall(at(0, 0))
		for cell: Vector2i in [at(-3, 1), at(3, 0), at(1, 3), at(0, -3)]:
			var from := map.map_to_local(cell)
			var hit := map.cast_ray(from, map.map_to_local(at(0, 0)))
			var normal: Vector2 = hit.normal
			var point: Vector2 = hit.position
			same(hit.cell, at(0, 0))
			check(normal.is_normalized() and normal.dot(from - point) > 0, hit)
			same(map.local_to_map(point - normal * 0.01), at(0, 0))
		same(map.cast_ray(map.map_to_local(at(2, 2)), map.map_to_local(at(3, 3))), {})


func test_a_follower_mends_its_path() -> void:
	var map := map_of([".....", "....."])
	var options := WaypaintOptions.new()
	var follower := map.follow(at(0, 0), WaypaintGoal.cell(at(4, 0)), options)
	follower.move_to(follower.next_cell)
	check(follower.is_clear())
	options.blocked = [at(3, 0)]
	check(not follower.is_clear())
	same(follower.repair(), WaypaintPath.STATUS_FOUND)
	check(follower.path.cells[0] == at(1, 0) and at(3, 0) not in follower.path.cells)
	map.add_terrain("Mud", 2)
	check(not follower.is_clear())
	while follower.repair() == WaypaintPath.STATUS_FOUND and not follower.has_arrived():
		follower.move_to(follower.next_cell)
	same(follower.cell, at(4, 0))


func test_a_prepared_change_waits_until_it_is_published() -> void:
	var map := map_of(["....."])
	map.update()
	map.fill_cost(map.region, 3)
	var change := map.prepare_changes()
	change.finish()
	near(map.find_cost(at(0, 0), at(4, 0)), 4)
	change.publish()
	near(map.find_cost(at(0, 0), at(4, 0)), 12)
	refuses(change.publish, "not prepared")


func test_more_changes_than_are_gathered_at_once() -> void:
	var map := WaypaintMap.create(Rect2i(0, 0, 64, 64))
	map.update()
	for i in 70000:
		map.set_cost(at(i & 63, i >> 6 & 63), 1 + (i >> 16))
	near(map.find_cost(at(0, 0), at(63, 0)), 126)


func test_threads_ask_while_the_map_changes() -> void:
	var map := WaypaintMap.create(Rect2i(0, 0, 32, 32))
	var costs := PackedFloat64Array()
	costs.resize(400)
	var ask := func(i: int) -> void: costs[i] = map.find_path(at(0, 0), at(i % 32, 0)).cost
	var task := WorkerThreadPool.add_group_task(ask, costs.size())
	for i in 100:
		map.set_wall(at(i % 32, 9), i < 50)
		map.update()
	WorkerThreadPool.wait_for_group_task_completion(task)
	for i in costs.size():
		near(costs[i], i % 32)


func test_a_crowd_goes_on_as_its_copy_does() -> void:
	var map := map_of([".....", "....."])
	map.add_patrol("Beat", [at(4, 0), at(0, 0)], true)
	var crowd := WaypaintCrowd.create(map)
	var guard := crowd.add(at(0, 0))
	crowd.set_goal(guard, WaypaintGoal.patrol("Beat"))
	var copy := crowd.duplicate()
	for tick in 5:
		crowd.step()
		copy.step()
	same([crowd.get_cell(guard), crowd.get_heading(guard)], [at(3, 0), WaypaintMap.DIRECTION_WEST])
	same(copy.get_agent_at(at(3, 0)), guard)
	same(crowd.get_position(guard, 0.5), Vector2(40, 5))
	refuses(crowd.add.bind(at(3, 0)), "in the way")
	map.add_layer("Smoke", 1)
	refuses(crowd.step, "made again")


func test_drawing_takes_answers_of_every_size() -> void:
	var map := map_of(["..#.", ".5#."])
	map.set_exits(at(0, 0), 1)
	map.add_link("Loop", at(0, 1), at(0, 1))
	var drawn: Array[Vector2i] = []
	draw.connect(func() -> void:
		map.draw(self)
		map.draw(self, "", 0, Rect2(900, 900, 5, 5))
		for goal: Vector2i in [at(0, 0), at(1, 1), at(2, 0)]:
			map.draw_path(self, map.find_path(at(0, 0), goal), Color.RED)
			map.draw_field(self, map.find_field_to([goal]), Color.RED)
			map.draw_cells(self, map.find_range(goal, 2).cells, Color.RED)
			drawn.append(goal))
	queue_redraw()
	await until(func() -> bool: return drawn.size() == 3)


func test_bad_calls_are_refused_and_change_nothing() -> void:
	var map := map_of(["...", "..."])
	var before := map.to_bytes()
	var bad_shape := 9
	refuses(map.set_wall.bind(at(3, 0)), "(3, 0) is outside")
	refuses(map.set_cost.bind(at(0, 0), NAN), "cost must be")
	refuses(map.set_costs.bind(Rect2i(0, 0, 2, 1), [2.0, -1.0]), "cost must be")
	refuses(map.set_walls.bind(Rect2i(0, 0, 2, 2), [1, 1, 1]), "3 values do not fill")
	refuses(map.set_fixed_cost.bind(at(0, 0), -1.0), "cost")
	refuses(map.set_terrain.bind(at(0, 0), "Lava"), "no terrain is named 'Lava'")
	refuses(map.set_thin_wall.bind(at(0, 0), at(1, 1)), "do not share a side")
	refuses(map.set_exits.bind(at(0, 0), 256), "not from 0 to 255")
	refuses(map.add_terrain.bind("Ground", 1.0), "Ground")
	refuses(map.add_link.bind("Far", at(0, 0), at(1, 0), 1.0, true, ["Bat"]), "no profile is named 'Bat'")
	refuses(map.set_profile.bind(null), "expected a WaypaintProfile")
	refuses(map.find_path.bind(at(0, 0), at(1, 0), map), "expected a WaypaintOptions")
	refuses(map.find_path_to.bind(at(0, 0), WaypaintGoal.tag("gold")), "gold")
	refuses(map.find_field_to.bind(["north"]), "expected Vector2i, but got String")
	refuses(map.set_placement.bind(Vector2.ZERO), "size")
	refuses(func() -> void: WaypaintMap.create(Rect2i(0, 0, 9000, 1)), "8192")
	refuses(func() -> void: WaypaintMap.create(Rect2i(0, 0, 1, 1), Vector2.ONE, bad_shape as WaypaintMap.CellShape), "no value of WaypaintMap.CellShape")
	map.fill_walls(Rect2i(Vector2i.MAX, Vector2i.MAX))
	same(map.to_bytes(), before)


func _cost_of(cells: Array[Vector2i], peer: AStarGrid2D) -> float:
	var cost := INF if cells.is_empty() else 0.0
	for i in range(1, cells.size()):
		cost += cells[i].distance_to(cells[i - 1]) * peer.get_point_weight_scale(cells[i])
	return cost
