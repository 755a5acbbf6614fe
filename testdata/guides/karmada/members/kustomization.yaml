resources:
  - agent.yaml
images:
  - name: docker.io/karmada/karmada-agent
    newTag: v1.16.3
