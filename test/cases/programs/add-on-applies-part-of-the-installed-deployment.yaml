summary: A new add-on kustomization lists a partial Deployment both as a resource and as a patch. It is applied on top of the installed Deployment of that name, to add a variable.
expect: clean
count: 0
passes: true
bump: patch
evidence: "kubectl apply of the partial object over the installed Deployment succeeds against kube-apiserver. It is only refused on a cluster without the operator."
source: Kuadrant/kuadrant-operator 5092afc5fbb2
base:
  config/default/kustomization.yaml: |
    resources: [manager.yaml]
  config/default/manager.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: kiln-manager
      namespace: kiln
    spec:
      selector:
        matchLabels: {app: kiln}
      template:
        metadata:
          labels: {app: kiln}
        spec:
          containers:
            - {name: manager, image: "example.com/kiln:1.0.0"}
head:
  config/addons/verbose/kustomization.yaml: |
    resources: [manager-patch.yaml]
    patches:
      - path: manager-patch.yaml
        target: {kind: Deployment, name: kiln-manager}
  config/addons/verbose/manager-patch.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: kiln-manager
      namespace: kiln
    spec:
      template:
        spec:
          containers:
            - name: manager
              env:
                - {name: VERBOSE, value: "yes"}
