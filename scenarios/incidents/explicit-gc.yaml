title:
  en: A library calls System.gc() while many sessions are alive
  zh: 大量会话存活时，某个库调用了 System.gc()
flags: -Xms256m -Xmx256m
steps:
  - repeat: 1
    extendable: true
    steps:
      - {rate: 40M/s, for: 5s, lifetimes: {10ms: 95%, 4s: 5%}}
      - {rate: 60M/s, for: 2s, lifetimes: {4s: 100%}}
      - {rate: 60M/s, for: 1s, lifetimes: {10ms: 100%}}
      - {repeat: 3, steps: [gc, {rate: 10M/s, for: 2100ms}]}
