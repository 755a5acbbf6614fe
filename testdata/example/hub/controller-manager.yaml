apiVersion: apps/v1
kind: Deployment
metadata:
  name: karmada-controller-manager
  namespace: karmada-system
spec:
  selector:
    matchLabels: {app: karmada-controller-manager}
  template:
    metadata:
      labels: {app: karmada-controller-manager}
    spec:
      containers:
        - name: karmada-controller-manager
          image: docker.io/karmada/karmada-controller-manager:v1.17.5
          command:
            - /bin/karmada-controller-manager
            - --kubeconfig=/etc/karmada/config/karmada.config
            - --cluster-lease-duration=60s
            - --leader-elect-resource-namespace=karmada-system
            - --v=4
