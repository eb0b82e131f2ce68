summary: Int64 becomes int32 on clusters that enforce it.
expect: breaking
mentions:
  - int32
count: 1
passes: false
bump: major
evidence: model-labelled from apiextensions-apiserver 0.36
base:
  .upgate.yaml: |
    kubernetes: {min: "1.34", max: "1.37"}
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
             "n": {
              "type": "integer",
              "format": "int64"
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
             "n": {
              "type": "integer",
              "format": "int32"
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
