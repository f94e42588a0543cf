title:
  en: Mixed pauses take the emptiest old regions first
  zh: 混合回收优先挑选垃圾最多的老年代 Region
about:
  en: Marking finds how much of each old region is alive. The following pauses then collect a few old regions each.
  zh: 标记算出每个老年代 Region 的存活量，随后的每次停顿各回收几个老年代 Region。
flags: -Xms48m -Xmx48m -Xmn6m -XX:+UseG1GC -XX:MaxTenuringThreshold=0
seed: 1
steps:
  - {cache: entries, slots: 150, evict: random}
  - say:
      en: Entries are promoted and then die at random, so old regions become partly empty.
      zh: 条目先晋升，再随机死去，老年代 Region 因此变得半空。
  - repeat: 45
    steps:
      - {new: 100K, count: 10, into: entries}
      - {new: 100K, count: 5}
      - {sleep: 5ms}
