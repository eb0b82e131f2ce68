- id: upgate
  name: upgate
  description: Refuses a commit that breaks the people who already run the operator.
  entry: upgate check --base HEAD
  language: node
  pass_filenames: false
  always_run: true
