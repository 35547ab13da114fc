extends Node2D
# The base of the tests. Any error that Godot prints fails one, unless `refuses` expects it.

var output: Output


class Output extends Logger:
	var lines := PackedStringArray()
	var _errors := PackedStringArray()

	func take_errors() -> PackedStringArray:
		var taken := _errors
		_errors = PackedStringArray()
		return taken

	func _log_error(_function: String, _file: String, _line: int, code: String, rationale: String,
			_editor_notify: bool, _error_type: int, _backtraces: Array[ScriptBacktrace]) -> void:
		_errors.append(code + rationale)

	func _log_message(message: String, _error: bool) -> void:
		lines.append(message.trim_suffix("\n"))


func check(condition: Variant, what: Variant = "") -> void:
	if not condition:
		push_error("Check failed: ", what)


func same(actual: Variant, expected: Variant) -> void:
	check(typeof(actual) == typeof(expected) and actual == expected, "got %s, expected %s" % [actual, expected])


func near(actual: float, expected: float) -> void:
	check(actual == expected or absf(actual - expected) <= 1e-4 * maxf(1.0, expected), [actual, expected])


# The call must print an error that contains the text.
func refuses(action: Callable, text: String) -> void:
	var earlier := output.take_errors()
	print("BEGIN expected error")
	action.call()
	print("END expected error")
	var errors := output.take_errors()
	check(earlier.is_empty(), earlier)
	check(errors.size() == 1 and errors[0].contains(text), "expected '%s' in %s" % [text, errors])


# Waits for so many physics frames at most.
func until(condition: Callable, frames: int = 1000) -> void:
	for frame in frames:
		if condition.call():
			return
		await get_tree().physics_frame
	check(false, "timed out")


# A map of 10-pixel squares: "#" is a wall, and a digit is a cost.
static func map_of(rows: Array[String]) -> WaypaintMap:
	var map := WaypaintMap.create(Rect2i(0, 0, rows[0].length(), rows.size()), Vector2(10, 10))
	for y in rows.size():
		for x in rows[y].length():
			map.set_wall(Vector2i(x, y), rows[y][x] == "#")
			map.set_cost(Vector2i(x, y), rows[y][x].to_float())
	return map


static func at(x: int, y: int) -> Vector2i:
	return Vector2i(x, y)
