name: Test, then publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  test:
    runs-on: ubuntu-24.04
    # The tests install Debian's browsers, which Ubuntu does not package.
    container:
      image: debian:12
      options: --init --shm-size=1g
    timeout-minutes: 60
    steps:
      - run: |
          apt-get -qq update
          apt-get -qq install --no-install-recommends ca-certificates curl git perl xz-utils zstd
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: .tools
          key: debian-tools-${{ hashFiles('environment.yml', 'scripts/lib/*') }}
      # It leaves the site that it tested in build/site.
      - run: .ci/run
        env:
          HOME: /root # Firefox does not start as root in a home that another user owns.
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  deploy:
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
