apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata:
  name: {{ include "shop.name" . }}
spec:
  version: {{ .Values.version }}
  remediationStrategy: {{- toYaml .Values.remediation | nindent 4 }}
  machineTemplate:
    infrastructureRef:
      apiVersion: infrastructure.example.com/v1
      kind: PondMachineTemplate
      name: {{ include "shop.name" . }}
    {{- with .Values.drainTimeout }}
    nodeDrainTimeout: {{ . }}
    {{- end }}
  kubeadmConfigSpec:
    format: cloud-config
    files: {{- toYaml .Values.files | nindent 6 }}
    clusterConfiguration:
      apiServer:
        extraArgs: {{- toYaml .Values.apiServerArgs | nindent 10 }}
