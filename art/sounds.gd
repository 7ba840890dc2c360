extends RefCounted
## Every sound of the kit and the Embassy, made from noise, sines and resonances.

const RATE: int = 22050
const KIT: String = "res://../addons/squad_ai/kit/sounds/"
const EMBASSY: String = "res://../godot_project/embassy/sounds/"
## The first two formants of five vowels, in hertz.
const VOWELS: Array[Vector2] = [
	Vector2(730, 1090), Vector2(530, 1840), Vector2(300, 2200), Vector2(570, 840), Vector2(330, 900)
]
const SYLLABLE: float = 0.17

var _random := RandomNumberGenerator.new()
## The last two outputs of each resonance.
var _echoes: Dictionary[int, Vector2] = {}
var _cycles: float = 0.0


func write_all() -> void:
	_write(KIT + "step", 0.2, _step)
	_write(KIT + "shot", 0.7, _shot)
	_write(KIT + "reload", 1.7, _reload)
	_write(KIT + "murmur", SYLLABLE * 36, _murmur)
	_write(KIT + "squelch", 0.16, _squelch)
	_write(KIT + "woof", 0.7, _woof)
	_write(EMBASSY + "muffled_shot", 0.25, _muffled_shot)
	_write(EMBASSY + "door", 0.6, _door)
	_write(EMBASSY + "glass", 0.7, _glass)
	_write(EMBASSY + "siren", 1.0, _siren)
	_write(EMBASSY + "chime", 0.8, _chime)
	_write(EMBASSY + "crickets", 4.0, _crickets)


func _step(time: float) -> float:
	var heel: float = _ring(0, _noise(), 140, 90) * exp(-time * 45.0)
	return heel + _ring(1, _noise(), 1500, 1600) * 0.12 * _burst(time, 0.035, 50.0)


func _shot(time: float) -> float:
	var crack: float = _noise() * exp(-time * 70.0)
	var boom: float = _ring(0, _noise(), 110, 160) * 5.0 * exp(-time * 16.0)
	return tanh(crack + boom + _ring(1, _noise(), 600, 900) * 0.5 * exp(-time * 7.0))


func _muffled_shot(time: float) -> float:
	var puff: float = _ring(0, _noise(), 420, 500) * exp(-time * 38.0)
	return puff + _ring(1, _noise(), 2900, 300) * 0.5 * _burst(time, 0.05, 90.0)


func _reload(time: float) -> float:
	var knocks: float = (
		_burst(time, 0.3, 70.0) + _burst(time, 1.25, 45.0) + _burst(time, 1.52, 80.0)
	)
	var struck: float = _noise() * knocks
	return _ring(0, struck, 2300, 200) + _ring(1, struck, 780, 160)


## Syllables with no words.
func _murmur(time: float) -> float:
	var syllable: int = int(time / SYLLABLE)
	var through: float = time / SYLLABLE - syllable
	var vowel: Vector2 = VOWELS[hash(syllable) % 5].lerp(
		VOWELS[hash(syllable + 1) % 5], through ** 3
	)
	var voice: float = _buzz(118.0 + 14.0 * sin(time * 5.3) + 9.0 * sin(time * 13.1))
	var open: float = sqrt(sin(PI * through)) * (0.6 + 0.2 * (hash(syllable * 7) % 3))
	var hiss: float = _ring(2, _noise(), 3800, 1500) * 0.05 * exp(-through * 9.0) * (syllable % 2)
	return (_ring(0, voice, vowel.x, 90) + _ring(1, voice, vowel.y, 130) * 0.8) * open + hiss


func _squelch(time: float) -> float:
	var beep: float = sin(TAU * 1750.0 * time) * 0.3 * float(time < 0.04)
	return beep + _ring(0, _noise(), 2100, 1800) * float(time > 0.04)


func _woof(time: float) -> float:
	var since: float = fmod(time, 0.33)
	var voice: float = _buzz(330.0 - 700.0 * since) + _noise() * 0.6
	var open: float = minf(since * 70.0, 1.0) * exp(-since * since * 130.0)
	return (_ring(0, voice, 620.0 - 900.0 * since, 160) + _ring(1, voice, 1250, 260) * 0.6) * open


func _door(time: float) -> float:
	var roll: float = _ring(0, _noise(), 260, 220) * sin(PI * minf(time / 0.42, 1.0)) * 0.5
	return roll + _ring(1, _noise(), 120, 70) * 2.5 * _burst(time, 0.4, 35.0)


func _glass(time: float) -> float:
	var sum: float = _noise() * exp(-time * 40.0)
	for shard: int in 9:
		sum += (
			sin(TAU * (2600 + hash(shard) % 4200) * time)
			* 0.3
			* _burst(time, shard * shard * 0.006, 28.0)
		)
	return sum


func _siren(time: float) -> float:
	return _ring(0, _buzz(620.0 + 180.0 * sin(PI * time)), 1100, 900)


func _chime(time: float) -> float:
	return (
		sin(TAU * 660.0 * time) * exp(-time * 7.0)
		+ sin(TAU * 990.0 * time) * _burst(time, 0.12, 7.0)
	)


func _crickets(time: float) -> float:
	var sum: float = _ring(0, _noise(), 90, 200) * 0.8
	for cricket: Vector2 in [Vector2(4300, 0.5), Vector2(4750, 0.8)]:
		var chirp: float = (
			float(fmod(time, cricket.y) < 0.125) * sin(PI * 32.0 * fmod(time, cricket.y)) ** 2
		)
		sum += sin(TAU * cricket.x * time) * chirp * 0.15
	return sum


func _noise() -> float:
	return _random.randf_range(-1.0, 1.0)


## A sawtooth.
func _buzz(frequency: float) -> float:
	_cycles = fmod(_cycles + frequency / RATE, 1.0)
	return _cycles * 2.0 - 1.0


static func _burst(time: float, start: float, decay: float) -> float:
	return exp((start - time) * decay) if time >= start else 0.0


## Passes a signal through the resonance numbered [param slot].
func _ring(slot: int, input: float, frequency: float, width: float) -> float:
	var radius: float = exp(-PI * width / RATE)
	var angle: float = TAU * frequency / RATE
	var echo: Vector2 = _echoes.get(slot, Vector2.ZERO)
	var gain: float = (1.0 - radius * radius) * sin(angle)
	var output: float = input * gain + 2.0 * radius * cos(angle) * echo.x - radius * radius * echo.y
	_echoes[slot] = Vector2(output, echo.x)
	return output


func _write(path: String, seconds: float, wave: Callable) -> void:
	_random.seed = 1
	_echoes.clear()
	var samples := PackedFloat32Array()
	var peak: float = 0.0
	for index: int in int(seconds * RATE):
		var time: float = float(index) / RATE
		samples.append(wave.call(time) * minf((seconds - time) * 200.0, 1.0))
		peak = maxf(peak, absf(samples[index]))
	var data := PackedByteArray()
	data.resize(samples.size() * 2)
	for index: int in samples.size():
		data.encode_s16(index * 2, int(samples[index] / peak * 28000.0))
	var sound := AudioStreamWAV.new()
	sound.format = AudioStreamWAV.FORMAT_16_BITS
	sound.mix_rate = RATE
	sound.data = data
	sound.save_to_wav(ProjectSettings.globalize_path(path + ".wav"))
