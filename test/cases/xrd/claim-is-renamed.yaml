summary: A v1 XRD gives its claim other names, which Crossplane holds immutable.
expect: blocker
mentions:
  - claim
count: 1
passes: false
bump: major
evidence: model-labelled by docs/verdicts.md
base:
  apis/widgets/composition.yaml: |
    apiVersion: apiextensions.crossplane.io/v1
    kind: Composition
    metadata:
      name: xwidgets.platform.example.com
    spec:
      compositeTypeRef:
        apiVersion: platform.example.com/v1
        kind: XWidget
      mode: Pipeline
      pipeline:
      - step: render
        functionRef:
          name: function-widget
        input:
          apiVersion: fn.example.com/v1
          kind: Settings
          disk: standard
  apis/widgets/definition.yaml: |
    apiVersion: apiextensions.crossplane.io/v1
    kind: CompositeResourceDefinition
    metadata:
      name: xwidgets.platform.example.com
    spec:
      group: platform.example.com
      names:
        kind: XWidget
        plural: xwidgets
      claimNames:
        kind: Widget
        plural: widgets
      versions:
      - name: v1
        served: true
        referenceable: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  parameters:
                    type: object
                    properties:
                      region:
                        type: string
                      sizeGB:
                        type: integer
                        minimum: 1
                        maximum: 500
                      tier:
                        type: string
                        enum:
                        - basic
                        - fast
                    required:
                    - region
                required:
                - parameters
              status:
                type: object
                properties:
                  address:
                    type: string
  crossplane.yaml: |
    apiVersion: meta.pkg.crossplane.io/v1
    kind: Configuration
    metadata:
      name: widget-platform
    spec:
      crossplane:
        version: ">=v2.0.0"
head:
  apis/widgets/definition.yaml: |
    apiVersion: apiextensions.crossplane.io/v1
    kind: CompositeResourceDefinition
    metadata:
      name: xwidgets.platform.example.com
    spec:
      group: platform.example.com
      names:
        kind: XWidget
        plural: xwidgets
      claimNames:
        kind: WidgetClaim
        plural: widgetclaims
      versions:
      - name: v1
        served: true
        referenceable: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  parameters:
                    type: object
                    properties:
                      region:
                        type: string
                      sizeGB:
                        type: integer
                        minimum: 1
                        maximum: 500
                      tier:
                        type: string
                        enum:
                        - basic
                        - fast
                    required:
                    - region
                required:
                - parameters
              status:
                type: object
                properties:
                  address:
                    type: string
