// Pan and zoom, shared by the lessons. Handles live in a plane that the view looks at.
uniform vec2 resolution; // The picture's size, in pixels.
uniform vec3 view;       // The point at the picture's centre, and the zoom. @view

// How many pixels one unit of the plane covers. Unzoomed, the picture is 2 units tall.
float pixelsPerUnit() {
  return 0.5 * resolution.y * view.z;
}

vec2 screenFromPlane(vec2 point) {
  return 0.5 * resolution + (point - view.xy) * pixelsPerUnit();
}

vec2 planeFromScreen(vec2 pixel) {
  return view.xy + (pixel - 0.5 * resolution) / pixelsPerUnit();
}

// Point Space, -1 to 1 across the picture, is what gl_Position takes.
vec4 pointSpaceFromPlane(vec2 point) {
  return vec4(2.0 * screenFromPlane(point) / resolution - 1.0, 0.0, 1.0);
}
