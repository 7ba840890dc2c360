extends StaticBody3D
## Pulses for as long as there is a commander on the air.

const PULSE_SECONDS: float = 2.0

var _pulse: Tween


func _ready() -> void:
	var wave: MeshInstance3D = $Wave
	_pulse = create_tween().set_loops().set_parallel()
	_pulse.tween_property(wave, "scale", Vector3(4.0, 1.0, 4.0), PULSE_SECONDS).from(
		Vector3.ONE * 0.2
	)
	_pulse.tween_property(wave.material_override, "albedo_color:a", 0.0, PULSE_SECONDS).from(0.7)


func shut_down() -> void:
	_pulse.kill()
	$Wave.hide()
	$Beacon.hide()
