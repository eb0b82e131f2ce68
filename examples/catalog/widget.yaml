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
  - name: widget.v1.3.0
    replaces: widget.v1.2.0
    skipRange: ">=1.1.0 <1.3.0"
---
schema: olm.bundle
name: widget.v1.0.0
package: widget
image: example.com/widget.v1.0.0
properties:
  - type: olm.package
    value:
      packageName: widget
      version: 1.0.0
---
schema: olm.bundle
name: widget.v1.1.0
package: widget
image: example.com/widget.v1.1.0
properties:
  - type: olm.package
    value:
      packageName: widget
      version: 1.1.0
---
schema: olm.bundle
name: widget.v1.2.0
package: widget
image: example.com/widget.v1.2.0
properties:
  - type: olm.package
    value:
      packageName: widget
      version: 1.2.0
---
schema: olm.bundle
name: widget.v1.3.0
package: widget
image: example.com/widget.v1.3.0
properties:
  - type: olm.package
    value:
      packageName: widget
      version: 1.3.0
