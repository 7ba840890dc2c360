// The house's surfaces. It works in world space, so stretched boxes need no UVs.
shader_type spatial;

uniform vec3 color : source_color = vec3(0.6);
// The lower part of each storey's walls, up to dado_height.
uniform vec3 dado_color : source_color = vec3(0.3);
uniform float dado_height = 0.0;
// The size of a brick, tile or plank, in metres. Zero draws none.
uniform vec2 unit = vec2(0.0);
// How far each row is shifted from the last, as a share of a unit.
uniform float bond = 0.5;
// How much darker every other unit is.
uniform float chequer = 0.0;

const float STOREY = 3.6;

varying vec3 world;
varying vec3 facing;

float chance(vec2 cell) {
	return fract(sin(dot(cell, vec2(41.3, 17.9))) * 4375.85);
}

void vertex() {
	world = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = abs(normalize(mat3(MODEL_MATRIX) * NORMAL));
}

void fragment() {
	bool is_level = facing.y > 0.7;
	vec2 at = is_level ? world.xz : vec2(facing.x > 0.7 ? world.z : world.x, world.y);
	ALBEDO = color;
	if (unit.x > 0.0) {
		vec2 grid = at / unit;
		// Joints fade out before they are thin enough to shimmer.
		float sharpness = 1.0 - smoothstep(0.01, 0.06, length(fwidth(at)));
		grid.x += floor(grid.y) * bond;
		vec2 cell = floor(grid);
		vec2 to_joint = (0.5 - abs(fract(grid) - 0.5)) * unit;
		float joint = 1.0 - smoothstep(0.004, 0.016, min(to_joint.x, to_joint.y));
		ALBEDO *= (0.9 + 0.18 * chance(cell)) * (1.0 - 0.35 * joint * sharpness);
		ALBEDO *= 1.0 - chequer * mod(cell.x + cell.y, 2.0);
	}
	float height = mod(world.y + 0.001, STOREY);
	if (!is_level && height < dado_height) {
		bool is_rail = height > dado_height - 0.07 || height < 0.14;
		ALBEDO = dado_color * (is_rail ? 0.7 : 0.92 + 0.08 * step(0.06, fract(at.x / 0.8)));
	}
	ROUGHNESS = 0.85;
	SPECULAR = 0.15;
}
