name: Build
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  # Tests that need a tool which the runner lacks are skipped. .ci/run runs them all, on Debian.
  test-and-package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - name: Test
        run: mvn -B -ntp verify
      - name: Package
        run: mvn -B -ntp -DskipTests package exec:exec@installers
      - uses: actions/upload-artifact@v4
        with:
          name: inquest-${{ runner.os }}
          if-no-files-found: error
          path: |
            target/dist/*.deb
            target/dist/*.tar.gz
            target/dist/*.msi
            target/dist/*.dmg
