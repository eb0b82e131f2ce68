summary: Bundle image is no reference.
expect: blocker
mentions:
  - image
count: 1
passes: false
bump: patch
evidence: model-labelled from operator-registry
base:
  catalog/widget/catalog.yaml: |
    {
     "schema": "olm.package",
     "name": "widget",
     "defaultChannel": "stable"
    }
    ---
    {
     "schema": "olm.channel",
     "package": "widget",
     "name": "stable",
     "entries": [
      {
       "name": "widget.v1.0.0"
      }
     ]
    }
    ---
    {
     "schema": "olm.bundle",
     "name": "widget.v1.0.0",
     "package": "widget",
     "image": "registry.example.com/widget:1.0.0",
     "properties": [
      {
       "type": "olm.package",
       "value": {
        "packageName": "widget",
        "version": "1.0.0"
       }
      }
     ]
    }
head:
  catalog/widget/catalog.yaml: |
    {
     "schema": "olm.package",
     "name": "widget",
     "defaultChannel": "stable"
    }
    ---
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
    }
    ---
    {
     "schema": "olm.bundle",
     "name": "widget.v1.0.0",
     "package": "widget",
     "image": "registry.example.com/widget:1.0.0",
     "properties": [
      {
       "type": "olm.package",
       "value": {
        "packageName": "widget",
        "version": "1.0.0"
       }
      }
     ]
    }
    ---
    {
     "schema": "olm.bundle",
     "name": "widget.v1.1.0",
     "package": "widget",
     "image": "registry.example.com/widget@sha256:abc",
     "properties": [
      {
       "type": "olm.package",
       "value": {
        "packageName": "widget",
        "version": "1.1.0"
       }
      }
     ],
     "relatedImages": [
      {
       "image": "${IMG}"
      }
     ]
    }
