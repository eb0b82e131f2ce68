summary: Lfs pointer changed.
expect: unchecked
says:
  - config/crd/w.yaml
count: 0
passes: false
bump: none
evidence: model-labelled by docs/verdicts.md
base:
  config/crd/w.yaml: |
    version https://git-lfs.github.com/spec/v1
    oid sha256:1111111111111111111111111111111111111111111111111111111111111111
    size 1234
head:
  config/crd/w.yaml: |
    version https://git-lfs.github.com/spec/v1
    oid sha256:2222222222222222222222222222222222222222222222222222222222222222
    size 1234
