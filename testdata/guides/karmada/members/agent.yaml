apiVersion: apps/v1
kind: Deployment
metadata:
  name: karmada-agent
  namespace: karmada-system
spec:
  selector:
    matchLabels: {app: karmada-agent}
  template:
    metadata:
      labels: {app: karmada-agent}
    spec:
      containers:
        - name: karmada-agent
          image: docker.io/karmada/karmada-agent
          command:
            - /bin/karmada-agent
            - --karmada-kubeconfig=/etc/karmada/kubeconfig
            - --cluster-name=oslo
            - --cluster-lease-duration=60s
            - --v=2
