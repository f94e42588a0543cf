title:
  en: A query fills the heap with rows and large arrays, and its OutOfMemoryError is caught
  zh: 一次查询用数据行和大数组占满了堆，OutOfMemoryError 被捕获
flags: -Xms256m -Xmx256m
steps:
  - repeat: 1
    extendable: true
    steps:
      - {rate: 40M/s, for: 5s, lifetimes: {10ms: 95%, 4s: 5%}}
      - try:
          - scope:
              - list: rows
              - repeat: forever
                steps:
                  - {new: 4K, count: 256, into: rows}
                  - {new: 4M, into: rows}
        catch:
          - sleep: 100ms
