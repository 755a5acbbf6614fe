drainTimeout: 1h30m
files:
  - path: /etc/motd
    content: Welcome
apiServerArgs:
  profiling: "false"
  audit-log-maxage: "30"
