"""What each C3 image is wired to, and what is done to it as it runs. The pins are those of docs/firmware.md."""
