title:
  en: Little traffic, but long sessions
  zh: 流量很小，但会话很长
flags: -Xms256m -Xmx256m
steps:
  - repeat: 1
    extendable: true
    steps:
      - {rate: 40M/s, for: 5s, lifetimes: {10ms: 95%, 4s: 5%}}
      - {rate: 20M/s, for: 30s, lifetimes: {10ms: 70%, 15s: 30%}}
