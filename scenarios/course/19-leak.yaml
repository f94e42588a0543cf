title:
  en: A leak ends in OutOfMemoryError
  zh: 内存泄漏以 OutOfMemoryError 告终
about:
  en: The sign of a leak is a heap that is fuller after each full collection.
  zh: 泄漏的标志是：每次 Full GC 之后，堆都比上一次更满。
flags: -Xms30m -Xmx30m -XX:+UseSerialGC
steps:
  - list: leak
  - say:
      en: The list keeps everything reachable, so no collector can help.
      zh: 列表让所有对象都保持可达，任何收集器都无能为力。
  - try:
      - repeat: forever
        steps:
          - {new: 1M, into: leak}
          - {new: 1M}
    catch:
      - print: "out of memory with ${leak.size} arrays"
  - {check: leak, is: alive}
