#version 120  // note: read as code for desktop OpenGL
#ifdef GL_ES
#error wrong macros
#endif
varying vec4 gl_TexCoord[];
uniform sampler2D texture;  // note: has no image
float smooth, filter, sample, layout, buffer;
float round(float x) { return floor(x + 0.5f); }
void main() {
    float active = round(smooth + filter + sample + layout + buffer + abs(-1));
    gl_FragData[0] = texture2D(texture, gl_TexCoord[0].st) * gl_Color * active;
    gl_FragData[1] = gl_ModelViewMatrixInverseTranspose * gl_LightSource[1].position;
}
