// The three seeds of the small flood.
#pragma once

const vec2 SEEDS[3] = vec2[](vec2(15.5, 3.5), vec2(11.5, 11.5), vec2(29.5, 8.5));
