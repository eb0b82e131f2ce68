summary: Pattern added to generate name.
expect: breaking
count: 1
passes: false
bump: major
evidence: "kube-apiserver 1.34.3: {\"apiVersion\":\"example.com/v1\",\"kind\":\"W\",\"metadata\":{\"generateName\":\"a.b-\"}} -> metadata.generateName: Invalid value: \"a.b-\": metadata.generateName in body should match '^[a-z0-9-]*$'"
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
           "metadata": {
            "type": "object"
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
           "metadata": {
            "type": "object",
            "properties": {
             "generateName": {
              "type": "string",
              "pattern": "^[a-z0-9-]*$"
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
