summary: Unknown fields kept under an immutable object.
expect: breaking
count: 1
passes: false
bump: major
evidence: 'kube-apiserver 1.34.3: {"x":{"a":"x","z":1}} => {"x":{"a":"x","z":2}} -> spec.x: Invalid value: "object": failed rule: self == oldSelf'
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
              "type": "object",
              "properties": {
               "a": {
                "type": "string"
               }
              },
              "x-kubernetes-validations": [
               {
                "rule": "self == oldSelf"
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
              "type": "object",
              "properties": {
               "a": {
                "type": "string"
               }
              },
              "x-kubernetes-preserve-unknown-fields": true,
              "x-kubernetes-validations": [
               {
                "rule": "self == oldSelf"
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
