title:
  en: Traffic stops while many sessions are alive
  zh: 大量会话存活时，流量停止了
flags: -Xms256m -Xmx256m
steps:
  - repeat: 1
    extendable: true
    steps:
      - {rate: 40M/s, for: 5s, lifetimes: {10ms: 95%, 4s: 5%}}
      - {rate: 60M/s, for: 1s, lifetimes: {15s: 100%}}
      - {rate: 60M/s, for: 1300ms}
      - sleep: 12s
