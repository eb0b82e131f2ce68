summary: Substitutes template loses its versions.
expect: breaking
count: 1
passes: false
bump: major
evidence: model-labelled from operator-registry
base:
  catalog-templates/t.yaml: |
    {
     "schema": "olm.template.substitutes",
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
      },
      {
       "schema": "olm.bundle",
       "name": "widget.v1.1.0",
       "package": "widget",
       "image": "registry.example.com/widget:1.1.0",
       "properties": [
        {
         "type": "olm.package",
         "value": {
          "packageName": "widget",
          "version": "1.1.0"
         }
        }
       ]
      }
     ],
     "substitutions": []
    }
head:
  catalog-templates/t.yaml: |
    {
     "schema": "olm.template.substitutes",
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
         "name": "widget.v1.2.0"
        }
       ]
      },
      {
       "schema": "olm.bundle",
       "name": "widget.v1.2.0",
       "package": "widget",
       "image": "registry.example.com/widget:1.2.0",
       "properties": [
        {
         "type": "olm.package",
         "value": {
          "packageName": "widget",
          "version": "1.2.0"
         }
        }
       ]
      }
     ],
     "substitutions": []
    }
