#pragma once
const float kOnce = 1.0;
