title:
  en: A service whose reports take arrays of several megabytes
  zh: 生成报表时突发分配数兆字节数组的服务
about: Under G1, an array of half a region or more is humongous. A burst of them starts marking cycles early.
flags: -Xms1g -Xmx1g -XX:+UseG1GC
steps:
  - threads: 1
    steps:
      - for: 30m
        extendable: true
        steps:
          - {rate: 40M/s, for: 1m, lifetimes: {10ms: 97%, 1s: 2.5%, 5m: 0.5%}}
  - for: 30m
    extendable: true
    steps:
      - sleep: 20s..100s
      - say: {en: A report is made., zh: 生成一份报表。}
      - {rate: 200M/s, for: 4s, size: 1M..12M, lifetimes: {100ms: 60%, 3s: 40%}}
