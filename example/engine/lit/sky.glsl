// The evening sky in a direction, without the sun's disc and the clouds.
vec3 sky(vec3 direction) {
    float height = max(direction.y, 0.0), sunward = max(dot(direction, view.to_sun), 0.0);
    vec3 horizon = mix(vec3(0.50, 0.27, 0.30), vec3(1.15, 0.48, 0.16), sunward * sunward);
    vec3 color = mix(vec3(0.02, 0.07, 0.22), horizon, exp(-9.0 * height));
    return color + view.sun_color * (0.03 * pow(sunward, 24.0) + 0.22 * pow(sunward, 400.0));
}
