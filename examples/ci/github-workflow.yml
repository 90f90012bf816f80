# For .github/workflows/ in a repository that has oprules as the submodule tools/oprules.
name: Models
on: [pull_request]
permissions:
  contents: read
jobs:
  rules:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: { lfs: true, submodules: true }
      - uses: ./tools/oprules
