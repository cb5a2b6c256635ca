# What the tests that need a GL driver share.
if(NOT EMSCRIPTEN)
  add_layer(driver eval files gpu support)
endif()
