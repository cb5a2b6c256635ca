# What scripts/test checks the source with.
channels: [conda-forge, nodefaults]
dependencies:
  - clang-format=22.1.0
  - clang-tools=22.1.0
  - clang=22.1.0 # For the headers that clang-tidy needs.
  - shellcheck=0.11.0
  - actionlint=1.7.12
