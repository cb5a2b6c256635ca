# What builds the site. scripts/lib/tools.sh installs it into .tools/build.
channels: [conda-forge, nodefaults]
dependencies:
  # conda-forge pins Emscripten 4.0.9 to a Binaryen that fails an -O2 link.
  - emscripten=3.1.58
  - cmake=4.4.4
  - ninja=1.13.2
  - nodejs=22.22.3
