title:
  en: In G1, a 1 MB array costs 2 MB
  zh: 在 G1 里，1 MB 的数组要占 2 MB
about:
  en: >-
    An object of over half a region is humongous, and takes whole regions. Its 16-byte header pushes this array into a
    second one.
  zh: 超过半个 Region 的对象是巨型对象，独占整数个 Region。16 字节的对象头把这个数组挤进了第二个 Region。
flags: -Xms10m -Xmx10m -XX:+UseG1GC
steps:
  - {new: 1M, as: a}
  - {check: a, in: humongous}
  - {new: 1M, as: b}
  - say:
      en: Humongous regions count as old. With one more array they pass 45% of the heap, which starts a marking cycle.
      zh: 巨型 Region 算作老年代。再来一个数组就超过堆的 45%，于是启动标记周期。
  - {new: 1M, as: c}
  - sleep: 10ms
  - {new: 1M, as: d}
  - say:
      en: Four arrays fill eight of the ten regions. A fifth finds no two free ones, even after full collections.
      zh: 四个数组占了十个 Region 中的八个。即使经过 Full GC，第五个也找不到两个空闲的 Region。
  - try:
      - {new: 1M, as: e}
    catch:
      - print: out of memory with 4 MB of arrays in a 10 MB heap
