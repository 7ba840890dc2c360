// Poses a standing figure from a SquadAICrowd's custom data.
shader_type spatial;

uniform vec3 color : source_color;
uniform bool is_flag;

const float HIPS = 0.86;
const int STATE_DEAD = 6;
const int RANK_PRIVATE = 1;

varying float fading;

mat2 turn(float angle) {
	return mat2(vec2(cos(angle), sin(angle)), vec2(-sin(angle), cos(angle)));
}

void vertex() {
	bool is_dead = int(round(INSTANCE_CUSTOM.r)) == STATE_DEAD;
	int rank = int(INSTANCE_CUSTOM.g + 0.1);
	bool is_crouching = fract(INSTANCE_CUSTOM.g + 0.1) > 0.5;
	if (is_flag) {
		VERTEX = VERTEX * 2.5 * float(max(rank - RANK_PRIVATE, 0)) + vec3(0.0, 0.8, 0.3);
	} else if (VERTEX.y < HIPS) {
		float swing = min(sqrt(INSTANCE_CUSTOM.b) * 0.42, 0.9) * sin(INSTANCE_CUSTOM.a * TAU);
		VERTEX.yz = turn(swing * sign(VERTEX.x)) * (VERTEX.yz - vec2(HIPS, 0.0)) + vec2(HIPS, 0.0);
	}
	if (is_dead) {
		VERTEX.xy = turn(PI / 2.0) * VERTEX.xy + vec2(0.9, 0.15);
		NORMAL.xy = turn(PI / 2.0) * NORMAL.xy;
	} else if (is_crouching) {
		VERTEX.y -= min(VERTEX.y, HIPS) * 0.7;
	}
	fading = is_dead ? 0.5 : 0.0;
}

void fragment() {
	ALBEDO = mix(color, vec3(0.2), fading);
	EMISSION = color * (0.5 - fading) * 0.4;
}
