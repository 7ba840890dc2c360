// Every prop's surface. It works in world space, so stretched meshes need no UVs.
shader_type spatial;
render_mode specular_disabled;

uniform vec3 color : source_color = vec3(0.6);
// Distance between seams along and up the side faces, in metres. Zero draws none.
uniform vec2 seams = vec2(0.0);

varying vec3 world;
varying vec3 facing;

float seam(float at, float spacing) {
	return spacing > 0.0 ? 1.0 - smoothstep(0.02, 0.06, abs(fract(at / spacing) - 0.5) * spacing) : 0.0;
}

void vertex() {
	world = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = normalize(mat3(MODEL_MATRIX) * NORMAL);
}

void fragment() {
	float side = step(abs(facing.y), 0.97);
	float along = dot(world.xz, normalize(vec2(-facing.z, facing.x) + 0.0001));
	float lines = side * max(seam(along, seams.x), seam(world.y, seams.y));
	// Darkening toward the ground stands in for ambient occlusion.
	float grounding = mix(0.68, 1.0, smoothstep(0.0, 1.4, world.y));
	ALBEDO = color * grounding * (1.0 - 0.2 * lines);
}
