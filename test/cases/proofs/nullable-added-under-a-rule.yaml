summary: Nullable added under a rule.
expect: breaking
count: 1
passes: false
bump: major
evidence: 'kube-apiserver 1.34.3: {"x":{"n":null}} -> spec.x: Invalid value: "object": no such key: n evaluating rule: self.n >= 0'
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
               "n": {
                "type": "integer",
                "default": 1
               }
              },
              "x-kubernetes-validations": [
               {
                "rule": "self.n >= 0"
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
               "n": {
                "type": "integer",
                "default": 1,
                "nullable": true
               }
              },
              "x-kubernetes-validations": [
               {
                "rule": "self.n >= 0"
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
