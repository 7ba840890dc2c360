shader_type sky;

void sky() {
	vec3 color = mix(vec3(0.15, 0.19, 0.3), vec3(0.02, 0.03, 0.08), sqrt(abs(EYEDIR.y)));
	vec3 cell = floor(EYEDIR * 260.0);
	float star = step(0.9975, fract(sin(dot(cell, vec3(12.9, 78.2, 37.7))) * 4375.85));
	float moon = smoothstep(0.9993, 0.9994, dot(EYEDIR, LIGHT0_DIRECTION));
	COLOR = color + star * EYEDIR.y * 0.7 + moon * vec3(0.85, 0.88, 0.8);
}
