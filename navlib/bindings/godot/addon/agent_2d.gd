@icon("icons/agent.svg")
class_name WaypaintAgent2D
extends Node
## Leads its parent, a [Node2D], along the cheapest path, and finds another when the map changes.
##
## Set [member target_position] or [member goal]. With a [member speed], the agent moves its parent by itself.
## Otherwise steer towards [method get_next_path_position], as with [NavigationAgent2D]:
## [codeblock]
## func _physics_process(_delta: float) -> void:
##     if not agent.is_navigation_finished():
##         velocity = global_position.direction_to(agent.get_next_path_position()) * 200.0
##         move_and_slide()
## [/codeblock]
## The path ends at the centre of a cell. Agents pass through one another: see [WaypaintCrowd2D].

## Emitted after each search, also if it found no path.
signal path_changed
## Emitted where a link starts. Play the jump or, for a portal, move the parent to [param exit_position].
signal link_reached(link_name: String, exit_position: Vector2)
## Emitted at the end of a path that reaches its goal, just before [signal navigation_finished].
signal target_reached
## Emitted at the end of a path, even a partial one, and when there is none.
signal navigation_finished

const _Overlay := preload("overlay.gd")

## If it is empty, the first in the scene tree.
@export var level: WaypaintLevel2D
## The profile, smoothing, keys and so on. After changing them, call [method repath].
@export var options: WaypaintOptions:
	set(value):
		options = value
		repath()
## In pixels a second. Above 0, the agent moves its parent in each physics frame.
@export_range(0, 1000, 1, "or_greater", "suffix:px/s") var speed := 0.0
## A parent that is steered has reached a point of the path when it is this near. Make it more than one frame's move.
@export_range(0.01, 100, 0.01, "or_greater", "suffix:px") var path_desired_distance := 4.0
## A parent that is pushed this far from the path gets a new one.
@export_range(0.01, 500, 0.01, "or_greater", "suffix:px") var path_max_distance := 32.0
## Looks for a cheaper path after each change of the map. Otherwise it keeps a path for as long as that is open,
## which is quicker for thousands of agents.
@export var seeks_shortcuts := true

@export_group("Debug", "debug_")
## Draws the path, as [b]Debug > Visible Navigation[/b] does.
@export var debug_enabled := false
## The colour of the path.
@export var debug_color := Color(1.0, 0.95, 0.4)

## Where to go: [method WaypaintGoal.zone], for example. [code]null[/code] stops the agent.
var goal: WaypaintGoal:
	set(value):
		goal = value
		_target_cell = Vector2i.MAX
		_target_is_new = false
		_is_finished = value == null
		_is_on_link = _is_on_link and value != null
		repath()
## A global position to go to, on [member target_floor]. Setting it in every frame costs little.
var target_position := Vector2.ZERO:
	set(value):
		target_position = value
		_target_is_new = true
## The floor of [member target_position]. Set it first.
var target_floor := 0
## The floor that the parent is on. Links change it.
var current_floor := 0

var _follower: WaypaintFollower
var _target_cell := Vector2i.MAX
var _target_is_new := false
var _is_finished := true
var _needs_path := false
var _map_has_changed := false
# The stretch that the parent is on, in the map's space. It may first lead to the middle of the path's first cell.
var _from := Vector2.ZERO
var _to := Vector2.ZERO
var _to_cell := Vector2i.ZERO
var _is_on_link := false
var _overlay := _Overlay.new(self, _draw_path)
var _followed_level: WaypaintLevel2D


## Returns the global position to steer towards, or the parent's own if there is none.
func get_next_path_position() -> Vector2:
	_update()
	return _get_body().global_position if _is_finished else level.get_map_transform() * _to


## Returns whether the agent has nowhere to go: it has arrived, has no goal, or has no path.
func is_navigation_finished() -> bool:
	_update()
	return _is_finished


## Returns whether a path leads all the way to the goal.
func is_target_reachable() -> bool:
	var path := get_current_path()
	return path != null and path.is_found()


## Returns the path from where it was last found, in the map's space, or [code]null[/code] with no goal.
func get_current_path() -> WaypaintPath:
	_update()
	return _follower.path if _follower else null


## Finds the path again before the next move.
func repath() -> void:
	_needs_path = true


func _physics_process(delta: float) -> void:
	var body := _get_body()
	var left := speed * delta
	_update()
	while left > 0.0 and not _is_finished:
		var next := level.get_map_transform() * _to
		var distance := body.global_position.distance_to(next)
		body.global_position = body.global_position.move_toward(next, left)
		if distance > left or distance == 0.0:
			break
		left -= distance
		_update()
	_overlay.visible = _Overlay.is_wanted(self, debug_enabled) and not _is_finished
	if _overlay.visible:
		_overlay.global_transform = level.get_map_transform()
		_overlay.queue_redraw()


func _get_body() -> Node2D:
	assert(get_parent() is Node2D, "The parent of a WaypaintAgent2D must be a Node2D.")
	return get_parent() as Node2D


func _get_local_position() -> Vector2:
	return level.get_map_transform().affine_inverse() * _get_body().global_position


func _get_cell(local_position: Vector2, floor_index: int) -> Vector2i:
	var offset := level.map.get_body_offset(options.profile if options else "")
	return level.map.local_to_map(local_position - offset, floor_index)


func _has_map() -> bool:
	if not is_instance_valid(level):
		level = WaypaintLevel2D.find_for(self)
	if level and level != _followed_level:
		if is_instance_valid(_followed_level):
			_followed_level.map_changed.disconnect(_on_map_changed)
			_followed_level.map_replaced.disconnect(repath)
		_followed_level = level
		level.map_changed.connect(_on_map_changed)
		level.map_replaced.connect(repath)
		repath()
	return level != null and level.map != null


func _on_map_changed() -> void:
	_map_has_changed = true


func _update() -> void:
	if not goal and not _target_is_new:
		_follower = null
		return
	if not is_inside_tree() or not _has_map():
		_is_finished = true
		return
	if _target_is_new:
		_aim_at_target()
	if _is_path_outdated():
		_find_path()
	# A signal's handler may set another goal, or none.
	while not _is_finished and (_is_on_link or not _needs_path) and _is_at(_to):
		_reach_point()


func _aim_at_target() -> void:
	var cell := _get_cell(level.get_map_transform().affine_inverse() * target_position, target_floor)
	var was_moved := _is_finished and _follower and _follower.cell != _get_cell(_get_local_position(), current_floor)
	_target_is_new = false
	if cell != _target_cell or was_moved:
		goal = WaypaintGoal.cell(cell)
		_target_cell = cell


func _is_path_outdated() -> bool:
	if _needs_path:
		return not _is_on_link or _is_finished
	if not _follower:
		return false
	if not _is_finished and _has_strayed():
		return true
	if not _map_has_changed or _is_on_link:
		return false
	_map_has_changed = false
	if not _follower.path.is_found():
		return true
	return not _is_finished and (seeks_shortcuts or not _follower.is_clear())


func _has_strayed() -> bool:
	var to_global := level.get_map_transform()
	var here := _get_body().global_position
	var nearest := Geometry2D.get_closest_point_to_segment(here, to_global * _from, to_global * _to)
	return not _is_on_link and here.distance_to(nearest) > path_max_distance


func _is_at(point: Vector2) -> bool:
	var distance := _get_body().global_position.distance_to(level.get_map_transform() * point)
	return distance <= (0.01 if speed > 0.0 else path_desired_distance)


func _find_path() -> void:
	var was_finished := _is_finished
	var here := _get_local_position()
	_needs_path = false
	_map_has_changed = false
	_is_on_link = false
	_follower = level.map.follow(_get_cell(here, current_floor), goal, options)
	var points := _follower.path.positions if _follower else PackedVector2Array()
	_is_finished = points.is_empty() or (was_finished and points.size() == 1 and not _follower.path.is_found())
	if not _is_finished:
		_from = here
		_to = points[0]
		_to_cell = _follower.cell
		# Going back to the middle of the cell would make an agent with a moving target dither.
		if _follower.next_link.is_empty() and _is_clear_line(here, _follower.next_position):
			_to = _follower.next_position
			_to_cell = _follower.next_cell
	var found_none := _is_finished and not was_finished
	path_changed.emit()
	if found_none:
		navigation_finished.emit()


func _is_clear_line(from: Vector2, to: Vector2) -> bool:
	var profile := options.profile if options else ""
	var offset := level.map.get_body_offset(profile)
	var end := level.map.slide(from - offset, to - offset, 0.0, current_floor, profile)
	return end.is_equal_approx(to - offset)


func _reach_point() -> void:
	_follower.move_to(_to_cell)
	current_floor = WaypaintMap.floor_of(_to_cell)
	_is_on_link = false
	if _needs_path:
		return
	if _follower.has_arrived():
		_is_finished = true
		if _follower.path.is_found():
			target_reached.emit()
		navigation_finished.emit()
		return
	_from = _to
	_to = _follower.next_position
	_to_cell = _follower.next_cell
	_is_on_link = not _follower.next_link.is_empty()
	if _is_on_link:
		link_reached.emit(_follower.next_link, level.get_map_transform() * _to)


func _draw_path() -> void:
	if _follower and not _is_finished:
		var points := PackedVector2Array([_get_local_position(), _to]) + _follower.positions_ahead
		_overlay.draw_polyline(points, debug_color, level.map.cell_size.y / 12)
