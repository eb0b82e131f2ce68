name: A false alarm
description: upgate reports a break that hurts nobody.
labels: [false-alarm]
body:
  - type: markdown
    attributes:
      value: |
        Two small files become a test. Check that `upgate diff before.yaml after.yaml` shows the fault with them.
        For a chart or a history, link to the two commits in their place.
  - type: textarea
    id: before
    attributes:
      label: before.yaml
      render: yaml
    validations:
      required: true
  - type: textarea
    id: after
    attributes:
      label: after.yaml
      render: yaml
    validations:
      required: true
  - type: textarea
    id: output
    attributes:
      label: What upgate printed
      render: text
    validations:
      required: true
  - type: textarea
    id: why
    attributes:
      label: Why nobody is hurt
      description: If the upgrade works on a cluster, say with which versions of Kubernetes and of Helm, kustomize or OLM.
    validations:
      required: true
  - type: input
    id: version
    attributes:
      label: The output of upgate --version
    validations:
      required: true
