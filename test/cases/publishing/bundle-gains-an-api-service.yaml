summary: Bundle gains an api service.
expect: warning
count: 1
passes: true
bump: patch
evidence: model-labelled from operator-controller
base:
  bundle/manifests/crd.yaml: |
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
  bundle/manifests/widget.clusterserviceversion.yaml: |
    {
     "apiVersion": "operators.coreos.com/v1alpha1",
     "kind": "ClusterServiceVersion",
     "metadata": {
      "name": "widget.v1.0.0"
     },
     "spec": {
      "version": "1.0.0",
      "installModes": [
       {
        "type": "AllNamespaces",
        "supported": true
       }
      ],
      "customresourcedefinitions": {
       "owned": [
        {
         "name": "widgets.example.com",
         "version": "v1",
         "kind": "Widget"
        }
       ]
      },
      "install": {
       "strategy": "deployment",
       "spec": {
        "deployments": [
         {
          "name": "w",
          "spec": {
           "selector": {
            "matchLabels": {
             "a": "b"
            }
           },
           "template": {
            "spec": {
             "serviceAccountName": "w"
            }
           }
          }
         }
        ]
       }
      }
     }
    }
  bundle/metadata/annotations.yaml: |
    {
     "annotations": {
      "operators.operatorframework.io.bundle.package.v1": "widget",
      "operators.operatorframework.io.bundle.channels.v1": "stable",
      "operators.operatorframework.io.bundle.channel.default.v1": "stable"
     }
    }
head:
  bundle/manifests/widget.clusterserviceversion.yaml: |
    {
     "apiVersion": "operators.coreos.com/v1alpha1",
     "kind": "ClusterServiceVersion",
     "metadata": {
      "name": "widget.v1.0.0"
     },
     "spec": {
      "version": "1.0.0",
      "installModes": [
       {
        "type": "AllNamespaces",
        "supported": true
       }
      ],
      "customresourcedefinitions": {
       "owned": [
        {
         "name": "widgets.example.com",
         "version": "v1",
         "kind": "Widget"
        }
       ]
      },
      "install": {
       "strategy": "deployment",
       "spec": {
        "deployments": [
         {
          "name": "w",
          "spec": {
           "selector": {
            "matchLabels": {
             "a": "b"
            }
           },
           "template": {
            "spec": {
             "serviceAccountName": "w"
            }
           }
          }
         }
        ]
       }
      },
      "apiservicedefinitions": {
       "owned": [
        {
         "name": "m",
         "group": "m.example.com",
         "version": "v1",
         "kind": "M",
         "deploymentName": "w"
        }
       ]
      }
     }
    }
