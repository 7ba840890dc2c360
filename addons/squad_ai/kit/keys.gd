class_name SquadAIKeys
extends RefCounted
## The keys of the kit's players. They are read by position, so they need no input map and work
## on any keyboard layout.


## WASD or the arrows, as a unit vector on the screen, or zero.
static func get_direction() -> Vector2:
	var right: int = int(_is_held(KEY_D, KEY_RIGHT)) - int(_is_held(KEY_A, KEY_LEFT))
	var down: int = int(_is_held(KEY_S, KEY_DOWN)) - int(_is_held(KEY_W, KEY_UP))
	return Vector2(right, down).normalized()


## Whether C or Ctrl is held.
static func is_sneaking() -> bool:
	return _is_held(KEY_C, KEY_CTRL)


## Whether Shift is held.
static func is_running() -> bool:
	return Input.is_physical_key_pressed(KEY_SHIFT)


static func _is_held(key: Key, other: Key) -> bool:
	return Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other)
