class_name SampleHud
extends CanvasLayer
## The interface that every sample has: the controls, a passing notice and the closing banner.

# No `= []`: with that default, the editor drops a packed array's contents when it saves the scene.
## Each is a key and what it does, as in "WASD: move".
@export var controls: PackedStringArray

var _notice_fade: Tween


func _ready() -> void:
	for control: String in controls:
		_add_label(control.get_slice(": ", 0), &"KeyCap")
		_add_label(control.get_slice(": ", 1) + "   ", &"Hint")


func show_notice(words: String, color: Color = Palette.PAPER) -> void:
	%Notice.text = words
	%Notice.add_theme_color_override("font_color", color)
	%Notice.modulate.a = 1.0
	if _notice_fade != null:
		_notice_fade.kill()
	_notice_fade = create_tween().set_ignore_time_scale()
	_notice_fade.tween_property(%Notice, "modulate:a", 0.0, 0.6).set_delay(5.0)


func show_banner(headline: String, detail: String, color: Color) -> void:
	%Headline.text = headline
	%Headline.self_modulate = color
	%Detail.text = detail
	%Notice.modulate.a = 0.0
	# The banner takes its place, so any later notice goes below.
	%Notice.position.y += 160.0
	%Banner.show()
	create_tween().tween_property(%Banner, "modulate:a", 1.0, 0.5).from(0.0)


func _add_label(words: String, style: StringName) -> void:
	var label := Label.new()
	label.text = words
	label.theme_type_variation = style
	%Keys.add_child(label)
