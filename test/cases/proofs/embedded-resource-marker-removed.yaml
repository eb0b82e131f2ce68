summary: Embedded resource marker removed.
expect: breaking
count: 3
passes: false
bump: major
evidence: 'kube-apiserver 1.34.3: {"x":{"apiVersion":"v1","kind":"Pod","metadata":{"name":"a"}}} -> stored {"x":{"apiVersion":"v1","kind":"Pod","metadata":{"name":"a"}}} now {"x":{}}'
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
               "spec": {
                "type": "object",
                "properties": {
                 "a": {
                  "type": "string"
                 }
                }
               }
              },
              "x-kubernetes-embedded-resource": true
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
               "spec": {
                "type": "object",
                "properties": {
                 "a": {
                  "type": "string"
                 }
                }
               }
              }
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
