summary: Selector patch aims at another namespace.
expect: clean
count: 0
passes: true
bump: none
evidence: kustomize build
base:
  a.yaml: |
    {
     "apiVersion": "apps/v1",
     "kind": "Deployment",
     "metadata": {
      "name": "m",
      "namespace": "a"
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
  b.yaml: |
    {
     "apiVersion": "apps/v1",
     "kind": "Deployment",
     "metadata": {
      "name": "m",
      "namespace": "b"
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
    resources: [a.yaml, b.yaml]
head:
  kustomization.yaml: |
    resources: [a.yaml, b.yaml]
    patches:
    - target: {kind: Deployment, namespace: zzz}
      patch: |-
        - {op: add, path: /spec/selector/matchLabels/x, value: z}
