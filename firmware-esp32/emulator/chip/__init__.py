"""An ESP32-C3: Unicorn's RISC-V core, and models of the peripherals that the firmware uses.

Addresses and bits are those of the esp32c3 crate. The models do what esp-hal expects of them, so they are
evidence about the firmware, and none about the silicon.
"""
