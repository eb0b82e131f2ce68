summary: Byte format changes under a size rule.
expect: breaking
count: 1
passes: false
bump: major
evidence: 'kube-apiserver 1.34.3: {"x":"YWJj"} -> spec.x: Invalid value: "string": failed rule: size(self) <= 3'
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
              "type": "string",
              "format": "byte",
              "x-kubernetes-validations": [
               {
                "rule": "size(self) <= 3"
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
              "type": "string",
              "x-kubernetes-validations": [
               {
                "rule": "size(self) <= 3"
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
