on: pull_request

jobs:
  frames:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: owner/framegate@main
        with:
          working-directory: firmware/ui
