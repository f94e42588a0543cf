title:
  en: Sessions fill the old generation slowly, and then everything survives at once
  zh: 会话慢慢填满老年代，随后所有对象突然都存活下来
flags: -Xms256m -Xmx256m
steps:
  - repeat: 1
    extendable: true
    steps:
      - {rate: 40M/s, for: 5s, lifetimes: {10ms: 95%, 4s: 5%}}
      - try:
          - {rate: 120M/s, for: 9s, lifetimes: {10ms: 88%, 11s: 12%}}
          - {rate: 120M/s, for: 1500ms, lifetimes: {600ms: 100%}}
        catch:
          - sleep: 5s
      - {rate: 40M/s, for: 3s}
