extends SceneTree
# Times paths from GDScript beside AStarGrid2D, on generated weighted maps. Both pay for the cell that they enter and
# cut no corners, so they find equal costs, which is checked. AStarGrid2D has its best heuristic that stays exact.

# Each is timed once, because the map remembers parts of its paths.
const TRIPS := 500


func _initialize() -> void:
	print("%-9s %5s %15s %19s %7s" % ["map", "side", "get_id_path us", "find_path.cells us", "ratio"])
	for side: int in [512, 64]:
		for kind: String in ["terrain", "noise"]:
			_measure(kind, side)
	quit()


func _measure(kind: String, side: int) -> void:
	var peer := AStarGrid2D.new()
	peer.region = Rect2i(0, 0, side, side)
	peer.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	peer.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	peer.update()
	var map := WaypaintMap.create(peer.region)
	map.pay_on_entering = true
	_fill(kind, peer, map)

	var random := RandomNumberGenerator.new()
	random.seed = 1
	var starts: Array[Vector2i] = []
	var goals: Array[Vector2i] = []
	while starts.size() < TRIPS:
		var start := Vector2i(random.randi() % side, random.randi() % side)
		var goal := Vector2i(random.randi() % side, random.randi() % side)
		if map.is_reachable(start, goal):
			starts.append(start)
			goals.append(goal)

	var paths: Array[Array] = []
	var began := _get_cpu_micros()
	for i in TRIPS:
		paths.append(peer.get_id_path(starts[i], goals[i]))
	var between := _get_cpu_micros()
	for i in TRIPS:
		paths.append(map.find_path(starts[i], goals[i]).cells)
	var ours := (_get_cpu_micros() - between) / TRIPS
	var theirs := (between - began) / TRIPS
	for i in TRIPS:
		if absf(_cost_of(paths[i], peer) - _cost_of(paths[TRIPS + i], peer)) > 1e-4 * _cost_of(paths[i], peer):
			push_error("The costs differ from %s to %s" % [starts[i], goals[i]])
	print("%-9s %5d %15.1f %19.1f %6.0fx" % [kind, side, theirs, ours, theirs / ours])


# The processor time of this thread, so that other work on the machine counts less. Linux adds it up when a thread sleeps.
func _get_cpu_micros() -> float:
	OS.delay_usec(1)
	return FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line().get_slice(" ", 0).to_float() / 1000


# "terrain" has rocks, and patches that cost 1 to 8. "noise" has no walls, and a cost of 1 to 20 for each cell.
func _fill(kind: String, peer: AStarGrid2D, map: WaypaintMap) -> void:
	var noise := FastNoiseLite.new()
	noise.frequency = 0.04
	var random := RandomNumberGenerator.new()
	random.seed = 2
	for y in peer.region.size.y:
		for x in peer.region.size.x:
			var cell := Vector2i(x, y)
			var wetness := noise.get_noise_2d(x + 5000, y)
			var cost := 8.0 if wetness > 0.35 else 3.0 if wetness > 0.0 else 1.5 if wetness > -0.3 else 1.0
			if kind == "noise":
				cost = random.randi_range(1, 20)
			elif noise.get_noise_2d(x, y) > 0.25:
				peer.set_point_solid(cell)
				map.set_wall(cell)
			peer.set_point_weight_scale(cell, cost)
			map.set_cost(cell, cost)


func _cost_of(cells: Array[Vector2i], peer: AStarGrid2D) -> float:
	var cost := 0.0
	for i in range(1, cells.size()):
		cost += cells[i].distance_to(cells[i - 1]) * peer.get_point_weight_scale(cells[i])
	return cost
