// Leans a sprite with the wind: the higher above its pivot, the further. The margin keeps it from being culled early.
#pragma throng margin 24
uniform float seconds;

vec3 vertex(ThrongVertex v) {
    float lean = 0.25 * sin(2.0 * seconds + v.custom.x);
    return v.world - vec3(lean * v.local.y, 0.0, 0.0);
}

vec4 pixel(ThrongPixel p) {
    return p.color;
}
