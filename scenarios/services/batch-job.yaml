title:
  en: A batch job that reads, transforms on four threads, and writes
  zh: 批处理作业：读入数据，用四个线程转换，再写出
about: The rows of a batch outlive many young collections and then die together, so the old generation fills in steps.
flags: -Xms1g -Xmx1g
steps:
  - repeat: 10
    extendable: true
    steps:
      - say: {en: Read a batch., zh: 读入一批数据。}
      - {rate: 100M/s, for: 10s, lifetimes: {1ms: 70%, 35s: 30%}}
      - say: {en: Transform it., zh: 转换数据。}
      - threads: 4
        steps:
          - {rate: 100M/s, for: 20s, size: 16..200, lifetimes: {1ms: 99%, 500ms: 1%}}
      - join
      - say: {en: Write the results., zh: 写出结果。}
      - {rate: 50M/s, for: 5s, size: 8K, lifetimes: {50ms: 100%}}
      - sleep: 15s
