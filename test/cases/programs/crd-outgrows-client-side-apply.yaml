summary: A chart's CRD grows past what client-side apply, Argo CD's default, can keep in its annotation.
expect: warning
count: 1
passes: true
bump: minor
mentions:
  - client-side
evidence: kubectl on kube-apiserver 1.34.3
source: actions/actions-runner-controller#1102
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
  charts/widget/values.yaml: |
    {}
  charts/widget/crds/widgets.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Widget
        plural: widgets
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    size:
                      type: integer
                    part0: &part
                      type: string
                      description: One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget.
                    part1: *part
                    part2: *part
                    part3: *part
                    part4: *part
                    part5: *part
                    part6: *part
                    part7: *part
                    part8: *part
                    part9: *part
                    part10: *part
                    part11: *part
                    part12: *part
                    part13: *part
                    part14: *part
                    part15: *part
                    part16: *part
                    part17: *part
                    part18: *part
                    part19: *part
                    part20: *part
                    part21: *part
                    part22: *part
                    part23: *part
                    part24: *part
                    part25: *part
                    part26: *part
                    part27: *part
                    part28: *part
                    part29: *part
                    part30: *part
                    part31: *part
                    part32: *part
                    part33: *part
                    part34: *part
                    part35: *part
                    part36: *part
                    part37: *part
                    part38: *part
                    part39: *part
                    part40: *part
                    part41: *part
                    part42: *part
                    part43: *part
                    part44: *part
                    part45: *part
                    part46: *part
                    part47: *part
                    part48: *part
                    part49: *part
                    part50: *part
                    part51: *part
                    part52: *part
                    part53: *part
                    part54: *part
                    part55: *part
                    part56: *part
                    part57: *part
                    part58: *part
                    part59: *part
                    part60: *part
                    part61: *part
                    part62: *part
                    part63: *part
                    part64: *part
                    part65: *part
                    part66: *part
                    part67: *part
                    part68: *part
                    part69: *part
                    part70: *part
                    part71: *part
                    part72: *part
                    part73: *part
                    part74: *part
                    part75: *part
                    part76: *part
                    part77: *part
                    part78: *part
                    part79: *part
                    part80: *part
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  charts/widget/crds/widgets.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Widget
        plural: widgets
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    size:
                      type: integer
                    part0: &part
                      type: string
                      description: One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget. One of the parts of a widget.
                    part1: *part
                    part2: *part
                    part3: *part
                    part4: *part
                    part5: *part
                    part6: *part
                    part7: *part
                    part8: *part
                    part9: *part
                    part10: *part
                    part11: *part
                    part12: *part
                    part13: *part
                    part14: *part
                    part15: *part
                    part16: *part
                    part17: *part
                    part18: *part
                    part19: *part
                    part20: *part
                    part21: *part
                    part22: *part
                    part23: *part
                    part24: *part
                    part25: *part
                    part26: *part
                    part27: *part
                    part28: *part
                    part29: *part
                    part30: *part
                    part31: *part
                    part32: *part
                    part33: *part
                    part34: *part
                    part35: *part
                    part36: *part
                    part37: *part
                    part38: *part
                    part39: *part
                    part40: *part
                    part41: *part
                    part42: *part
                    part43: *part
                    part44: *part
                    part45: *part
                    part46: *part
                    part47: *part
                    part48: *part
                    part49: *part
                    part50: *part
                    part51: *part
                    part52: *part
                    part53: *part
                    part54: *part
                    part55: *part
                    part56: *part
                    part57: *part
                    part58: *part
                    part59: *part
                    part60: *part
                    part61: *part
                    part62: *part
                    part63: *part
                    part64: *part
                    part65: *part
                    part66: *part
                    part67: *part
                    part68: *part
                    part69: *part
                    part70: *part
                    part71: *part
                    part72: *part
                    part73: *part
                    part74: *part
                    part75: *part
                    part76: *part
                    part77: *part
                    part78: *part
                    part79: *part
                    part80: *part
                    part81: *part
                    part82: *part
                    part83: *part
                    part84: *part
                    part85: *part
                    part86: *part
                    part87: *part
                    part88: *part
                    part89: *part
                    part90: *part
