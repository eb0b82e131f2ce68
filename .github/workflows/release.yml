name: Move the major tag
on:
  release:
    types: [released]
permissions:
  contents: write
jobs:
  move:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - name: Point the major tag at its highest release
        env:
          TAG: ${{ github.event.release.tag_name }}
        run: |
          [[ "$TAG" =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ ]] || exit 0
          major="${TAG%%.*}"
          highest=$(git tag --list "$major.*" --sort=-version:refname | grep --max-count=1 -E '^v[0-9.]+$')
          git tag --force "$major" "$highest^{commit}"
          git push --force origin "refs/tags/$major"
