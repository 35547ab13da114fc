extends SceneTree
# Runs each test_ function of the scripts in tests/, or those whose names contain the argument after "--".

const Test := preload("test.gd")


func _initialize() -> void:
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	var output := Test.Output.new()
	OS.add_logger(output)
	var passed := 0
	var failed := 0
	for file in DirAccess.get_files_at("res://tests"):
		if not file.ends_with(".gd"):
			continue
		var script: GDScript = load("res://tests/" + file)
		for method in script.get_script_method_list():
			var title := "%s %s" % [file, method.name]
			if not title.contains(" test_") or (arguments and not title.contains(arguments[0])):
				continue
			var test: Test = script.new()
			test.output = output
			root.add_child(test)
			await test.call(str(method.name))
			test.free()
			if output.take_errors():
				print("FAILED ", title)
				failed += 1
			else:
				passed += 1
	OS.remove_logger(output)
	print("%d tests passed, %d failed" % [passed, failed])
	quit(1 if failed > 0 or passed == 0 else 0)
