title:
  en: To-space exhausted
  zh: To 空间耗尽
about:
  en: G1 needs free regions to copy into. When there are none, the objects stay, and their regions become old.
  zh: G1 需要空闲 Region 来存放副本。没有空闲 Region 时，对象留在原地，所在的 Region 整个变成老年代。
flags: -Xms20m -Xmx20m -Xmn14m -XX:+UseG1GC
steps:
  - list: kept
  - say:
      en: Eden takes 14 of the 20 regions, and nearly all of it is alive. Six free regions cannot hold that.
      zh: Eden 区占了 20 个 Region 中的 14 个，而且几乎全都存活。六个空闲 Region 装不下。
  - {new: 250K, count: 50, into: kept}
  - {new: 250K, count: 8}
