title:
  en: A back end hangs, and the waiting requests nearly fill the heap
  zh: 后端卡住，等待中的请求几乎占满堆
flags: -Xms256m -Xmx256m
steps:
  - repeat: 1
    extendable: true
    steps:
      - {rate: 40M/s, for: 5s, lifetimes: {10ms: 95%, 4s: 5%}}
      - try:
          - repeat: 2
            steps:
              - {rate: 60M/s, for: 2500ms, lifetimes: {10ms: 5%, 2500ms: 95%}}
              - {rate: 60M/s, for: 2500ms, lifetimes: {10ms: 40%, 2s: 60%}}
        catch:
          - sleep: 5s
