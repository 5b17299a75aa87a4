name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  desktop:
    name: Desktop VS Code on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # Tests build the released commit.
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - if: runner.os == 'macOS'
        run: brew install tmux
      - run: npm ci
      - run: npm run check
      - run: npx vitest run --project core
      - run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} npx vitest run --project editor host.test

  everything:
    name: code-server and real agents
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # Tests build the released commit.
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get install -y zsh
      - run: npm test
      - run: npm run test:agents
