class_name SquadAISound
extends RefCounted
## Plays the kit's sounds.

## The audio bus that makes a voice sound like a radio. A game may supply its own by this name.
const RADIO_BUS: StringName = &"SquadAIRadio"


## Starts an audio player of any kind, unless the game is headless and nobody could hear it.
static func play(player: Node, from: float = 0.0) -> void:
	if DisplayServer.get_name() != "headless" and player.is_inside_tree():
		player.play(from)


## Gives [constant RADIO_BUS], which it adds if the game has none.
static func get_radio_bus() -> StringName:
	if AudioServer.get_bus_index(RADIO_BUS) < 0:
		var bus: int = AudioServer.bus_count
		AudioServer.add_bus()
		AudioServer.set_bus_name(bus, RADIO_BUS)
		var band := AudioEffectBandPassFilter.new()
		band.cutoff_hz = 1500.0
		var crackle := AudioEffectDistortion.new()
		crackle.mode = AudioEffectDistortion.MODE_OVERDRIVE
		crackle.drive = 0.6
		AudioServer.add_bus_effect(bus, band)
		AudioServer.add_bus_effect(bus, crackle)
	return RADIO_BUS
