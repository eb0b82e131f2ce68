summary: Label field specs reach a selector.
expect: blocker
mentions:
  - selector
count: 2
passes: false
bump: major
evidence: kustomize build
base:
  d.yaml: |
    {
     "apiVersion": "apps/v1",
     "kind": "Deployment",
     "metadata": {
      "name": "m"
     },
     "spec": {
      "selector": {
       "matchLabels": {
        "a": "b"
       }
      },
      "template": {
       "metadata": {
        "labels": {
         "a": "b"
        }
       },
       "spec": {
        "containers": [
         {
          "name": "c",
          "image": "i"
         }
        ]
       }
      }
     }
    }
  kustomization.yaml: |
    resources: [d.yaml]
head:
  kustomization.yaml: |
    resources: [d.yaml]
    labels:
    - pairs: {version: v2}
      fields:
      - {path: spec/selector/matchLabels, kind: Deployment, create: true}
