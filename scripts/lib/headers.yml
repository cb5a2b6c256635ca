# Header-only libraries and the workbench's fonts. They have a prefix of their own, so that one
# copy serves the native and the WebAssembly build and no other header reaches the include path.
channels: [conda-forge, nodefaults]
dependencies:
  - glm=1.0.1
  - xsimd=13.2.0
  - cli11=2.6.2
  - nlohmann_json=3.12.0
  - libboost-headers=1.91.0
  - magic_enum=0.9.8
  - font-ttf-source-code-pro=2.038
  - font-ttf-ibm-plex-sans=1.1.0
