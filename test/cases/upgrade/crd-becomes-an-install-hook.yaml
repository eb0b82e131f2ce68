summary: Crd becomes an install hook.
expect: breaking
mentions:
  - widgets.example.com
count: 1
passes: false
bump: major
evidence: "helm upgrade on kube-apiserver 1.34: the CRD is deleted"
base:
  c/Chart.yaml: |
    apiVersion: v2
    name: c
    version: 1.0.0
  c/templates/cm.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: 'x-{{ .Release.Name }}'}
  c/templates/crd.yaml: |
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
  c/templates/crd.yaml: |
    {
     "apiVersion": "apiextensions.k8s.io/v1",
     "kind": "CustomResourceDefinition",
     "metadata": {
      "name": "widgets.example.com",
      "annotations": {
       "helm.sh/hook": "pre-install"
      }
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
