name: Firmware

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  link:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { chip: esp32, boards: oled panel-esp32 }
          - { chip: esp32s3, boards: eyes cores3 panel }
    env:
      CHIP: ${{ matrix.chip }}
      BOARDS: ${{ matrix.boards }}
    steps:
      - uses: actions/checkout@v7
      - uses: esp-rs/xtensa-toolchain@v1.7.0
        with:
          buildtargets: ${{ matrix.chip }}
        env:
          # espup asks GitHub's API for the newest compiler, and is often refused without a token.
          GITHUB_TOKEN: ${{ github.token }}
      - run: cargo +esp install espflash --locked
      # Unlike `check`, this fails if Espressif's compiler is missing.
      - name: Link and image
        run: |
          read -ra boards <<<"$BOARDS"
          scripts/firmware image "${boards[@]}"
      - name: Link the self-test
        working-directory: firmware-esp32
        run: >-
          cargo +esp build --release --locked --bin self-test
          --features "$CHIP" --target "xtensa-$CHIP-none-elf" -Zbuild-std=core
      - uses: actions/upload-artifact@v7
        with:
          name: firmware-${{ matrix.chip }}
          path: firmware-esp32/target/xtensa-*/release/*.bin
          if-no-files-found: error

  stock-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: scripts/firmware check
