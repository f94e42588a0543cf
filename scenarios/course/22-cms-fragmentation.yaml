title:
  en: CMS fragments, and a promotion fails
  zh: CMS 产生碎片，导致晋升失败
about:
  en: The old generation has enough free bytes, but no block that is large enough.
  zh: 老年代的空闲字节足够，却没有一个足够大的空闲块。
flags: -Xms30m -Xmx30m -Xmn10m -XX:+UseConcMarkSweepGC -XX:MaxTenuringThreshold=0 -XX:SurvivorRatio=8
  -XX:CMSInitiatingOccupancyFraction=80 -XX:+UseCMSInitiatingOccupancyOnly
steps:
  - list: kept
  - list: dropped
  - repeat: 3
    steps:
      - repeat: 3
        steps:
          - {new: 1M, into: kept}
          - {new: 1M, into: dropped}
      - gc
  - clear: dropped
  - sleep: 3s
  - say:
      en: A cycle has freed every second megabyte. Half of old is free, in holes of 1 MB.
      zh: 一个周期释放了每隔 1 MB 的那些对象。老年代有一半空闲，但都是 1 MB 的碎块。
  - {new: 3M, as: large}
  - {new: 6M}
  - say:
      en: The 3 MB array found no block, so the JVM stopped everything and compacted.
      zh: 3 MB 的数组找不到合适的空闲块，JVM 只好停下一切来整理内存。
  - {check: large, in: old}
