summary: Release config replaces an older version.
expect: blocker
mentions:
  - 1.1.0
count: 1
passes: false
bump: patch
evidence: model-labelled from operator-pipelines
base:
  operators/widget/1.0.0/manifests/crd.yaml: |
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
  operators/widget/1.0.0/manifests/widget.clusterserviceversion.yaml: |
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
  operators/widget/1.0.0/metadata/annotations.yaml: |
    {
     "annotations": {
      "operators.operatorframework.io.bundle.package.v1": "widget",
      "operators.operatorframework.io.bundle.channels.v1": "stable",
      "operators.operatorframework.io.bundle.channel.default.v1": "stable"
     }
    }
  operators/widget/1.1.0/manifests/crd.yaml: |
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
  operators/widget/1.1.0/manifests/widget.clusterserviceversion.yaml: |
    {
     "apiVersion": "operators.coreos.com/v1alpha1",
     "kind": "ClusterServiceVersion",
     "metadata": {
      "name": "widget.v1.1.0"
     },
     "spec": {
      "version": "1.1.0",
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
      "replaces": "widget.v1.0.0"
     }
    }
  operators/widget/1.1.0/metadata/annotations.yaml: |
    {
     "annotations": {
      "operators.operatorframework.io.bundle.package.v1": "widget",
      "operators.operatorframework.io.bundle.channels.v1": "stable",
      "operators.operatorframework.io.bundle.channel.default.v1": "stable"
     }
    }
  operators/widget/catalog-templates/basic.yaml: |
    {
     "schema": "olm.template.basic",
     "entries": [
      {
       "schema": "olm.package",
       "name": "widget",
       "defaultChannel": "stable"
      },
      {
       "schema": "olm.channel",
       "package": "widget",
       "name": "stable",
       "entries": [
        {
         "name": "widget.v1.0.0"
        },
        {
         "name": "widget.v1.1.0",
         "replaces": "widget.v1.0.0"
        }
       ]
      },
      {
       "schema": "olm.bundle",
       "image": "registry.example.com/widget:1.0.0"
      },
      {
       "schema": "olm.bundle",
       "image": "registry.example.com/widget:1.1.0"
      }
     ]
    }
  operators/widget/ci.yaml: |
    fbc:
      enabled: true
head:
  operators/widget/1.2.0/manifests/crd.yaml: |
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
  operators/widget/1.2.0/manifests/widget.clusterserviceversion.yaml: |
    {
     "apiVersion": "operators.coreos.com/v1alpha1",
     "kind": "ClusterServiceVersion",
     "metadata": {
      "name": "widget.v1.2.0"
     },
     "spec": {
      "version": "1.2.0",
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
      "replaces": "widget.v1.1.0"
     }
    }
  operators/widget/1.2.0/metadata/annotations.yaml: |
    {
     "annotations": {
      "operators.operatorframework.io.bundle.package.v1": "widget",
      "operators.operatorframework.io.bundle.channels.v1": "stable",
      "operators.operatorframework.io.bundle.channel.default.v1": "stable"
     }
    }
  operators/widget/1.2.0/release-config.yaml: |
    catalog_templates:
      - template_name: basic.yaml
        channels: [stable]
        replaces: widget.v1.0.0
