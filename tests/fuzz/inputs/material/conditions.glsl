#if 0
uniform vec3 level;
#elif !defined(THRONG_CROWD)
uniform float level;
vec4 pixel(ThrongPixel p) { return p.color * level; }
#else
uniform float level;
#endif
#ifdef THRONG_CROWD
vec3 vertex(ThrongVertex v) { return v.world * level; }
#endif
