summary: A bundle under a prefix that the configuration lists as staging gets another digest.
expect: clean
count: 0
passes: true
bump: patch
evidence: model-labelled by docs/verdicts.md
base:
  .upgate.yaml: |
    staging:
    - registry.example.com/nightly/
  catalog/widget/catalog.yaml: |
    schema: olm.package
    name: widget
    defaultChannel: stable
    ---
    schema: olm.channel
    name: stable
    package: widget
    entries:
    - name: widget.v1.0.0
    - name: widget.v1.1.0
      replaces: widget.v1.0.0
    - name: widget.v1.2.0
      replaces: widget.v1.1.0
    ---
    schema: olm.bundle
    name: widget.v1.0.0
    package: widget
    image: registry.example.com/widget/widget-bundle@sha256:92521fc3cbd964bdc9f584a991b89fddaa5754ed1cc96d6d42445338669c1305
    properties:
    - type: olm.package
      value:
        packageName: widget
        version: 1.0.0
    - type: olm.gvk
      value:
        group: apps.example.com
        kind: Widget
        version: v1
    relatedImages:
    - name: ""
      image: registry.example.com/widget/widget-bundle@sha256:92521fc3cbd964bdc9f584a991b89fddaa5754ed1cc96d6d42445338669c1305
    ---
    schema: olm.bundle
    name: widget.v1.1.0
    package: widget
    image: registry.example.com/widget/widget-bundle@sha256:7fbd210ebec11f65a97190ef900795c4b8da3805af3f5a1b8d1d272556b292ca
    properties:
    - type: olm.package
      value:
        packageName: widget
        version: 1.1.0
    - type: olm.gvk
      value:
        group: apps.example.com
        kind: Widget
        version: v1
    relatedImages:
    - name: ""
      image: registry.example.com/widget/widget-bundle@sha256:7fbd210ebec11f65a97190ef900795c4b8da3805af3f5a1b8d1d272556b292ca
    ---
    schema: olm.bundle
    name: widget.v1.2.0
    package: widget
    image: registry.example.com/nightly/widget-bundle@sha256:ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb
    properties:
    - type: olm.package
      value:
        packageName: widget
        version: 1.2.0
    - type: olm.gvk
      value:
        group: apps.example.com
        kind: Widget
        version: v1
    relatedImages:
    - name: ""
      image: registry.example.com/nightly/widget-bundle@sha256:ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb
head:
  catalog/widget/catalog.yaml: |
    schema: olm.package
    name: widget
    defaultChannel: stable
    ---
    schema: olm.channel
    name: stable
    package: widget
    entries:
    - name: widget.v1.0.0
    - name: widget.v1.1.0
      replaces: widget.v1.0.0
    - name: widget.v1.2.0
      replaces: widget.v1.1.0
    ---
    schema: olm.bundle
    name: widget.v1.0.0
    package: widget
    image: registry.example.com/widget/widget-bundle@sha256:92521fc3cbd964bdc9f584a991b89fddaa5754ed1cc96d6d42445338669c1305
    properties:
    - type: olm.package
      value:
        packageName: widget
        version: 1.0.0
    - type: olm.gvk
      value:
        group: apps.example.com
        kind: Widget
        version: v1
    relatedImages:
    - name: ""
      image: registry.example.com/widget/widget-bundle@sha256:92521fc3cbd964bdc9f584a991b89fddaa5754ed1cc96d6d42445338669c1305
    ---
    schema: olm.bundle
    name: widget.v1.1.0
    package: widget
    image: registry.example.com/widget/widget-bundle@sha256:7fbd210ebec11f65a97190ef900795c4b8da3805af3f5a1b8d1d272556b292ca
    properties:
    - type: olm.package
      value:
        packageName: widget
        version: 1.1.0
    - type: olm.gvk
      value:
        group: apps.example.com
        kind: Widget
        version: v1
    relatedImages:
    - name: ""
      image: registry.example.com/widget/widget-bundle@sha256:7fbd210ebec11f65a97190ef900795c4b8da3805af3f5a1b8d1d272556b292ca
    ---
    schema: olm.bundle
    name: widget.v1.2.0
    package: widget
    image: registry.example.com/nightly/widget-bundle@sha256:3e23e8160039594a33894f6564e1b1348bbd7a0088d42c4acb73eeaed59c009d
    properties:
    - type: olm.package
      value:
        packageName: widget
        version: 1.2.0
    - type: olm.gvk
      value:
        group: apps.example.com
        kind: Widget
        version: v1
    relatedImages:
    - name: ""
      image: registry.example.com/nightly/widget-bundle@sha256:3e23e8160039594a33894f6564e1b1348bbd7a0088d42c4acb73eeaed59c009d
