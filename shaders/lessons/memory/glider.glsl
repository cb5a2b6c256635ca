// Five cells that walk down and to the right under Life's rule.
#pragma once

// 1 at the glider's cells, counted from the bottom left of its 3 by 3 box.
float glider(ivec2 cell) {
  bool foot = cell.y == 0 && cell.x >= 0 && cell.x <= 2;
  return float(foot || cell == ivec2(2, 1) || cell == ivec2(1, 2));
}
