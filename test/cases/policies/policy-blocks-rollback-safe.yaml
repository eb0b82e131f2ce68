summary: A new admission policy is bound only to warn.
expect: clean
count: 0
passes: true
bump: patch
evidence: model-labelled from the report
source: hcloud-k8s/terraform-hcloud-kubernetes#349
base:
  deploy/crd.yaml: |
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
head:
  deploy/policy.yaml: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: widget-size
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - example.com
            apiVersions:
              - v1
            operations:
              - CREATE
              - UPDATE
            resources:
              - widgets
      validations:
        - expression: "!has(object.spec.size) || object.spec.size <= 5"
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: widget-size
    spec:
      policyName: widget-size
      validationActions:
        - Warn
