extends Node2D
## Gather coins, and keep away from the guards. They wander until one of them sees you.

const SIGHT_RADIUS := 7.0
const WALL_TILE := Vector2i(3, 0)

var _coins := 0
var _best := 0
var _hero_cell := Vector2i.MAX
var _view: Array[Vector2i] = []

@onready var _walls: TileMapLayer = $Walls
@onready var _level: WaypaintLevel2D = $Level
@onready var _guards: WaypaintCrowd2D = $Guards
@onready var _hero: Node2D = $Hero
@onready var _agent: WaypaintAgent2D = $Hero/Agent
@onready var _coin: Node2D = $Coin
@onready var _light: Node2D = $Light
@onready var _message: Label = $Interface/Message
@onready var _home := _hero.position


func _ready() -> void:
	_light.draw.connect(func() -> void: _level.map.draw_cells(_light, _view, Color(1, 1, 0.8, 0.2)))
	_level.map_changed.connect(_look)
	_guards.unit_arrived.connect(_wander)
	_guards.unit_stuck.connect(_wander)
	for guard: Node2D in _guards.get_children():
		_wander(guard)
	_say("")


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	var key := event as InputEventKey
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		_agent.target_position = get_global_mouse_position()
	elif click and click.pressed and click.button_index == MOUSE_BUTTON_RIGHT:
		_toggle_wall(_level.get_cell_at(get_global_mouse_position()))
	elif key and key.pressed and key.keycode == KEY_D:
		_level.debug_enabled = not _level.debug_enabled
		_guards.debug_enabled = _level.debug_enabled


func _physics_process(_delta: float) -> void:
	if _level.get_cell_at(_hero.position) != _hero_cell:
		_look()
	if _hero.position.distance_to(_coin.position) < 20:
		_coins += 1
		_best = maxi(_best, _coins)
		_coin.position = _random_place(_hero_cell)
		_say("")
	for guard: Node2D in _guards.get_children():
		if guard.position.distance_to(_hero.position) < 20:
			_catch_hero(guard)
		elif _guards.get_cell(guard) in _view:
			_guards.send(guard, _hero.position)


# Sight is the same both ways, so the hero's field of view also tells which guards see the hero.
func _look() -> void:
	_hero_cell = _level.get_cell_at(_hero.position)
	_view = _level.map.find_view(_hero_cell, SIGHT_RADIUS)
	_light.queue_redraw()


func _wander(guard: Node2D) -> void:
	_guards.send(guard, _random_place(_guards.get_cell(guard), 15))


func _catch_hero(guard: Node2D) -> void:
	_coins = 0
	_hero.position = _home
	_agent.goal = null
	_guards.place(guard, _random_place(_level.get_cell_at(_coin.position), 8))
	_say("Caught!")


func _toggle_wall(cell: Vector2i) -> void:
	var coin_cell := _level.get_cell_at(_coin.position)
	if not _level.map.region.grow(-1).has_point(cell):
		return
	if _walls.get_cell_source_id(cell) != -1:
		_walls.erase_cell(cell)
	elif cell in [_hero_cell, coin_cell, _level.get_cell_at(_home)] or _guards.get_unit_at(cell):
		return _say("There is no room for a wall.")
	elif _level.map.would_cut_off([_hero_cell], [coin_cell], [cell]):
		return _say("That would cut you off from the coin.")
	else:
		_walls.set_cell(cell, 0, WALL_TILE)
	_level.update_tiles([cell])
	_say("")


func _random_place(from: Vector2i, max_cost: float = INF) -> Vector2:
	return _level.get_cell_position(_level.map.find_random_reachable(from, randi(), max_cost))


func _say(text: String) -> void:
	_message.text = "Coins: %d    Best: %d    %s" % [_coins, _best, text]
