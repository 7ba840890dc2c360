class_name SquadAIRaid
extends SquadAIStory
## A story about a trigger with a keypad in the middle and guard posts beside it.

var keypad: ObjectivesTrigger


func step(kind: int, duration := 0.0, anchor: Node = null) -> SquadAIStep:
	var made := SquadAIStep.new()
	made.kind = kind
	made.duration = duration
	if anchor != null:
		made.anchor = keypad.get_path_to(anchor)
	return made


func role(steps: Array) -> SquadAIRole:
	var made := SquadAIRole.new()
	made.steps.assign(steps)
	return made


## The primary works for [param work] seconds, and [param guards] others stand in a row.
func build_keypad(at: Vector2, work: float, guards: int) -> void:
	keypad = level.trigger(at)
	keypad.primary = role([step(SquadAIStep.KIND_WORK, work, level.marker(at))])
	for index in guards:
		var post := level.marker(at + Vector2(-1.5 * (index + 1), 2), WEST)
		keypad.secondaries.append(role([step(SquadAIStep.KIND_GUARD, 0, post)]))


## Men who belong to no squad, each put inside the area after the last has his slot.
func file_in(count: int) -> Array:
	var men := []
	for index in count:
		var man := level.private(level.where(keypad) + Vector2(index - 3, -3))
		man.objective = keypad
		men.append(man)
		await seconds(0.5)
	return men


## Riflemen under a leader, all bound for the keypad.
func raiders(at: Vector2, count: int) -> Array:
	var men := level.squad(at, count)
	men[0].difficulty = Private.DIFFICULTY_NORMAL
	men[0].objective = keypad
	return men


func holders_are(expected: Array) -> Callable:
	return func(): return keypad.get_holders() == expected


func is_active(man: Node) -> bool:
	var metastate: int = man.get_metastate()
	return Private.METASTATE_NONE < metastate and metastate < Private.METASTATE_PASSIVE
