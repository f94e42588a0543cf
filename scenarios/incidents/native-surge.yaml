title:
  en: Requests pile up while a thread is in JNI critical sections
  zh: 一个线程处于 JNI 临界区时，请求不断堆积
flags: -Xms256m -Xmx256m
steps:
  - repeat: 1
    extendable: true
    steps:
      - {rate: 40M/s, for: 5s, lifetimes: {10ms: 95%, 4s: 5%}}
      - threads: 1
        steps:
          - {for: 10s, steps: [critical: 20ms, sleep: 1ms]}
      - try:
          - repeat: 2
            steps:
              - {rate: 60M/s, for: 2500ms, size: 4K..16K, lifetimes: {10ms: 5%, 2500ms: 95%}}
              - {rate: 60M/s, for: 2500ms, size: 4K..16K, lifetimes: {10ms: 40%, 2s: 60%}}
        catch:
          - sleep: 5s
      - join
