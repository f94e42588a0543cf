title:
  en: Full collections at start-up, in a heap that is nearly empty
  zh: 启动时堆几乎是空的，却发生 Full GC
about:
  en: >-
    MetaspaceSize, about 21 MB, is no initial size but the mark at which a collection runs. -XX:MetaspaceSize=128m
    avoids these.
  zh: MetaspaceSize（约 21 MB）不是初始大小，而是触发回收的水位线。-XX:MetaspaceSize=128m 可以避免这些回收。
flags: -Xms128m -Xmx128m -XX:+UseParallelGC
steps:
  - {new: 100K, as: settings}
  - list: loaders
  - say:
      en: >-
        A framework loads 6,000 classes. Each time their metadata reaches the mark, the JVM collects and then raises
        the mark.
      zh: 框架加载 6000 个类。元数据每到达一次水位线，JVM 就回收一次，然后抬高水位线。
  - repeat: 12
    steps:
      - {load-classes: 500, size: 6K, into: loaders}
  - {check: settings, in: old}
