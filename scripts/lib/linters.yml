# What scripts/test checks the source with.
channels: [conda-forge, nodefaults]
dependencies:
  - clang-format=19.1.7
  - clang-tools=19.1.7
  - shellcheck=0.11.0
  - actionlint=1.7.12
