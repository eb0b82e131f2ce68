summary: A container lists one port number for TCP and for UDP.
expect: clean
count: 0
passes: true
bump: patch
evidence: helm 4.2 on kube-apiserver 1.34.3
source: airbytehq/airbyte#58591
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
  charts/widget/values.yaml: |
    {}
  charts/widget/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget
    spec:
      selector:
        matchLabels:
          app: widget
      template:
        metadata:
          labels:
            app: widget
        spec:
          containers:
            - name: manager
              image: example.com/widget:1
              ports:
                - name: dns
                  containerPort: 5353
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  charts/widget/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget
    spec:
      selector:
        matchLabels:
          app: widget
      template:
        metadata:
          labels:
            app: widget
        spec:
          containers:
            - name: manager
              image: example.com/widget:1
              ports:
                - name: dns
                  containerPort: 5353
                - name: dns-udp
                  containerPort: 5353
                  protocol: UDP
