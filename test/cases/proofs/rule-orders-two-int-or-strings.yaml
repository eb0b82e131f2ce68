summary: Rule orders two int or strings.
expect: breaking
count: 1
passes: false
bump: major
evidence: "kube-apiserver 1.34.3: {\"x\":{\"a\":\"50%\",\"b\":6}} -> spec.x: Invalid value: \"object\": 'no such overload': call arguments did not match a supported operator, function or macro signature for rule: self.a < self.b"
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
                "x-kubernetes-int-or-string": true,
                "maximum": 1
               },
               "b": {
                "x-kubernetes-int-or-string": true,
                "minimum": 5
               }
              },
              "required": [
               "a",
               "b"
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
                "x-kubernetes-int-or-string": true,
                "maximum": 1
               },
               "b": {
                "x-kubernetes-int-or-string": true,
                "minimum": 5
               }
              },
              "required": [
               "a",
               "b"
              ],
              "x-kubernetes-validations": [
               {
                "rule": "self.a < self.b"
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
