title:
  en: An operator asks for a histogram, a heap dump and a collection
  zh: 运维人员请求类直方图、堆转储和一次回收
flags: -Xms256m -Xmx256m
steps:
  - repeat: 1
    extendable: true
    steps:
      - {rate: 40M/s, for: 5s, lifetimes: {10ms: 95%, 4s: 5%}}
      - gc: heap-inspection
      - {rate: 40M/s, for: 2s}
      - gc: heap-dump
      - {rate: 40M/s, for: 2s}
      - gc: jcmd
