#version 300 es
out vec4 color;  // warning: float has no precision; write 'precision highp float;' above this
void main() { float reportedOnce = 1.0; color = vec4(reportedOnce); }
