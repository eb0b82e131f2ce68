summary: Rule needs a newer cluster and none is claimed.
expect: warning
mentions:
  - distinct
count: 1
passes: true
bump: minor
evidence: kube-apiserver 1.34.3 refuses it; the level is model-labelled by docs/verdicts.md
base:
  crd.yaml: |
    {
     "apiVersion": "apiextensions.k8s.io/v1",
     "kind": "CustomResourceDefinition",
     "metadata": {
      "name": "widgets.example.com"
     },
     "spec": {
      "group": "example.com",
      "scope": "Namespaced",
      "names": {
       "kind": "Widget",
       "plural": "widgets"
      },
      "versions": [
       {
        "name": "v1",
        "served": true,
        "storage": true,
        "schema": {
         "openAPIV3Schema": {
          "type": "object",
          "properties": {
           "spec": {
            "type": "object",
            "properties": {
             "replicas": {
              "type": "integer",
              "maximum": 10
             }
            }
           }
          }
         }
        }
       }
      ]
     }
    }
head:
  crd.yaml: |
    {
     "apiVersion": "apiextensions.k8s.io/v1",
     "kind": "CustomResourceDefinition",
     "metadata": {
      "name": "widgets.example.com"
     },
     "spec": {
      "group": "example.com",
      "scope": "Namespaced",
      "names": {
       "kind": "Widget",
       "plural": "widgets"
      },
      "versions": [
       {
        "name": "v1",
        "served": true,
        "storage": true,
        "schema": {
         "openAPIV3Schema": {
          "type": "object",
          "properties": {
           "spec": {
            "type": "object",
            "properties": {
             "replicas": {
              "type": "integer",
              "maximum": 10
             },
             "x": {
              "type": "array",
              "maxItems": 8,
              "items": {
               "type": "string",
               "maxLength": 20
              },
              "x-kubernetes-validations": [
               {
                "rule": "self.distinct().size() == self.size()"
               }
              ]
             }
            }
           }
          }
         }
        }
       }
      ]
     }
    }
