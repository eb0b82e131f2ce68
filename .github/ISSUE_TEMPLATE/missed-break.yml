name: A missed break
description: upgate passes a change that breaks users.
labels: [missed-break]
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
      label: What stops working
      description: Give an object or a values file that worked before, and the error that it gets now.
    validations:
      required: true
  - type: input
    id: version
    attributes:
      label: The output of upgate --version
    validations:
      required: true
