title:
  en: A thread compresses data in JNI critical sections
  zh: 一个线程在 JNI 临界区中压缩数据
flags: -Xms256m -Xmx256m
steps:
  - repeat: 1
    extendable: true
    steps:
      - {rate: 40M/s, for: 5s, lifetimes: {10ms: 95%, 4s: 5%}}
      - threads: 1
        steps:
          - {for: 5s, steps: [critical: 20ms, sleep: 5ms]}
      - {rate: 60M/s, for: 5s, size: 4K..16K, lifetimes: {10ms: 98%, 1s: 2%}}
      - join
