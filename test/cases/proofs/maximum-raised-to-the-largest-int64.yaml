summary: Maximum raised to the largest int64.
expect: breaking
count: 1
passes: false
bump: major
evidence: 'kube-apiserver 1.34.3: {"x":1} -> spec.x: Invalid value: 1: spec.x in body should be less than or equal to -9223372036854775808'
base:
  crd.json: |
    {
     "apiVersion": "apiextensions.k8s.io/v1",
     "kind": "CustomResourceDefinition",
     "metadata": {
      "name": "ws.example.com"
     },
     "spec": {
      "group": "example.com",
      "scope": "Cluster",
      "names": {
       "kind": "W",
       "plural": "ws"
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
             "x": {
              "type": "integer",
              "maximum": 100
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
  crd.json: |
    {
     "apiVersion": "apiextensions.k8s.io/v1",
     "kind": "CustomResourceDefinition",
     "metadata": {
      "name": "ws.example.com"
     },
     "spec": {
      "group": "example.com",
      "scope": "Cluster",
      "names": {
       "kind": "W",
       "plural": "ws"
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
             "x": {
              "type": "integer",
              "maximum": 9223372036854775807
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
