# Publishes the site. In the repository's settings, set Pages → Source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# A deployment that has begun is left to finish.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      # The Rust tools and the wasm take minutes to compile. The build checks what it finds here.
      - uses: actions/cache@v5
        with:
          path: ~/.cache/policygraph/tools
          key: tools-${{ runner.os }}-${{ hashFiles('Cargo.*', '.cargo/**', 'src/**', 'layouts/**', 'scripts/lib/**') }}
          restore-keys: tools-${{ runner.os }}-
      - run: npm run build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: www/dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
