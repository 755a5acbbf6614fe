version: v1.33.4
drainTimeout: 10m
files: []
apiServerArgs: {}
remediation:
  maxRetry: 3
  retryPeriod: 5m
