extends RefCounted
## Takes a save's text apart without the addon's help.

const TOKEN := '"(?:[^"\\\\]|\\\\.)*"|[^\\s,:()\\[\\]{}]+|\\S'


static func without_working_sections(save: String) -> String:
	return RegEx.create_from_string("(?ms)^( +)working: Some\\(\\($.*?^\\1\\)\\),\\n").sub(
		save, "", true
	)


## Every number, string and name in it, by a path such as `units/"alpha1"/memory/alive`.
static func values(save: String) -> Dictionary:
	var tokens := RegEx.create_from_string(TOKEN).search_all(save).map(
		func(it): return it.get_string()
	)
	var found := {}
	# One field's name, or one item's index, for each bracket that is open.
	var path := []
	var counts := []
	for index in tokens.size():
		var token: String = tokens[index]
		if token in ["(", "[", "{"]:
			counts.append(0)
			path.append("0")
		elif token in [")", "]", "}"]:
			counts.pop_back()
			path.pop_back()
		elif token == ",":
			counts[-1] += 1
			path[-1] = str(counts[-1])
		elif token != ":" and tokens[index + 1] == ":":
			path[-1] = token
		elif token != ":":
			found["/".join(path)] = token
	return found
