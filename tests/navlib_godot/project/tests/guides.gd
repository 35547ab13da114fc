extends "../test.gd"
# Runs the pages' GDScript. A block that starts with `extends` is a script for a node of the demo's scene. The others
# follow one another in one function of the demo's root, and must print what their "# Prints:" comments say.


func test_the_main_page() -> void:
	await _run_page("navlib-godot.md")


func test_the_page_for_a_star_grid() -> void:
	await _run_page("navlib-godot-astar.md")


func _run_page(file: String) -> void:
	var page := FileAccess.get_file_as_string("res://docs/" + file)
	var packed: PackedScene = load("res://addons/waypaint/demo/demo.tscn")
	var scene := packed.instantiate()
	var body := ""
	for block in RegEx.create_from_string("(?s)```gdscript\n(.*?)```").search_all(page):
		var code := block.get_string(1)
		if code.begins_with("extends"):
			var node: Node = _compile(code).new()
			var agent := WaypaintAgent2D.new()
			agent.name = "WaypaintAgent2D"
			node.add_child(agent)
			scene.add_child(node)
		else:
			body += code.indent("\t")
	scene.set_script(_compile("extends Node2D\nfunc run() -> void:\n" + body))
	add_child(scene)
	var expected := PackedStringArray()
	for comment in RegEx.create_from_string("# Prints: (.*)").search_all(body):
		expected.append(comment.get_string(1))
	check(not expected.is_empty())
	output.lines.clear()
	await scene.call("run")
	same(output.lines, expected)
	get_viewport().push_input(_click())
	for frame in 10:
		await get_tree().physics_frame


func _click() -> InputEventMouseButton:
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	return click


func _compile(code: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = code
	same(script.reload(), OK)
	return script
