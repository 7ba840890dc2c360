// Ground in patches of two colours, optionally paved.
shader_type spatial;
render_mode specular_disabled;

uniform vec3 color : source_color = vec3(0.4);
uniform vec3 patch_color : source_color = vec3(0.5);
uniform sampler2D noise : repeat_enable, filter_linear;
// Side of a paving slab, in metres. Zero leaves bare earth.
uniform float slab_size = 0.0;

varying vec2 world;

void vertex() {
	world = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	float level = texture(noise, world / 56.0).r;
	float patches = smoothstep(0.42, 0.44, level) + smoothstep(0.6, 0.62, level);
	ALBEDO = mix(color, patch_color, patches * 0.5);
	if (slab_size > 0.0) {
		vec2 to_joint = abs(fract(world / slab_size) - 0.5) * slab_size;
		ALBEDO *= mix(0.86, 1.0, smoothstep(0.02, 0.07, min(to_joint.x, to_joint.y)));
	}
}
