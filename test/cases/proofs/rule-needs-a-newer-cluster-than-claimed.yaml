summary: Rule needs a newer cluster than claimed.
expect: blocker
mentions:
  - isCIDR
count: 1
passes: false
bump: minor
evidence: model-labelled from kubernetes/apiserver
base:
  .upgate.yaml: |
    kubernetes: {min: "1.28"}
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
              "type": "string",
              "maxLength": 40,
              "x-kubernetes-validations": [
               {
                "rule": "isCIDR(self)"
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
