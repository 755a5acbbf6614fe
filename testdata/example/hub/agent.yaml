# The agent still has the lease flags, so nothing in this file changes.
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
          image: docker.io/karmada/karmada-agent:v1.17.5
          command:
            - /bin/karmada-agent
            - --cluster-name=shop
            - --cluster-lease-duration=60s
            - --v=2
