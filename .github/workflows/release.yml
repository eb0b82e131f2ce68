name: Advance the major branch
on:
  release:
    types: [released]
permissions:
  contents: write
jobs:
  advance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - name: Fast-forward the branch to its highest release
        env:
          TAG: ${{ github.event.release.tag_name }}
        run: |
          [[ "$TAG" =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ ]] || exit 0
          major="${TAG%%.*}"
          if git show-ref --verify --quiet "refs/tags/$major"; then
            echo "::error::Delete the tag $major. Workflows would take it in place of the branch."
            exit 1
          fi
          highest=$(git tag --list "$major.*" --sort=-version:refname | grep --max-count=1 -E '^v[0-9.]+$')
          git push origin "$(git rev-parse "$highest^{commit}"):refs/heads/$major"
