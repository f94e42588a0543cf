title:
  en: The promotion guarantee
  zh: 空间分配担保
about:
  en: Before a young collection, the JVM asks whether the old generation can take what is likely to be promoted.
  zh: 新生代回收之前，JVM 先判断老年代能否容纳可能晋升的对象。
flags: -Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8 -XX:+UseSerialGC
steps:
  - {new: 2M, as: a}
  - {new: 2M, as: b}
  - {new: 2M, as: c}
  - {new: 2M, as: d}
  - drop: [a, b]
  - {new: 2M, count: 2}
  - say:
      en: The last collection promoted 6 MB, and only 4 MB are free in old. So the JVM collects the whole heap instead.
      zh: 上一次回收晋升了 6 MB，而老年代只剩 4 MB，所以 JVM 改为回收整个堆。
  - {new: 2M, as: e}
  - {check: a, is: gone}
  - {check: d, in: old}
